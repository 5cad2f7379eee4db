"""Monsters' abilities in 3.5 and PF1: grab, trip, constrict, rake and swallow whole."""

from collections.abc import Callable
from typing import Any, cast

from rules.engine import (
    NO_DICE,
    Effect,
    Factor,
    Formula,
    can_be_held,
    dice_text,
    requirement,
    weapon_damage,
)
from rules.games.d20 import actions, holds
from rules.games.d20.rolls import hurt, tell, term
from rules.games.d20.third.records import ActionContext, Weapon

BY_LIMB_PENALTY = 20

# On a hit


def can_grab(context: ActionContext) -> bool:
    """Say whether a hit with the actor's weapon lets them try to grapple the target."""
    weapon, foe = context.weapon(), context.target
    if not weapon.grab or foe.out or holds.hold_between(context) or not can_be_held(context):
        return False
    fits = context.sizes_above(context.actor, foe) >= context.grab_lead
    fits = context.target_fits(weapon.reach) if weapon.reach else fits
    return fits and holds.can_hold_another(context, weapon) and context.has_room()


def can_trip(context: ActionContext) -> bool:
    """Say whether a hit with the actor's natural weapon lets them try to trip the target."""
    weapon, foe = context.weapon(), context.target
    is_up = not (foe.out or foe.prone or getattr(foe.sheet, "untrippable", False))
    return weapon.natural and weapon.trip and is_up and context.sizes_above(foe, context.actor) < 2


BY_LIMB = actions.choosing(
    "grab",
    "On a hit, it grapples",
    (("", "With its whole body"), ("limb", f"With that limb alone, at −{BY_LIMB_PENALTY}")),
    applies=can_grab,
)


def limb_penalty(context: ActionContext, holder: int, victim: int) -> Factor:
    """Return a holder's penalty for holding with one limb alone, which is 0 if they do not."""
    hold = context.position.hold(holder, victim)
    by_limb = hold.by_limb if hold else holder == context.who and bool(context.declared.grab)
    return term(-BY_LIMB_PENALTY * by_limb, "One limb alone")


def on_a_hit(
    gets_hold: Callable[[Any], bool], topples: Callable[[Any], bool]
) -> Effect[ActionContext]:
    """Return the effect in which a weapon that has hit tries to grab or to trip.

    `gets_hold` and `topples` make one game's rolls for those, and say whether they succeed.
    """

    def words(context: ActionContext) -> str:
        tries = ["grapple"] * can_grab(context) + ["trip"] * can_trip(context)
        return f"a try to {' and to '.join(tries)}" if tries else ""

    def apply(context: ActionContext) -> None:
        if can_grab(context):
            if gets_hold(context):
                by_limb = bool(context.declared.grab)
                holds.take(
                    context, end=context.hold_end(), weapon=context.weapon().name, by_limb=by_limb
                )
                CONSTRICTS.apply(context)
            else:
                tell(context, f"{context.actor.name} does not get hold")
        if can_trip(context):
            if topples(context):
                holds.target_falls.run(context)
            else:
                tell(context, f"{context.target.name} stays up")

    return Effect("{then}", apply, {"then": Formula("any try to grab or to trip", words)})


# In a grapple


@requirement(
    "a rake is on a foe grappled since an earlier round",
    "A rake is only for a foe who was already grappled",
)
def may_rake(context: ActionContext) -> bool:
    hold = holds.hold_between(context)
    return not context.weapon().rake or (hold is not None and hold.since < context.position.round)


def _wounding(words: str, find: Callable[[ActionContext], Weapon | None]) -> Effect[ActionContext]:
    """Return an effect that deals the damage of the weapon that `find` returns, if there is one."""

    def told(context: ActionContext) -> str:
        weapon = find(context)
        dice = weapon and dice_text(weapon_damage(context, weapon.damage))
        return f"{dice} damage from the {weapon.name}" if weapon else ""

    def apply(context: ActionContext) -> None:
        weapon = find(context)
        if weapon:
            hurt(context, weapon_damage(context, weapon.damage))

    return Effect("{grip}", apply, {"grip": Formula(words, told)})


def grip_weapon(context: ActionContext) -> Weapon | None:
    """Return the natural weapon that has held the target since an earlier round, or None."""
    hold = context.position.hold(context.who, context.whom)
    if hold and hold.since < context.position.round:
        return cast("Weapon | None", context.actor.wielding(hold.weapon))
    return None


GRIP_WOUNDS = _wounding("any damage from a grab", grip_weapon)
BITES = _wounding("the bite’s damage", lambda context: grip_weapon(context) or context.weapon())


def constricting(applies: Callable[[Any], object]) -> Effect[ActionContext]:
    """Return the effect in which a monster constricts, if it can and `applies` says so."""

    def constricts(context: ActionContext) -> object:
        return context.sheet().constrict != NO_DICE and applies(context)

    def apply(context: ActionContext) -> None:
        if constricts(context) and holds.hold_between(context):
            tell(context, f"{context.actor.name} constricts")
            hurt(context, context.sheet().constrict)

    words: Formula[ActionContext, str] = Formula(
        "any constriction",
        lambda context: (
            f"{dice_text(context.sheet().constrict)} constriction" if constricts(context) else ""
        ),
    )
    return Effect("{crush}", apply, {"crush": words})


CONSTRICTS = constricting(bool)


_HELD_SINCE_EARLIER = requirement(
    "the hold is from an earlier round", "{actor} must begin a turn holding {target}"
)(holds.is_from_an_earlier_round)
CAN_SWALLOW = holds.CAN_SWALLOW + (_HELD_SINCE_EARLIER,)
SWALLOWING_NOTES = holds.SWALLOWING_NOTES + (
    "A victim who escapes is back in the mouth. One cuts a way out by dealing the damage that the "
    "sheet gives, from inside, with a light or natural weapon.",
)
