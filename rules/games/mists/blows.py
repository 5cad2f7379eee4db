"""Everything that a fighter can spend a blow on."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.engine.definitions.actions import DONE, Action, Outcome, Requirement, requirement
from rules.engine.definitions.repertoire import Repertoire
from rules.engine.definitions.targeting import Aiming, Whom
from rules.engine.running.context import AnyBout
from rules.engine.state.position import AnyPosition
from rules.games.common import actions as common
from rules.games.mists.hands import why_no_hands, why_not_free
from rules.games.mists.holds import A_BLOW, BREAK_HOLD, abandons
from rules.games.mists.records import Bout, Position
from rules.games.mists.schema import SCHEMA
from rules.games.mists.tactics.bear_hug import BEAR_HUG
from rules.games.mists.tactics.break_bone import BREAK_BONE
from rules.games.mists.tactics.disarm import DISARM, TAKE_WEAPON
from rules.games.mists.tactics.grab_and_strike import GRAB_AND_STRIKE
from rules.games.mists.tactics.grapple import GRAPPLE, SUBDUE
from rules.games.mists.tactics.strikes import ATTACK, KICK, OFF_HAND_ATTACK
from rules.games.mists.tactics.tackle import TACKLE, TACKLE_AND_PIN
from rules.games.mists.tactics.throw import THROW

_STRIKES = (ATTACK, OFF_HAND_ATTACK, KICK)
_GRAPPLES = (GRAPPLE, DISARM, SUBDUE, THROW, TAKE_WEAPON, GRAB_AND_STRIKE, BREAK_BONE)
_IN_ORDER = _STRIKES + _GRAPPLES + (TACKLE, TACKLE_AND_PIN, BEAR_HUG)
TACTICS = {tactic.name: tactic for tactic in _IN_ORDER}


class _UnderWay(Whom):
    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        hold = cast("Position", at).under_way(who)
        return [{"target": hold.victim}] if hold else []

    def obstacle(self, bout: AnyBout) -> str:
        hold = cast("Position", bout.at).under_way(bout.who)
        if hold is None:
            return f"{bout.actor.name} has no tactic under way"
        against = f"The tactic under way is against {bout.at.fighter(hold.victim).name}"
        return "" if hold.victim == bout.whom else against


def _next_step(bout: Bout) -> Action[Bout] | None:
    hold = bout.at.under_way(bout.who)
    return TACTICS[hold.tactic].steps()[hold.step - 1] if hold else None


_CONTINUE: Action[Bout] = Action(
    "continue",
    "Continue",
    (Outcome(DONE),),
    whom=_UnderWay(),
    becomes=_next_step,
    is_urgent=bool,
    notes=(
        "Later steps take the attacker’s next blows. If the hold ends, the blow is free. If it "
        "stands but the Hold table rules the step out when its blow comes, the blow is lost.",
        "So it is if the striking hand is not free, or the weapon to be taken is gone. Doing "
        "anything else abandons the tactic: a grapple’s hold stays, and a tackle’s ends. [R]",
    ),
)


def _as_blow(action: Action[Bout], *requires: Requirement[Bout]) -> Action[Bout]:
    gives_up = (abandons,) + action.gives_up
    return replace(action, cost=A_BLOW, gives_up=gives_up, requires=requires + action.requires)


@requirement("no leg is disabled", "{actor}’s leg is disabled")
def _has_legs(bout: Bout) -> bool:
    return "leg" not in bout.actor.disabled


_A_HAND: Requirement[Bout] = Requirement(
    "a hand is free", lambda bout: why_no_hands(bout.at, bout.who, 1, 0)
)
_THE_WEAPON_HAND: Requirement[Bout] = Requirement(
    "the weapon hand is free", lambda bout: why_not_free(bout.at, bout.who, "weapon-arm")
)

PASS = _as_blow(common.PASS)
OTHER_THAN_PASSING = (
    (_CONTINUE, BREAK_HOLD)
    + _IN_ORDER
    + (
        _as_blow(common.pulling_off(BREAK_HOLD), _A_HAND),
        _as_blow(common.PICK_UP, _THE_WEAPON_HAND),
        _as_blow(common.CHANGE_WEAPON, _THE_WEAPON_HAND),
        _as_blow(common.STAND, _has_legs),
    )
)


def _why_never(bout: Bout) -> str:
    """What rules out any action: being subdued, and details that it does not take."""
    declared, do = bout.declared, bout.declared.do
    tactic, is_blow = TACTICS.get(do), BLOWS.has(do)
    if declared.to and do != "commit":
        return "Only a commitment says what it is to"
    if is_blow and do not in ("break-hold", "pass") and bout.at.is_subdued(bout.who):
        return f"{bout.actor.name} is subdued"
    if declared.defence and (tactic is None or declared.enter):
        return "There is no attack roll to defend against"
    if declared.enter and is_blow and not (tactic and tactic.becomes):
        return "Only a grapple of several blows can be entered at its second step"
    takes_aim = not is_blow or do == "continue" or (tactic and tactic.group != "Strikes")
    if (declared.part or declared.hands) and not takes_aim:
        return f"{BLOWS.action_of(bout).label} takes no part or hands"
    return ""


ALWAYS = (Requirement("", _why_never),)
BLOWS: Repertoire = Repertoire(SCHEMA, OTHER_THAN_PASSING + (PASS,), ALWAYS, Bout)
