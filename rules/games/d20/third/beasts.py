"""Monsters' abilities in 3.5 and PF1: grab, trip, constrict, rake and swallow whole."""

from collections.abc import Callable
from typing import Any, cast

from rules.engine import (
    NO_DICE,
    Effect,
    Factor,
    Formula,
    formula,
    how_much,
    listed,
    requirement,
)
from rules.games.d20 import actions, holds, sizes, swallowing
from rules.games.d20.damage import hurt
from rules.games.d20.rolls import tell, term
from rules.games.d20.special.freeing import type_to_break
from rules.games.d20.special.playing import after_a_grapple, triggered
from rules.games.d20.special.records import ON_HOLD
from rules.games.d20.third.records import ActionContext, Weapon
from rules.games.d20.third.turns import is_grappling

BY_LIMB_PENALTY = 20

# On a hit


def can_grab(context: ActionContext) -> bool:
    """Say whether a hit with the actor's weapon lets them try to grapple the target."""
    weapon, foe = context.weapon(), context.target
    is_unable = context.actor.out or context.sheet().bodiless
    if not weapon.grab or foe.out or is_unable or holds.hold_between(context):
        return False
    held = context.actor.hold_type(weapon.name)
    if weapon.reach:
        fits = sizes.fits(context, foe, weapon.reach)
    else:
        lead = context.grab_lead
        fits = bool(held.size) or sizes.is_at_most_larger(context, foe, context.actor, -lead)
    return fits and holds.can_take(context, held) and context.has_room()


def _will_grab(context: ActionContext) -> bool:
    return context.declared.grab != "none" and can_grab(context)


def can_trip(context: ActionContext) -> bool:
    """Say whether a hit with the actor's natural weapon lets them try to trip the target."""
    weapon, foe = context.weapon(), context.target
    is_airy = foe.sheet.bodiless or context.sheet().bodiless
    is_up = not (foe.out or foe.prone or is_airy or getattr(foe.sheet, "untrippable", False))
    is_able = weapon.natural and weapon.trip and is_up
    return is_able and sizes.is_at_most_larger(context, foe, context.actor, 1)


BY_LIMB = actions.choosing(
    "grab",
    "On a hit, it grapples",
    (
        ("", "With its whole body"),
        ("limb", f"With that limb alone (−{BY_LIMB_PENALTY})"),
        ("none", "Not at all"),
    ),
    applies=can_grab,
)


def limb_penalty(context: ActionContext, holder: int, victim: int) -> Factor:
    """Return a holder's penalty for holding with one limb alone, which is 0 if they do not."""
    hold = context.position.hold(holder, victim)
    by_limb = hold.by_limb if hold else holder == context.who and context.declared.grab == "limb"
    name = hold.type_name() if hold else context.declared.weapon
    is_spared = by_limb and context.position.fighter(holder).hold_type(name).unhindered
    return term(-BY_LIMB_PENALTY * (by_limb and not is_spared), "One limb alone")


def on_a_hit(
    gets_hold: Callable[[Any], bool], trips: Callable[[Any], bool]
) -> Effect[ActionContext]:
    """Return the effect in which a weapon that has hit tries to grab or to trip.

    `gets_hold` makes one game's roll to grab, and `trips` tries the trip. Each says if it works.
    """

    def words(context: ActionContext) -> str:
        tries = ["grapple"] * _will_grab(context) + ["trip"] * can_trip(context)
        hits = context.actor.hold_type(context.weapon().name).hits
        if_enough = f", if {hits} such attacks hit" * (hits > 1)
        return f"a try to {' and to '.join(tries)}{if_enough}" if tries else ""

    def apply(context: ActionContext) -> None:
        held = context.actor.hold_type(context.weapon().name)
        if _will_grab(context) and holds.has_hit_enough(context, held):
            if gets_hold(context):
                holds.seize(context, held, by_limb=context.declared.grab == "limb")
                CONSTRICTS.apply(context)
            else:
                tell(context, f"{context.actor.name} does not get hold")
        if can_trip(context) and not trips(context):
            tell(context, f"{context.target.name} stays up")

    return Effect("{then}", apply, {"then": Formula("any try to grab or to trip", words)})


# In a grapple


@requirement(
    "a rake is on a foe grappled since before this turn",
    "A rake is only for a foe who was already grappled",
)
def may_rake(context: ActionContext) -> bool:
    is_grappled = is_grappling(context.position, context.whom)
    return not context.weapon().rake or bool(is_grappled and _began_turn_in_the_hold(context))


def _began_turn_in_the_hold(context: ActionContext) -> bool:
    """Say whether the actor began their turn in a hold with the target, or has no need to."""
    hold = holds.hold_between(context)
    return hold is not None and bool(
        context.depth or context.position.began_turn_in(hold, context.who)
    )


def wounding(words: str, find: Callable[[Any], Weapon | None]) -> Effect[ActionContext]:
    """Return an effect that deals the damage of the weapon that `find` returns, if there is one."""

    def told(context: ActionContext) -> str:
        weapon = find(context)
        if weapon is None or weapon.is_harmless():
            return ""
        return f"{how_much(context.damage_of(weapon))} damage from the {weapon.name}"

    def apply(context: ActionContext) -> None:
        weapon = find(context)
        if weapon and not weapon.is_harmless():
            hurt(context, context.damage_of(weapon))

    return Effect("{grip}", apply, {"grip": Formula(words, told)})


def grip_weapon(context: ActionContext) -> Weapon | None:
    """Return the natural weapon that has held the target since an earlier round, or None."""
    hold = context.position.hold(context.who, context.whom)
    if hold and hold.since < context.position.round:
        return cast("Weapon | None", context.actor.wielding(hold.weapon))
    pin = context.position.hold(context.whom, context.who)
    if pin and pin.since < context.position.round:
        return cast("Weapon | None", context.actor.wielding(pin.grabbed_with))
    return None


def _biting_weapon(context: ActionContext) -> Weapon:
    """Return the weapon that bites a victim as they are swallowed."""
    bites = [weapon for weapon in swallowing.mouths(context.actor) if not weapon.is_harmless()]
    held_with = context.actor.wielding(type_to_break(context.reversed()).name)
    return cast("Weapon", (bites[:1] or [held_with or context.weapon()])[0])


GRIP_WOUNDS = wounding("a beast’s grab deals its damage", grip_weapon)
BITES = wounding("the bite deals its damage", _biting_weapon)


def constricting(
    applies: Callable[[Any], object],
    is_alone: bool = False,
    rule: str = "a constrictor may constrict",
) -> Effect[ActionContext]:
    """Return the effect of a grapple check won: any constriction, and any move that follows.

    It does nothing unless `applies` says so. If it `is_alone`, no move follows. `rule` is its
    words in the rulebook.
    """

    def constricts(context: ActionContext) -> bool:
        sheet, hold = context.sheet(), context.position.hold(context.who, context.whom)
        limb = hold.weapon if hold else ""
        is_that_limb = not (limb and sheet.constrict_with) or limb == sheet.constrict_with
        return sheet.constrict != NO_DICE and is_that_limb

    def apply(context: ActionContext) -> None:
        if applies(context) and holds.hold_between(context):
            if constricts(context):
                tell(context, f"{context.actor.name} constricts")
                hurt(context, context.sheet().constrict)
            if not is_alone:
                after_a_grapple(context)

    @formula(rule)
    def words(context: ActionContext) -> str:
        crush = [f"{how_much(context.sheet().constrict)} constriction"] * constricts(context)
        moves = [move.name for move in triggered(context.actor, ON_HOLD) if not is_alone]
        return listed(crush + moves) if applies(context) else ""

    return Effect("{crush}", apply, {"crush": words})


CONSTRICTS = constricting(bool)


_HELD_SINCE_EARLIER = requirement(
    "the hold is from before this turn", "{actor} must begin a turn holding {target}"
)(_began_turn_in_the_hold)
CAN_SWALLOW = swallowing.CAN_SWALLOW + (_HELD_SINCE_EARLIER, swallowing.in_the_mouth)
SWALLOWING_NOTES = swallowing.SWALLOWING_NOTES + (
    "A victim who escapes is back in the mouth. One cuts a way out by dealing the damage that the "
    "sheet gives, from inside, with a light or natural weapon that slashes or pierces. The "
    "damage each round comes as the swallower’s turn starts. [R]",
)
