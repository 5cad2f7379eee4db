"""Attack rolls, critical hits and attacks of opportunity."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine.definitions.actions import Detail, effect
from rules.engine.definitions.conditions import Condition
from rules.engine.running.checks import Check, Factor
from rules.engine.running.context import formula
from rules.engine.running.questions import Phrase
from rules.engine.running.unknowns import number, span
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.damage import Damage
from rules.games.d20.records import SWALLOWED, UNARMED, Fighter, ability_modifier
from rules.games.d20.rolls import tell, term
from rules.games.d20.third.records import Bout, Weapon
from rules.games.d20.third.turns import AN_ATTACK, ITERATIVE_STEP

PRONE_PENALTY = 4
OTHER_HARM_PENALTY = 4
FLAT_FOOTED = Condition("flat-footed")


def lost_dexterity(fighter: Fighter, words: str, at_least: int = 0) -> Factor:
    lost = number(fighter, "dexterity", lambda score: -max(at_least, ability_modifier(score)))
    return term(lost, f"{fighter.name} {words}")


def when_prone(fighter: Fighter) -> Factor:
    return term(-PRONE_PENALTY * fighter.prone, f"{fighter.name} is prone")


def circumstances(bout: Bout, is_an_attack: bool = True) -> list[Factor]:
    """Of any roll of the actor's: which attack it is, an ally's aid, and the GM's modifier."""
    later = actions.earlier_attacks(bout, AN_ATTACK.kind) if is_an_attack else 0
    aid = sum([mark.value for mark in rolls.help_taken(bout)])
    return [term(-ITERATIVE_STEP * later, "A later attack"), term(aid, "Aid"), rolls.thumb(bout)]


def attack_factors(bout: Bout, weapon: Weapon, is_an_attack: bool = True) -> list[Factor]:
    is_iterative = is_an_attack and (not weapon.natural or weapon.name == UNARMED)
    own = [rolls.weapon_bonus(bout, bout.actor, weapon), when_prone(bout.actor)]
    return own + bout.hindrance() + circumstances(bout, is_iterative)


def attack_check(bout: Bout, purpose: Phrase, need: Factor, factors: list[Factor]) -> Check:
    exposed = rolls.easing(bout.exposure() + [when_prone(bout.target)])
    check = rolls.d20(bout.actor, purpose, [need] + factors + exposed)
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


def harm_words(damage: Damage, is_lethal: bool) -> str:
    return f"{damage}{'' if is_lethal else ' nonlethal'}"


def harm(bout: Bout, damage: Damage, is_lethal: bool, is_exact: bool = False) -> int:
    meter = HIT_POINTS if is_lethal else bout.play.schema.meters[-1]
    return rolls.hurt(bout, damage, meter, is_exact=is_exact)


# A blow


def hits(bout: Bout, weapon: Weapon, factors: list[Factor], purpose: Phrase = ()) -> bool:
    """An attack roll. If it hits, `bout.land` then deals its damage."""
    purpose = purpose or ("attacking", bout.target.name, "")
    check = attack_check(bout, purpose, rolls.armor_class(bout), factors)
    check = replace(check, attacks=bout.target.name)
    has_hit, face = replace(check, cuts=(weapon.threat - 1,)).made(bout.play)

    def land(is_lethal: bool) -> int:
        damage = weapon.damage
        is_threat = face >= weapon.threat and weapon.multiplier > 1
        if is_threat and replace(check, purpose=("confirming",)).made(bout.play)[0]:
            tell(bout, "A critical hit")
            damage = damage.multiplied(weapon.multiplier)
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
    return harm_words(bout.weapon().damage, _is_lethal(bout))


@effect("{dice} damage", dice=_weapon_damage)
def wounds(bout: Bout) -> None:
    bout.land(_is_lethal(bout))


# Attacks of opportunity


def threatens(bout: Bout, who: int) -> bool:
    at, theirs = bout.at, bout.between(who, bout.who)
    fighter, has_reflexes = theirs.actor, theirs.actor.has("combat-reflexes")
    if fighter.out or holds.grapplers(at, who) or not is_armed(theirs) or theirs.weapon().rake:
        return False
    if not has_reflexes:
        return not (fighter.reactions or FLAT_FOOTED.value(at, fighter))
    further = (number(fighter, "dexterity", ability_modifier),)
    return not fighter.reactions or fighter.reactions <= span(bout.play, further)[1]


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


def is_unskilled(bout: Bout) -> bool:
    """In the manoeuvre declared, so that it provokes."""
    do, me = bout.declared.do, bout.actor
    has_grab = do == "grapple" and any([weapon.grabs() for weapon in me.ready()])
    return not (has_grab or me.has(f"improved-{do}"))


OPENING = opening(is_unskilled)
