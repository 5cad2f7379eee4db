"""Attacks in fifth edition, and the grabs and swallowing that come with them."""

from dataclasses import replace

from rules.engine import (
    HIT,
    MISS,
    Action,
    Formula,
    Outcome,
    can_be_held,
    effect,
    first_unmet,
    formula,
    requirement,
)
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import GRAPPLED, RESTRAINED, SWALLOWED, UNARMED
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD, WITH_A_WEAPON
from rules.games.fifth import checks
from rules.games.fifth.grappling import GRAPPLE, take, trying
from rules.games.fifth.records import ActionContext, sheet_of
from rules.games.fifth.turns import AN_ATTACK

_PUNCHED_AND_GRABBED = "punch"  # This goes in `spent`, since the feat works only once a turn.


@formula("an attack roll. A natural 20 hits and doubles the dice, and a natural 1 misses")
def _roll_attack(context: ActionContext) -> str:
    hits, context.face = checks.attack_check(context).made(context.runner)
    return HIT if hits else MISS


@effect("{dice} damage", dice=actions.WEAPON_DICE)
def _wounds(context: ActionContext) -> None:
    damage, inside = context.damage(), context.position.held_as(context.who, SWALLOWED)
    if context.face == 20:
        rolls.tell(context, "A critical hit")
        damage = damage and damage.with_dice_doubled()
    if inside and inside.since < context.position.round:  # Only one turn's damage counts.
        context.runner.put_hold(replace(inside, cut=0, since=context.position.round))
    amount = rolls.hurt(context, damage, least=0, is_exact=bool(inside))
    holds.cut_from_inside(context, amount, adds_up=True)
    if inside and not context.position.holds_on(context.who):
        holds.actor_falls.run(context)


def _can_be_seized(context: ActionContext) -> bool:
    """Say whether the actor is in a position to take a new hold on the target."""
    return can_be_held(context) and not (
        context.target.out
        or context.position.hold(context.who, context.whom)
        or context.position.held_as(context.who, SWALLOWED)
    )


def _grab_kind(context: ActionContext) -> str:
    """Return the kind of hold that a hit with the weapon takes, or "" if it takes none."""
    grab, foe = context.weapon().grab, sheet_of(context.target)
    if not (grab and _can_be_seized(context)) or GRAPPLED in foe.immune:
        return ""
    if grab.size and not context.target_fits(grab.size):
        return ""
    return RESTRAINED if grab.restrains and RESTRAINED not in foe.immune else GRAPPLED


def _may_punch_and_grab(context: ActionContext) -> bool:
    """Say whether the 2024 Grappler feat lets this unarmed hit be followed by a try to grapple."""
    is_trained = context.actor.has("grappler") and not context.is_2014()
    is_punch = context.has_tag(Tag.ATTACK) and context.weapon().name == UNARMED
    is_first = _PUNCHED_AND_GRABBED not in context.position.spent
    is_allowed = _can_be_seized(context) and not first_unmet(GRAPPLE.requires, context)
    return is_trained and is_punch and is_first and is_allowed


@formula("a weapon that grabs takes hold, with no further roll")
def _grab_words(context: ActionContext) -> str:
    kind = _grab_kind(context)
    return f"{context.target.name} is {kind}" if kind else "a try to grapple"


@effect("{grab}", grab=_grab_words)
def _grabs(context: ActionContext) -> None:
    if _grab_kind(context):
        take(context, _grab_kind(context), weapon=context.weapon().name)
    elif _may_punch_and_grab(context):
        if context.position.actor:
            context.runner.set(spent=context.position.spent + (_PUNCHED_AND_GRABBED,))
        if checks.overpowers(context, "grapple"):
            take(context)


@requirement("the weapon is not holding another", "The {weapon} is holding another")
def _weapon_is_free(context: ActionContext) -> bool:
    weapon, has_them = context.weapon(), context.position.hold(context.who, context.whom)
    return not weapon.grab or bool(has_them) or holds.can_hold_another(context, weapon)


ATTACK: Action[ActionContext] = Action(
    "attack",
    "Attack",
    (Outcome(HIT, _wounds, _grabs, is_goal=True), actions.A_MISS),
    _roll_attack,
    (holds.has_both_hands, _weapon_is_free),
    WITH_A_WEAPON,
    AN_ATTACK,
    group=actions.STRIKES,
    notes=(
        "A Grappler has advantage against their own victim. By the 2024 rules, one who hits "
        "unarmed may also try to grapple, once a turn.",
    ),
    presentation=actions.ATTACKING,
    tags=(Tag.ATTACK,),
)


def _roll_bite(context: ActionContext) -> str:
    """Roll an attack with the weapon that holds the target, and return the outcome's name."""
    hold = context.position.hold(context.who, context.whom)
    context.declared = replace(context.declared, weapon=hold.weapon if hold else "")
    return _roll_attack.work(context)


_BITE_AND_SWALLOW: Action[ActionContext] = Action(
    "swallow",
    "Swallow",
    (Outcome(HIT, _wounds, holds.swallows, is_goal=True), actions.A_MISS),
    Formula("by the 2014 rules, an attack with the weapon that holds the victim", _roll_bite),
    holds.CAN_SWALLOW,
    ONE_HELD,
    AN_ATTACK,
    group=actions.GRAPPLES,
    notes=(
        "By the 2024 rules, the victim must instead fail a Strength save against the escape DC. "
        "For another DC, or none, use a modifier. [R]",
    )
    + holds.SWALLOWING_NOTES
    + (
        "One who deals the sheet’s “cut” in one turn comes out prone. "
        "Any save of the swallower’s against that stays on paper. [R]",
    ),
    presentation=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE,),
)
_SWALLOW_BY_SAVE = replace(
    _BITE_AND_SWALLOW, outcomes=actions.or_nothing(holds.swallows), resolve=trying("", checks.gulps)
)
SWALLOW = replace(
    _BITE_AND_SWALLOW, becomes=lambda context: None if context.is_2014() else _SWALLOW_BY_SAVE
)
