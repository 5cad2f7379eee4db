"""The table view: a large, read-only second window on whichever fight the GM last played."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.engine import Fight, Fighter
from rules.engine.hiding.players_copy import hidden_from
from rules.errors import Invalid, NotAllowed
from rules.text import status
from web.app.fight import picture, result, saves
from web.app.fight.fighters import token_icon
from web.app.fight.seat import is_on_the_table, put_on_the_table
from web.app.fight.session import Session
from web.app.sharing.players_side import WhichSide
from web.app.shell import browser
from web.app.shell.app import App, OpenFight
from web.app.shell.html import Html, html, when
from web.app.shell.screens import Screen
from web.app.shell.widgets import boxes


def open_window(app: App, session: Session) -> WhichSide | None:
    """Open the table view in a second window.

    If the players' side is not known yet, return the dialog that asks for it instead.
    """
    if not session.fight.players_side:
        return WhichSide(app, session, "table-window")
    app.save()
    put_on_the_table(session.fight)
    if not browser.open_window(f"/table-view {session.fight.id}"):
        raise NotAllowed(
            "The browser has blocked the table view’s window. Allow pop-ups for this site, and "
            "try again"
        )
    app.close_dialogs()
    return None


async def open_table(app: App, fight_id: str) -> None:
    """Show the table view in this window, following the fight with this id."""
    view = TableView(app)
    app.open_fight = view.follower
    await view.follower.follow(fight_id)
    app.show(view)


class _Follower(OpenFight):
    """The table view's read-only open fight. It only ever holds what the players may see."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.fight: Fight | None = None

    async def follow(self, fight_id: str) -> None:
        """Load a saved fight for display, with its numbers hidden as they are from the players.

        The display is unchanged if the fight is missing, is damaged, or has only one side.
        """
        try:
            found = await saves.peek(self._app, fight_id)
        except Invalid:
            return
        # A fight with only one side may be foes that the GM is keeping as a surprise.
        if found and found[0].position.sides()[1:]:
            fight = replace(found[0], unfinished=None)
            self.fight = hidden_from(fight, fight.players or fight.players_side)

    def on_storage_change(self, news: str, fight_id: str) -> object:
        """Return a coroutine that loads the changed fight, if it is on show or was last played."""
        is_on_show = self.fight is not None and self.fight.id == fight_id
        return self.follow(fight_id) if is_on_show or is_on_the_table(fight_id) else None

    def save(self) -> None:
        pass

    def is_saved(self) -> bool:
        """Return True, since the table view never has changes to save."""
        return True

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that does nothing, since the table view has nothing to roll back."""
        return self.save

    def report(self) -> str:
        """Return no text, so that an error report holds nothing of the fight."""
        return ""


class TableView(Screen):
    """The screen that shows the players the picture, the latest result and every fighter."""

    title = "Table view"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.follower = _Follower(app)

    def route(self) -> str:
        """Return the path by which a page reload reopens the table view on the same fight."""
        return f"/table-view {self.follower.fight.id if self.follower.fight else '-'}"

    def depth(self) -> int:
        """Return 0, because Back does not close the table view."""
        return 0

    def draw(self) -> Html:
        fight = self.follower.fight
        if fight is None:
            return html('<main id="table"><h1>The next fight will show here.</h1></main>')
        return table_html(self.app, fight)


def table_html(app: App, fight: Fight, beside_the_title: object = None) -> Html:
    """Draw the players' display of a fight: the time, picture, last result, holds and fighters."""
    ruleset, position = fight.ruleset, fight.position
    who = (
        position.actor or ([hold.victim for hold in position.holds] + [position.fighters[0].id])[0]
    )
    next_up = (
        f"{position.fighter(position.actor).name}’s {ruleset.turns.word}" if position.actor else ""
    )
    latest = status.verdict(position) if position.is_decided() else next_up
    return html(
        '<main id="table"><header><h1>{}</h1><p>{}{}</p>{}</header>'
        '<div tabindex="0">{}{}{}</div><div tabindex="0">{}</div></main>',
        fight.title,
        status.clock(ruleset, position),
        when(latest, " · <b>{}</b>", latest),
        beside_the_title,
        picture.drawn(
            ruleset,
            position,
            picture.paired(position, who, position.default_target(who)),
            lambda _: None,
        ),
        result.card(app, fight, True, []),
        [
            html('<div class="hold"><p>{}</p></div>', position.hold_words(hold))
            for hold in position.holds
        ],
        [
            html(
                '<h2>{}</h2><ul class="card list">{}</ul>',
                side,
                [_row(fight, f) for f in position.fighters if f.side == side],
            )
            for side in position.sides()
        ],
    )


def _row(fight: Fight, fighter: Fighter) -> Html:
    """Draw one fighter's row in the table view, with their life and their conditions."""
    ruleset, position = fight.ruleset, fight.position
    badges = status.badges(ruleset, position, fighter)
    return html(
        '<li class="fighter{}"><div class="row">{}<b>{}</b> <small>{} {}</small></div></li>',
        " out" if fighter.out else " acting" if fighter.id == position.actor else "",
        token_icon(position, fighter),
        fighter.name,
        boxes(status.numbers(ruleset, position, fighter)),
        [when(badge, '<span class="badge">{}</span> ', badge) for badge in badges],
    )
