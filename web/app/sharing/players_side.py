"""Sharing a fight with the players: asking the GM which side they play, and noting that."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import AnyPosition, unused_name
from rules.engine.syncing.requests import sharing_of, with_sharing
from rules.text.status import roll_call
from web.app.fight.seat import WHOSE_SIDE
from web.app.fight.session import Session
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import row_button


def mark_as_shared(session: Session) -> None:
    """Record in the GM's fight that the players have it, so that their requests can be checked."""
    if not (session.fight.players or sharing_of(session.fight).gm_key):
        # The screen is not told, since it would drop a move that is half chosen.
        session.fight = with_sharing(session.fight, gm_key=browser.random_id(8))
        session.app.save()


def side_choices(position: AnyPosition) -> list[tuple[str, str]]:
    """Return a (side, label) pair for each side, and a last one for players who only watch.

    That last choice names a side with no fighters.
    """
    sides = position.sides()
    return [(side, side) for side in sides] + [(unused_name("Players", sides), "None of these")]


def side_question(position: AnyPosition, choose: Callable[[str], object]) -> Html:
    """Draw a button for each side that the players might play. A tap calls `choose` with it."""
    rows = []
    for side, label in side_choices(position):
        names = roll_call([fighter.name for fighter in position.fighters if fighter.side == side])
        caption = "" if names == label else names or "The players only watch"
        rows.append(row_button(label, caption, on(choose, side)))
    return html(
        '<p class="small">They will see that side’s numbers, and no other’s.</p>'
        '<div class="card list" role="group" aria-label="{}">{}</div>',
        WHOSE_SIDE,
        rows,
    )


class WhichSide(Dialog):
    """The dialog that asks for the players' side, and then opens a route that needs it."""

    title = WHOSE_SIDE

    def __init__(self, app: App, session: Session, route: str) -> None:
        super().__init__(app)
        self._session, self._route = session, route

    def body(self) -> Html:
        """Show the fight's sides, for the GM to pick the one that the players play."""
        return side_question(self._session.fight.position, self._choose)

    def _choose(self, side: str) -> None:
        """Record the players' side, close the dialog, and go on to the route."""
        self._session.set_players_side(side)
        self.close()
        self.app.go(self._route, self._session)
