"""Attack rolls, critical hits and attacks of opportunity."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine.definitions.actions import Detail, effect
from rules.engine.definitions.modifying import weapon_damage, why_banned
from rules.engine.running.checks import Check, Factor
from rules.engine.running.context import formula
from rules.engine.running.questions import Phrase
from rules.engine.running.unknowns import number, span
from rules.engine.values.dice import Dice, dice_text
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import SWALLOWED, UNARMED, ability_modifier
from rules.games.d20.rolls import tell, term
from rules.games.d20.tags import MANOEUVRE_TAGS, Tag
from rules.games.d20.third.records import Bout, Weapon
from rules.games.d20.third.turns import AN_ATTACK, ITERATIVE_STEP

OTHER_HARM_PENALTY = 4


def circumstances(bout: Bout, is_an_attack: bool = True) -> list[Factor]:
    """Return the penalty for a later attack of the turn, if this is one, and the GM's modifier."""
    later = actions.earlier_attacks(bout, AN_ATTACK.kind) if is_an_attack else 0
    return [term(-ITERATIVE_STEP * later, "A later attack"), rolls.thumb(bout)]


def attack_factors(bout: Bout, weapon: Weapon, is_an_attack: bool = True) -> list[Factor]:
    is_iterative = is_an_attack and (not weapon.natural or weapon.name == UNARMED)
    return [rolls.weapon_bonus(bout, bout.actor, weapon)] + circumstances(bout, is_iterative)


def attack_check(bout: Bout, purpose: Phrase, factors: list[Factor], *tags: str) -> Check:
    """Return a roll against the target's armor class or CMD, which is the first of `factors`."""
    inside = (Tag.FROM_INSIDE,) if bout.at.held_as(bout.who, SWALLOWED) else ()
    check = rolls.d20(bout, purpose, factors, Tag.AGAINST_ARMOR, *tags + inside)
    return replace(check, naturals=True)


# Lethal and nonlethal damage


def choice_of_harm(is_usually_lethal: Callable[[Any], object]) -> Detail[Bout]:
    return actions.choosing(
        "harm",
        "Damage",
        (("lethal", "Lethal"), ("nonlethal", "Nonlethal")),
        default=lambda bout: "lethal" if is_usually_lethal(bout) else "nonlethal",
    )


def is_armed(bout: Bout) -> bool:
    """Or trained to fight without a weapon."""
    return not bout.sheet().is_bare(bout.weapon()) or bout.actor.has("improved-unarmed-strike")


def _is_lethal(bout: Bout) -> bool:
    return bout.declared.harm == "lethal" if bout.declared.harm else is_armed(bout)


def harm_words(damage: Dice | None, is_lethal: bool) -> str:
    return f"{dice_text(damage)}{'' if is_lethal else ' nonlethal'}"


def harm(bout: Bout, damage: Dice | None, is_lethal: bool, is_exact: bool = False) -> int:
    meter = HIT_POINTS if is_lethal else bout.play.schema.meters[-1]
    return rolls.hurt(bout, damage, meter, is_exact=is_exact)


# A blow


def hits(bout: Bout, weapon: Weapon, factors: list[Factor], purpose: Phrase = ()) -> bool:
    """An attack roll. If it hits, `bout.land` then deals its damage."""
    purpose = purpose or ("attacking", bout.target.name, "")
    tags = (Tag.ATTACK, Tag.RAKE) if weapon.rake else (Tag.ATTACK,)
    check = attack_check(bout, purpose, [rolls.armor_class(bout)] + factors, *tags)
    check = replace(check, attacks=bout.target.name)
    has_hit, face = replace(check, cuts=(weapon.threat - 1,)).made(bout.play)

    def land(is_lethal: bool) -> int:
        damage = weapon_damage(bout, weapon.damage)
        is_threat = face >= weapon.threat and weapon.multiplier > 1
        if is_threat and replace(check, purpose=("confirming",)).made(bout.play)[0]:
            tell(bout, "A critical hit")
            damage = damage and damage.multiplied(weapon.multiplier)
        is_cutting = is_lethal and weapon.name != UNARMED and bout.at.held_as(bout.who, SWALLOWED)
        amount = harm(bout, damage, is_lethal, bool(is_cutting))
        if is_cutting:
            holds.cut_from_inside(bout, amount, adds_up=True)
        return amount

    bout.land = land
    return has_hit


def strikes(bout: Bout, purpose: Phrase = ()) -> bool:
    weapon = bout.weapon()
    is_free = weapon.name == UNARMED and is_armed(bout)
    is_awkward = _is_lethal(bout) != is_armed(bout) and not is_free
    awkward = term(-OTHER_HARM_PENALTY * is_awkward, f"For {bout.declared.harm} damage")
    return hits(bout, weapon, attack_factors(bout, weapon) + [awkward], purpose)


@formula("the weapon’s")
def _weapon_damage(bout: Bout) -> str:
    return harm_words(bout.damage(), _is_lethal(bout))


@effect("{dice} damage", dice=_weapon_damage)
def wounds(bout: Bout) -> None:
    bout.land(_is_lethal(bout))


# Attacks of opportunity


def threatens(bout: Bout, who: int) -> bool:
    """Say whether a fighter could make an attack of opportunity on the actor."""
    theirs = bout.between(who, bout.who)
    fighter = theirs.actor
    if (
        fighter.out
        or not is_armed(theirs)
        or theirs.weapon().rake
        or why_banned(theirs, Tag.OPPORTUNITY)
    ):
        return False
    if not (fighter.reactions and fighter.has("combat-reflexes")):
        return not fighter.reactions
    return (
        fighter.reactions <= span(bout.play, (number(fighter, "dexterity", ability_modifier),))[1]
    )


def opportunity(bout: Bout, who: int) -> int:
    """A fighter's attack on the actor, if they can and will. Returns its damage."""
    if not (threatens(bout, who) and rolls.reacts(bout, who, "take an attack of opportunity")):
        return 0
    actions.use_reaction(bout, who)
    theirs = bout.between(who, bout.who)
    has_hit = strikes(theirs, ("opportunity", bout.actor.name))
    tell(bout, f"{theirs.actor.name}’s attack of opportunity {'hits' if has_hit else 'misses'}")
    return theirs.land(True) if has_hit else 0


def opening(provokes: Callable[[Any], object]) -> Detail[Bout]:
    """The target's choice, where they have one."""
    return actions.reaction(
        "{target} takes the attack of opportunity",
        lambda bout: provokes(bout) and threatens(bout, bout.whom),
    )


def is_felled_first(bout: Bout, provokes: bool) -> object:
    return provokes and opportunity(bout, bout.whom) and bout.actor.out


def manoeuvre_of(bout: Bout) -> str:
    """Return which of the four manoeuvres is declared, as its feats name it."""
    return next(name for name in MANOEUVRE_TAGS if bout.has_tag(name))


def is_unskilled(bout: Bout) -> bool:
    """Say whether the actor is untrained in the declared manoeuvre, so that it provokes."""
    has_grab = bout.has_tag(Tag.GRAPPLE) and any([w.grabs() for w in bout.actor.ready()])
    return not (has_grab or bout.actor.has("improved-" + manoeuvre_of(bout)))


OPENING = opening(is_unskilled)
