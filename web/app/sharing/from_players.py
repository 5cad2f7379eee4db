"""A players' link, opened on the GM's device. Only the requests in it are taken."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

from rules.engine import Fight, all_unknown, distinct
from rules.engine.syncing.authority import Authority
from rules.engine.syncing.requests import sharing_of, untaken
from web.app.fight import saves
from web.app.fight.opening import open_fight
from web.app.fight.session import Session
from web.app.sharing.players_side import mark_as_shared
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import row_button


def hides_numbers(mine: Fight, theirs: Fight) -> bool:
    """Say whether `theirs` is a players' copy of the GM's fight, `mine`.

    Version 1 did not mark such a copy, so one with a foe's whole sheet blanked counts too.
    """
    sheets = [(f.sheet, theirs.position.find(f.id)) for f in mine.position.fighters]
    is_blanked = [
        seen and seen.sheet != sheet and seen.sheet == all_unknown(mine.ruleset, seen.sheet)
        for sheet, seen in sheets
    ]
    return not mine.players and bool(theirs.players or any(is_blanked))


def take_requests(session: Session, theirs: Fight) -> None:
    """Play the requests in a players' copy on the GM's open fight, and tell the GM of them."""
    app, requests = session.app, sharing_of(theirs).requests
    new = untaken(sharing_of(session.fight), requests)
    if not new:
        already = "The moves in this link have reached you already."
        app.notices.say(
            already if requests else "This link is for the players, and has no move in it."
        )
        return
    session.set_players_side(session.fight.players_side or theirs.players)
    mark_as_shared(session)
    session.take_served(cast("Authority", session.authority()).receive(session.fight, requests))
    after = sharing_of(session.fight)
    seats = [session.fight.position.find(each.seat) for each in new]
    names = " and ".join(distinct([fighter.name for fighter in seats if fighter])) or "a player"
    refusals = [after.receipt(device).refusal for device in distinct([r.device for r in new])]
    words = " ".join([f"This link is from {names}."] + [each for each in refusals if each])
    if after.requests:
        words += " The rest of it is played once the open question is answered."
    app.notices.say(words, lambda: app.go("copy-turn", session), "Copy the reply")


class AheadOfTheGm(Dialog):
    """The dialog for a players' link with results that the GM's fight lacks."""

    title = "This link cannot update your fight"

    def __init__(
        self, session: Session, theirs: Fight, as_a_player: Callable[[Session, Fight], object]
    ) -> None:
        super().__init__(session.app)
        self._session, self._theirs, self._as_a_player = session, theirs, as_a_player

    def body(self) -> object:
        """Explain where such a link comes from, and offer to open it as a copy.

        Version 1 did not mark a players' copy, so a fight that looks like one may become one.
        """
        mine, theirs = self._session.fight, self._theirs
        foes = [f.sheet for f in mine.position.fighters if f.side != theirs.players]
        is_concealed = theirs.players and all([s == all_unknown(mine.ruleset, s) for s in foes])
        playing = on(self._as_a_player, self._session, theirs)
        return html(
            "<p>It is a link for the players, so it lacks the foes’ numbers. It also has results "
            "that your fight does not.</p><p>If you ran this fight on another device, tap Share "
            "there, choose <b>My other device</b>, and open that link here first.</p><p>If a "
            "player made it with an older Clinch, ask them to update, open your latest link and "
            'move again.</p><div class="card list">{}</div>',
            [
                row_button("I am a player", "Use the link. Yours goes to the bin", playing)
                if is_concealed
                else None,
                row_button("Open it as a copy", "Your fight stays as it is", on(self._open)),
                row_button("Ignore the link", "", on(self.close)),
            ],
        )

    def _open(self) -> None:
        open_fight(self.app, saves.as_copy(self._theirs), False)
