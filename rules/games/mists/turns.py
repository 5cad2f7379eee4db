"""What these rules bring to the clock of blows, and the blows that need no tap."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import DONE, Action, Cost, Outcome, effect
from rules.engine.definitions.custom import something_else
from rules.engine.running.unknowns import Amount, number
from rules.games.common.turns.clock import Clock
from rules.games.common.turns.clock_actions import COMMIT, SKIP_AHEAD, no_heading
from rules.games.common.turns.clock_records import TURN, seconds
from rules.games.mists import blows, holds, tables
from rules.games.mists.records import Bout, Declaration, Play, Position
from rules.games.mists.tags import Tag
from rules.games.mists.wounds import squeeze


class _Blows(Clock[Position]):
    declaration = Declaration
    actions = (something_else(holds.A_BLOW, holds.abandons), COMMIT, SKIP_AHEAD)

    def initiative(self, at: Position, who: int) -> Amount:
        length = int(tables.weapon_value(at.house, at.fighter(who).weapon, "length"))
        return number(at.fighter(who), "dexterity", lambda dexterity: dexterity + length)

    def timers(self, at: Position) -> list[tuple[int, int, int]]:
        return [
            (h.next_squeeze, h.holder, h.victim) for h in at.holds if h.next_squeeze is not None
        ]

    def go_off(self, play: Play, holder: int, victim: int) -> None:
        squeeze(Bout(play, Declaration(holder, "", victim)))

    def follow_up(self, at: Position, who: int) -> Declaration | None:
        hold = at.under_way(who)
        return Declaration(who, "continue", hold.victim) if hold else None

    def abandon(self, play: Play, who: int) -> None:
        holds.abandon(play, who)

    def before_blow(self, play: Play, who: int) -> None:
        holds.ask_if_secure(play, who)

    def after_blow(self, play: Play, who: int, is_used: bool) -> None:
        if play.at.fighter(who).kick_wait:
            play.change(who, kick_wait=play.at.fighter(who).kick_wait - 1)
        for hold in play.at.holds:
            if is_used and hold.may_enter and hold.holder == who:
                play.put_hold(replace(hold, may_enter=False))

    def forced(self, play: Play) -> Declaration | None:
        at = play.at
        if not at.actor or at.is_decided():
            return None
        lead, plan = at.leader(), at.fighter(at.actor).commitment
        if lead and lead != at.actor:
            return Declaration(lead, "skip-to")
        if plan or _can_act(play, at.actor):
            return plan if plan and play.rules.has_tag(at, plan, Tag.WAIT) else None
        if lead:
            is_waiting = any(not holds.is_unbreakable(play, hold) for hold in at.holds_on(lead))
        else:
            is_waiting = any(_can_act(play, fighter.id) for fighter in at.standing())
        return Declaration(at.actor, "pass") if is_waiting else None


def _can_act(play: Play, who: int) -> bool:
    """Whether anything but passing is allowed, and could come to something."""
    at, held = play.at, play.at.holds_on(who)
    if at.holds_by(who) or not (held or len(at.fighter(who).disabled) > 1):
        return True
    if any([h.secure_until <= at.now and not holds.is_unbreakable(play, h) for h in held]):
        return True
    others = [action for action in blows.OTHER_THAN_PASSING if Tag.ESCAPE not in action.tags]
    return any(play.rules.moves_of(at, who, others))


@effect("do nothing")
def _idles(bout: Bout) -> None:
    bout.play.note("cannot-act", bout.actor.name, seconds(bout.at.now % TURN))
    TURNS.use_blow(bout.play, bout.who)


_IDLE = Action("pass", "Pass", (Outcome(DONE, _idles),), cost=Cost(0), heading=no_heading)
PASS = replace(blows.PASS, becomes=lambda bout: None if _can_act(bout.play, bout.who) else _IDLE)

TURNS = _Blows()
