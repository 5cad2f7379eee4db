"""Keeps a move that is half chosen on the screen, when somebody else changes the fight."""

from __future__ import annotations

from collections.abc import Callable

from web.app.fight.modes import Choosing, Previewing
from web.app.fight.screen import FightScreen
from web.app.fight.session import Session
from web.app.shell.app import App


def keeping_the_preview(app: App, session: Session) -> Callable[[], None]:
    """Return a function to call after the change, which previews the same move again.

    It does not if the move is no longer allowed, or if its fighter has moved meanwhile.
    """
    screen, cursor = app.screen(), session.fight.cursor
    if not (isinstance(screen, FightScreen) and screen.controls.session is session):
        return lambda: None
    controls, mode = screen.controls, screen.controls.mode()

    def restore() -> None:
        if not (isinstance(mode, Previewing) and isinstance(controls.mode(), Choosing)):
            return
        fight, position, move = session.fight, controls.position(), mode.plan.chosen
        named = [who for who in (move.who, move.target, move.victim) if who]
        if fight.cursor < cursor or not (
            move.who == controls.who() and all(map(position.find, named))
        ):
            return
        headings = [
            entry.log[0]
            for entry in fight.past()[max(0, cursor - fight.first) :]
            if entry.topic and entry.log
        ]
        name = position.fighter(move.who).name
        has_moved = any([isinstance(each, tuple) and name in each[1:2] for each in headings])
        if not (has_moved or fight.ruleset.obstacle(position, move)) and fight.ruleset.has_goal(
            position, move
        ):
            controls.choose(move)
            again = controls.mode()
            if isinstance(again, Previewing):
                again.plan.retype(mode.plan.form.typed)

    return restore
