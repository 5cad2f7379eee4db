"""Grappling and shoving in fifth edition."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import (
    DONE,
    FLOORED,
    HELD,
    Action,
    Effect,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    effect,
    formula,
    requirement,
)
from rules.games.common.actions import victim_is_free
from rules.games.d20 import actions, holds
from rules.games.d20.actions import GRAPPLES, MANOEUVRES
from rules.games.d20.records import GRAPPLED, PINNED, SWALLOWED
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD
from rules.games.fifth import checks
from rules.games.fifth.conditions import DODGING
from rules.games.fifth.records import ActionContext, sheet_of
from rules.games.fifth.turns import AN_ATTACK, THE_ACTION, THE_MOVE

_OVERPOWERING = (
    "by the 2024 rules, the target must fail a Strength or Dexterity save against the fighter’s "
    "DC. By the 2014 rules, it is Athletics against the target’s Athletics or Acrobatics, and a "
    "tie changes nothing"
)


def trying(words: str, works: Callable[[ActionContext], bool]) -> Formula[ActionContext, str]:
    """Return a formula whose outcome is success or failure, as `works` says."""
    return Formula(words, lambda context: actions.verdict(works(context)))


def take(context: ActionContext, kind: str = GRAPPLED, **own: str) -> None:
    """Give the actor a hold on the target. The target's speed becomes 0, which ends any dodge."""
    holds.take(context, kind, None, **own)
    DODGING.lift(context.runner, context.whom)


def _not_immune(condition: str) -> Requirement[ActionContext]:
    """Return a requirement that the target is not immune to a condition."""
    return requirement("", f"{{target}} is immune to being {condition}")(
        lambda context: condition not in sheet_of(context.target).immune
    )


def _special_attack(
    name: str,
    label: str,
    presentation: Presentation,
    brings: Effect[ActionContext],
    *requires: Requirement[ActionContext],
    words: str = "it is rolled as for a grapple",
    **more: Any,
) -> Action[ActionContext]:
    """Return an action that is rolled like a grapple, and has the effect `brings` on a success."""
    resolve = trying(words, lambda context: checks.overpowers(context, name.partition("-")[0]))
    action = Action(
        name,
        label,
        actions.or_nothing(brings),
        resolve,
        requires + (holds.at_most_larger(),),
        cost=AN_ATTACK,
        details=(checks.DEFENCE,),
        group=MANOEUVRES,
        presentation=presentation,
        tags=(Tag.MANOEUVRE,),
    )
    return replace(action, **more)


_HAS_A_HAND = requirement("{actor} has a free hand", "{actor} has no free hand")(
    holds.can_hold_another
)


@requirement("", "{actor} holds {target} already")
def _is_not_holding_yet(context: ActionContext) -> bool:
    return not context.position.hold(context.who, context.whom)


TAKES_HOLD: Effect[ActionContext] = Effect("{actor} grapples {target}", take)
GRAPPLE = _special_attack(
    "grapple",
    "Grapple",
    actions.GRAPPLING,
    TAKES_HOLD,
    _is_not_holding_yet,
    _HAS_A_HAND,
    _not_immune(GRAPPLED),
    words=_OVERPOWERING,
    aim=HELD,
    tags=(Tag.MANOEUVRE, Tag.HOLD),
    group=GRAPPLES,
    notes=("A modifier counts in the fighter’s favour, whoever rolls. [R]",),
)
SHOVE_PRONE = _special_attack(
    "shove-prone",
    "Shove prone",
    actions.TRIPPING,
    holds.target_falls,
    holds.target_is_standing,
    _not_immune("prone"),
    aim=FLOORED,
)
SHOVE_AWAY = _special_attack("shove-away", "Shove away", actions.PUSHING, holds.pushed("5 feet"))


@requirement(
    "{actor} has the 2014 Grappler feat", "Pinning takes the 2014 Grappler feat", hides=True
)
def _can_pin(context: ActionContext) -> bool:
    return context.is_2014() and context.actor.has("grappler")


@requirement("", "{target} is pinned already")
def _is_unpinned(context: ActionContext) -> bool:
    return not context.position.held_as(context.whom, PINNED)


PIN = _special_attack(
    "pin",
    "Pin",
    actions.PINNING,
    Effect("both are restrained until the grapple ends", lambda context: take(context, PINNED)),
    _can_pin,
    _is_unpinned,
    targeting=ONE_HELD,
    cost=THE_ACTION,
    group=GRAPPLES,
)


@requirement("{actor} has not been swallowed", "No check gets one out from inside")
def _is_not_swallowed(context: ActionContext) -> bool:
    return not context.position.held_as(context.who, SWALLOWED)


ESCAPE = actions.escaping(
    trying(
        "Athletics or Acrobatics against the holder’s DC, or a grab’s printed one. By the 2014 "
        "rules, with no printed DC, it is against the holder’s Athletics, and a tie changes "
        "nothing",
        checks.breaks_free,
    ),
    actions.or_nothing(victim_is_free),
    THE_ACTION,
    requires=(_is_not_swallowed,),
)


@formula("half of the fighter’s movement")
def _how_far(context: ActionContext) -> str:
    me, foe = context.actor, context.target
    is_small = context.size(foe) == "tiny" or (
        me.has("grappler") and context.sizes_above(me, foe) >= 0
    )
    is_light = context.sizes_above(me, foe) > 1 or (is_small and not context.is_2014())
    return f"{'all' if is_light else 'half'} of {me.name}’s movement"


@effect("{target} is moved up to {far}", far=_how_far)
def _drags(context: ActionContext) -> None:
    holds.push(context, f"up to {_how_far.work(context)}", keeps_own=True)


DRAG: Action[ActionContext] = Action(
    "drag",
    "Drag",
    (Outcome(DONE, _drags),),
    tags=(Tag.MOVE,),
    targeting=ONE_HELD,
    cost=THE_MOVE,
    group=GRAPPLES,
    notes=(
        "You move at full speed if the victim is two sizes smaller. By the 2024 rules, you also do "
        "if the victim is Tiny, or if you have the Grappler feat and the victim is no larger.",
        "It uses up the movement that is left, and ends the victim’s holds with anyone else. [R]",
    ),
    presentation=actions.DRAGGING,
)
