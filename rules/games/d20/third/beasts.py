"""What monsters add: a grab or a trip on a hit, constricting, raking and swallowing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from rules.engine.definitions.actions import Effect, requirement
from rules.engine.definitions.modifying import can_be_held
from rules.engine.running.checks import Factor
from rules.engine.running.context import Formula
from rules.engine.values.dice import NO_DICE, dice_text
from rules.games.d20 import actions, holds
from rules.games.d20.rolls import hurt, tell, term
from rules.games.d20.third.records import Bout, Weapon

BY_LIMB_PENALTY = 20

# On a hit


def can_grab(bout: Bout) -> bool:
    weapon, foe = bout.weapon(), bout.target
    if not weapon.grab or foe.out or holds.hold_between(bout) or not can_be_held(bout):
        return False
    fits = bout.sizes_above(bout.actor, foe) >= bout.grab_lead
    fits = bout.target_fits(weapon.reach) if weapon.reach else fits
    return fits and holds.can_hold_another(bout, weapon) and bout.has_room()


def can_trip(bout: Bout) -> bool:
    weapon, foe = bout.weapon(), bout.target
    is_up = not (foe.out or foe.prone or getattr(foe.sheet, "untrippable", False))
    return weapon.natural and weapon.trip and is_up and bout.sizes_above(foe, bout.actor) < 2


BY_LIMB = actions.choosing(
    "grab",
    "On a hit, it grapples",
    (("", "With its whole body"), ("limb", f"With that limb alone, at −{BY_LIMB_PENALTY}")),
    applies=can_grab,
)


def limb_penalty(bout: Bout, holder: int, victim: int) -> Factor:
    hold = bout.at.hold(holder, victim)
    by_limb = hold.by_limb if hold else holder == bout.who and bool(bout.declared.grab)
    return term(-BY_LIMB_PENALTY * by_limb, "One limb alone")


def on_a_hit(gets_hold: Callable[[Any], bool], topples: Callable[[Any], bool]) -> Effect[Bout]:
    """Each game gives its rolls."""

    def words(bout: Bout) -> str:
        tries = ["grapple"] * can_grab(bout) + ["trip"] * can_trip(bout)
        return f"a try to {' and to '.join(tries)}" if tries else ""

    def apply(bout: Bout) -> None:
        if can_grab(bout):
            if gets_hold(bout):
                by_limb = bool(bout.declared.grab)
                holds.take(bout, end=bout.hold_end(), weapon=bout.weapon().name, by_limb=by_limb)
                CONSTRICTS.apply(bout)
            else:
                tell(bout, f"{bout.actor.name} does not get hold")
        if can_trip(bout):
            if topples(bout):
                holds.target_falls.run(bout)
            else:
                tell(bout, f"{bout.target.name} stays up")

    return Effect("{then}", apply, {"then": Formula("any try to grab or to trip", words)})


# In a grapple


@requirement(
    "a rake is on a foe grappled since an earlier round",
    "A rake is only for a foe who was already grappled",
)
def may_rake(bout: Bout) -> bool:
    hold = holds.hold_between(bout)
    return not bout.weapon().rake or (hold is not None and hold.since < bout.at.round)


def _wounding(words: str, find: Callable[[Bout], Weapon | None]) -> Effect[Bout]:
    def told(bout: Bout) -> str:
        weapon = find(bout)
        return f"{dice_text(weapon.damage)} damage from the {weapon.name}" if weapon else ""

    def apply(bout: Bout) -> None:
        weapon = find(bout)
        if weapon:
            hurt(bout, weapon.damage)

    return Effect("{grip}", apply, {"grip": Formula(words, told)})


def grip_weapon(bout: Bout) -> Weapon | None:
    """The natural one that has held the target since an earlier round."""
    hold = bout.at.hold(bout.who, bout.whom)
    is_old = hold and hold.since < bout.at.round
    return cast("Weapon | None", hold and is_old and bout.actor.wielding(hold.weapon) or None)


GRIP_WOUNDS = _wounding("any damage from a grab", grip_weapon)
BITES = _wounding("the bite’s damage", lambda bout: grip_weapon(bout) or bout.weapon())


def constricting(applies: Callable[[Any], object]) -> Effect[Bout]:
    """Return the effect in which a monster constricts, if it can and `applies` says so."""

    def constricts(bout: Bout) -> object:
        return bout.sheet().constrict != NO_DICE and applies(bout)

    def apply(bout: Bout) -> None:
        if constricts(bout) and holds.hold_between(bout):
            tell(bout, f"{bout.actor.name} constricts")
            hurt(bout, bout.sheet().constrict)

    words: Formula[Bout, str] = Formula(
        "any constriction",
        lambda bout: (
            f"{dice_text(bout.sheet().constrict)} constriction" if constricts(bout) else ""
        ),
    )
    return Effect("{crush}", apply, {"crush": words})


CONSTRICTS = constricting(bool)


@requirement("the hold is from an earlier round", "{actor} must begin a turn holding {target}")
def _has_held_since_before(bout: Bout) -> bool:
    return holds.is_from_an_earlier_round(bout)


CAN_SWALLOW = holds.CAN_SWALLOW + (_has_held_since_before,)
SWALLOWING_NOTES = holds.SWALLOWING_NOTES + (
    "A victim who escapes is back in the mouth. One cuts a way out by dealing the damage that the "
    "sheet gives, from inside, with a light or natural weapon.",
)
