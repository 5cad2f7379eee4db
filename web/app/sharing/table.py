"""A large, read-only view for a second window, of whichever fight the GM has last played."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.engine.errors import Invalid, NotAllowed
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.history.fight import Fight
from rules.engine.state.position import Fighter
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


def open_window(app: App, session: Session) -> WhichSide | None:
    """Open the table view from the GM's window, once the players' side is known."""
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
    view = TableView(app)
    app.open_fight = view.follower
    await view.follower.follow(fight_id)
    app.show(view)


class _Follower(OpenFight):
    """It only ever holds what the players may see."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.fight: Fight | None = None

    async def follow(self, fight_id: str) -> None:
        try:
            found = await saves.peek(self._app, fight_id)
        except Invalid:
            return
        if found and found[0].position.sides()[1:]:  # foes alone are a surprise for later
            fight = replace(found[0], unfinished=None)
            self.fight = hidden_from(fight, fight.players or fight.players_side)

    def hear(self, news: str, fight_id: str) -> object:
        is_on_show = self.fight is not None and self.fight.id == fight_id
        return self.follow(fight_id) if is_on_show or is_on_the_table(fight_id) else None

    def save(self) -> None:
        pass

    def is_saved(self) -> bool:
        return True

    def checkpoint(self) -> Callable[[], None]:
        return self.save

    def report(self) -> str:
        return ""


class TableView(Screen):
    title = "Table view"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.follower = _Follower(app)

    def route(self) -> str:
        return f"/table-view {self.follower.fight.id if self.follower.fight else '-'}"

    def depth(self) -> int:
        return 0

    def draw(self) -> Html:
        fight = self.follower.fight
        if fight is None:
            return html('<main id="table"><h1>The next fight will show here.</h1></main>')
        ruleset, at = fight.ruleset, fight.position
        who = at.actor or ([hold.victim for hold in at.holds] + [at.fighters[0].id])[0]
        next_up = f"{at.fighter(at.actor).name}’s {ruleset.turns.word}" if at.actor else ""
        return html(
            '<main id="table"><header><h1>{}</h1><p>{} <b>{}</b></p></header>'
            '<div tabindex="0">{}{}{}</div><div tabindex="0">{}</div></main>',
            fight.title,
            status.clock(ruleset, at),
            status.verdict(at) if at.is_decided() else next_up,
            picture.drawn(
                ruleset, at, picture.paired(at, who, at.default_target(who)), lambda _: None
            ),
            result.card(self.app, fight, True, []),
            [html('<div class="hold"><p>{}</p></div>', at.hold_words(hold)) for hold in at.holds],
            [
                html(
                    '<h2>{}</h2><ul class="card list">{}</ul>',
                    side,
                    [_row(fight, f) for f in at.fighters if f.side == side],
                )
                for side in at.sides()
            ],
        )


def _row(fight: Fight, fighter: Fighter) -> Html:
    ruleset, at = fight.ruleset, fight.position
    badges = status.badges(ruleset, at, fighter)
    return html(
        '<li class="fighter{}"><div class="row">{}<b>{}</b> <small>{} {}</small></div></li>',
        " out" if fighter.out else " acting" if fighter.id == at.actor else "",
        token_icon(at, fighter),
        fighter.name,
        status.life(ruleset, fighter),
        [when(badge, '<span class="badge">{}</span> ', badge) for badge in badges],
    )
