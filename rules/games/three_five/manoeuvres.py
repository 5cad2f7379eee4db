"""Attacking, tripping, disarming and the bull rush."""

from __future__ import annotations

from typing import cast

from rules.engine.definitions.actions import (
    FAILURE,
    MISS,
    SUCCESS,
    Action,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import DISARMED, FLOORED
from rules.engine.running.checks import Factor
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import Formula, formula
from rules.engine.values.text import capital
from rules.games.common.actions import target_is_armed
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import MANOEUVRES
from rules.games.d20.holds import at_most_larger, grapplers, target_falls
from rules.games.d20.records import PINNED, Fighter, ability_modifier
from rules.games.d20.rolls import own, tell, term
from rules.games.d20.tags import Tag
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import FELLED, verdict
from rules.games.d20.third.attacks import circumstances, is_felled_first, is_unskilled, opportunity
from rules.games.d20.third.records import TWO_HANDED, Weapon
from rules.games.d20.third.turns import AN_ATTACK, FullAttack
from rules.games.three_five import grappling
from rules.games.three_five.grappling import STOPPED, opposed
from rules.games.three_five.records import FEAT_BONUS, SIZE_STEP, Bout, Sheet, special_size

STABILITY = 4
GRIP_BONUS = 4
ECONOMY = FullAttack(one_natural_in_a_grapple=True)


def _feat(bout: Bout, name: str) -> Factor:
    return term(FEAT_BONUS * bout.actor.has(name), capital(name.replace("-", " ")))


def _bulk(bout: Bout, fighter: Fighter, score: str, is_braced: bool = False) -> list[Factor]:
    is_stable = is_braced and cast("Sheet", fighter.sheet).stable
    size = term(special_size(bout.size(fighter)), f"{fighter.name}’s size")
    return [
        own(bout, fighter, score, ability_modifier),
        size,
        term(STABILITY * is_stable, "Stable"),
    ]


# Trip


def _topples(bout: Bout, extras: list[Factor], words: str = "") -> bool:
    mine, foe = _bulk(bout, bout.actor, "strength") + extras, bout.target
    theirs = [(foe, _bulk(bout, foe, "footing", is_braced=True))]
    return bout.play.put_to(
        opposed(bout, f"trip {foe.name}{words}", mine, theirs, Tag.STRENGTH_CHECK)
    )


def _tripping_weapon(bout: Bout) -> Weapon | None:
    weapon = cast("Weapon | None", bout.actor.weapon)
    return weapon if weapon and weapon.trip else None


@formula(
    "the target’s attack of opportunity; then a touch attack; then Strength against the target’s "
    f"Strength or Dexterity, with {SIZE_STEP} for each size and {STABILITY} for being stable"
)
def _trips(bout: Bout) -> str:
    me = bout.actor
    is_armed = me.sheet.naturals or me.has("improved-unarmed-strike") or _tripping_weapon(bout)
    if is_felled_first(bout, is_unskilled(bout) and not is_armed):
        return FELLED
    weapon = _tripping_weapon(bout) or bout.sheet().fists()
    if not grappling.touches(bout, attacks.attack_factors(bout, weapon)):
        return MISS
    return verdict(_topples(bout, [_feat(bout, "improved-trip"), rolls.thumb(bout)]))


@effect("{target} may try to trip {actor} in return", risk="may be tripped back")
def _trips_back(bout: Bout) -> None:
    if bout.actor.prone or not rolls.reacts(bout, bout.whom, "try to trip in return"):
        return
    theirs = bout.reversed()
    if not _topples(theirs, [_feat(theirs, "improved-trip")], " in return"):
        tell(bout, f"{bout.target.name} fails to trip {bout.actor.name} in return")
    elif _tripping_weapon(bout):
        drop_weapon(bout.play, bout.who)
    else:
        target_falls.run(theirs)


@effect(
    "{follows}",
    follows=Formula(
        "with Improved Trip, an attack follows at once",
        lambda bout: "an attack follows at once" * bout.actor.has("improved-trip"),
    ),
)
def _follows_up(bout: Bout) -> None:
    if bout.actor.has("improved-trip"):
        if attacks.strikes(bout):
            attacks.wounds.apply(bout)
        else:
            tell(bout, "The attack misses")


TRIP: Action[Bout] = Action(
    "trip",
    "Trip",
    (
        Outcome(SUCCESS, target_falls, _follows_up, is_goal=True),
        Outcome(FELLED),
        third.A_MISS,
        Outcome(FAILURE, _trips_back),
    ),
    _trips,
    (holds.target_is_standing, at_most_larger()),
    cost=AN_ATTACK,
    details=(actions.reaction("{target} strikes first, and trips back, where they can", bool),),
    aim=FLOORED,
    group=MANOEUVRES,
    notes=(
        f"Improved Trip adds {FEAT_BONUS}. Improved Unarmed Strike, a natural weapon or a weapon "
        "that trips also spares the attack of opportunity.",
        "One who trips with a weapon drops it rather than be tripped in return. [R]",
    ),
    look=actions.TRIPPING,
    tags=(Tag.MANOEUVRE, Tag.TRIP),
)

# Attack


def _why_not_attack(bout: Bout) -> str:
    weapon, locked = bout.weapon(), grapplers(bout.at, bout.who)
    if not locked or (weapon.natural and grappling.has_arms_to_spare(bout)):
        return ""
    if bout.at.holding_as(bout.who, PINNED) and not weapon.rake:
        return "No weapon can be used while pinning"
    if bout.whom not in locked:
        return "In a grapple, only an opponent in it can be attacked"
    return (
        "" if weapon.is_light() else f"The {weapon.name} is not light, so it is no use in a grapple"
    )


ATTACK: Action[Bout] = third.attacking(
    ECONOMY.of_an_attack,
    Requirement(
        "in a grapple, it is on an opponent in it, with a light or natural weapon", _why_not_attack
    ),
    beasts.on_a_hit(
        lambda bout: grappling.wins(bout, f"hold {bout.target.name}", []),
        lambda bout: _topples(bout, [_feat(bout, "improved-trip")]),
    ),
    "A grab on a hit needs only the opposed check, and a smaller target unless the weapon says.",
)

# Disarm


def _blade_work(bout: Bout, fighter: Fighter, other: Fighter) -> list[Factor]:
    weapon = cast("Weapon", fighter.ready()[0])
    grip = -1 if weapon.is_light() else weapon.grip == TWO_HANDED
    return [
        rolls.weapon_bonus(bout, fighter, weapon),
        term(GRIP_BONUS * grip, "A light weapon, or none" if grip < 0 else "Two hands"),
        term(SIZE_STEP * max(0, bout.sizes_above(fighter, other)), f"{fighter.name} is larger"),
    ]


def _outfences(bout: Bout, extras: list[Factor], words: str = "") -> bool:
    me, foe = bout.actor, bout.target
    mine = _blade_work(bout, me, foe) + [_feat(bout, "improved-disarm")] + extras
    theirs = [(foe, _blade_work(bout, foe, me))]
    return bout.play.put_to(
        opposed(bout, f"disarm {foe.name}{words}", mine, theirs, Tag.ATTACK, True)
    )


@formula(
    "the target’s attack of opportunity, which ends the try if it wounds; then opposed attack "
    f"rolls, with +{GRIP_BONUS} for two hands, −{GRIP_BONUS} for a light weapon or none, and "
    f"+{SIZE_STEP} for each size larger"
)
def _disarms(bout: Bout) -> str:
    if is_unskilled(bout) and opportunity(bout, bout.whom):
        return STOPPED
    return verdict(_outfences(bout, circumstances(bout)))


@formula("without the feat, the target may try to disarm the fighter in return")
def _riposte_words(bout: Bout) -> str:
    is_open = is_unskilled(bout) and bout.actor.weapon
    return f"{bout.target.name} may try to disarm {bout.actor.name} in return" if is_open else ""


@effect("{riposte}", riposte=_riposte_words)
def _disarms_back(bout: Bout) -> None:
    if _riposte_words.work(bout) and rolls.reacts(bout, bout.whom, "try to disarm in return"):
        if _outfences(bout.reversed(), [], " in return"):
            drop_weapon(bout.play, bout.who)
        else:
            tell(bout, f"{bout.target.name} fails to disarm {bout.actor.name} in return")


@requirement(
    "{actor} is not grappling, or pins {target}",
    "In a grapple, only one who is pinned can be disarmed",
)
def _has_room_to_disarm(bout: Bout) -> bool:
    pin = bout.at.holding_as(bout.who, PINNED)
    return not grapplers(bout.at, bout.who) or (pin is not None and pin.victim == bout.whom)


DISARM: Action[Bout] = Action(
    "disarm",
    "Disarm",
    (
        Outcome(SUCCESS, third.weapon_is_lost, is_goal=True),
        Outcome(STOPPED),
        Outcome(FAILURE, _disarms_back),
    ),
    _disarms,
    (target_is_armed, _has_room_to_disarm),
    cost=AN_ATTACK,
    details=(
        actions.reaction("{target} strikes first, and disarms back, where they can", is_unskilled),
    ),
    aim=DISARMED,
    group=MANOEUVRES,
    notes=(f"Improved Disarm adds {FEAT_BONUS}.",),
    look=actions.DISARMING,
    tags=(Tag.MANOEUVRE, Tag.DISARM),
)

# Bull rush


@formula(
    f"the target’s attack of opportunity; then opposed Strength, with {SIZE_STEP} for each size "
    f"and {STABILITY} for being stable"
)
def _rushes(bout: Bout) -> str:
    if is_felled_first(bout, is_unskilled(bout)):
        return FELLED
    mine = _bulk(bout, bout.actor, "strength") + [_feat(bout, "improved-bull-rush")]
    theirs = [(bout.target, _bulk(bout, bout.target, "strength", is_braced=True))]
    check = opposed(
        bout,
        f"push {bout.target.name}",
        mine + circumstances(bout, False),
        theirs,
        Tag.STRENGTH_CHECK,
    )
    has_won = bout.play.put_to(check)
    bout.margin = check.margin
    return verdict(has_won)


BULL_RUSH = third.bull_rush(
    _rushes,
    f"Improved Bull Rush adds {FEAT_BONUS}. A charge is a modifier of 2.",
    "Only the target gets an attack of opportunity. [R]",
)
