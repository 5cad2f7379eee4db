"""Attack rolls, critical hits and attacks of opportunity."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import (
    Check,
    Detail,
    Dice,
    Factor,
    Phrase,
    dice_text,
    effect,
    formula,
    number,
    span,
    weapon_damage,
    why_banned,
)
from rules.games.common.round_records import HIT_POINTS
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import SWALLOWED, UNARMED, ability_modifier
from rules.games.d20.rolls import tell, term
from rules.games.d20.tags import MANOEUVRE_TAGS, Tag
from rules.games.d20.third.records import ActionContext, Weapon
from rules.games.d20.third.turns import AN_ATTACK, ITERATIVE_STEP

OTHER_HARM_PENALTY = 4


def circumstances(context: ActionContext, is_an_attack: bool = True) -> list[Factor]:
    """Return the penalty for a later attack of the turn, if this is one, and the GM's modifier."""
    later = actions.earlier_attacks(context, AN_ATTACK.kind) if is_an_attack else 0
    return [term(-ITERATIVE_STEP * later, "A later attack"), rolls.gm_modifier(context)]


def attack_factors(
    context: ActionContext, weapon: Weapon, is_an_attack: bool = True
) -> list[Factor]:
    """Return the weapon's attack bonus, any penalty for a later attack, and the GM's modifier."""
    is_iterative = is_an_attack and (not weapon.natural or weapon.name == UNARMED)
    return [rolls.weapon_bonus(context, context.actor, weapon)] + circumstances(
        context, is_iterative
    )


def attack_check(
    context: ActionContext, purpose: Phrase, factors: list[Factor], *tags: str
) -> Check:
    """Return a roll against the target's armor class or CMD, which is the first of `factors`."""
    inside = (Tag.FROM_INSIDE,) if context.position.held_as(context.who, SWALLOWED) else ()
    check = rolls.d20(context, purpose, factors, Tag.AGAINST_ARMOR, *tags + inside)
    return replace(check, naturals=True)


# Lethal and nonlethal damage


def choice_of_harm(is_usually_lethal: Callable[[Any], object]) -> Detail[ActionContext]:
    """Return the choice between lethal and nonlethal damage."""
    return actions.choosing(
        "harm",
        "Damage",
        (("lethal", "Lethal"), ("nonlethal", "Nonlethal")),
        default=lambda context: "lethal" if is_usually_lethal(context) else "nonlethal",
    )


def is_armed(context: ActionContext) -> bool:
    """Say whether the actor attacks with a weapon, or is trained to fight without one."""
    return not context.sheet().is_bare(context.weapon()) or context.actor.has(
        "improved-unarmed-strike"
    )


def _is_lethal(context: ActionContext) -> bool:
    """Say whether an attack deals lethal damage: as declared, or else if the actor is armed."""
    return context.declared.harm == "lethal" if context.declared.harm else is_armed(context)


def harm_words(damage: Dice | None, is_lethal: bool) -> str:
    """Return damage dice as text, followed by "nonlethal" if they are."""
    return f"{dice_text(damage)}{'' if is_lethal else ' nonlethal'}"


def harm(
    context: ActionContext, damage: Dice | None, is_lethal: bool, is_exact: bool = False
) -> int:
    """Deal lethal or nonlethal damage to the target, and return the amount."""
    meter = HIT_POINTS if is_lethal else context.runner.schema.meters[-1]
    return rolls.hurt(context, damage, meter, is_exact=is_exact)


# Attack rolls


def hits(
    context: ActionContext, weapon: Weapon, factors: list[Factor], purpose: Phrase = ()
) -> bool:
    """Roll an attack on the target, and say whether it hits.

    This also sets `context.land`, which confirms any critical hit and deals the damage.
    """
    purpose = purpose or ("attacking", context.target.name, "")
    tags = (Tag.ATTACK, Tag.RAKE) if weapon.rake else (Tag.ATTACK,)
    check = attack_check(context, purpose, [rolls.armor_class(context)] + factors, *tags)
    check = replace(check, attacks=context.target.name)
    has_hit, face = replace(check, cuts=(weapon.threat - 1,)).made(context.runner)

    def land(is_lethal: bool) -> int:
        damage = weapon_damage(context, weapon.damage)
        is_threat = face >= weapon.threat and weapon.multiplier > 1
        if is_threat and replace(check, purpose=("confirming",)).made(context.runner)[0]:
            tell(context, "A critical hit")
            damage = damage and damage.multiplied(weapon.multiplier)
        is_cutting = (
            is_lethal
            and weapon.name != UNARMED
            and context.position.held_as(context.who, SWALLOWED)
        )
        amount = harm(context, damage, is_lethal, bool(is_cutting))
        if is_cutting:
            holds.cut_from_inside(context, amount, adds_up=True)
        return amount

    context.land = land
    return has_hit


def strikes(context: ActionContext, purpose: Phrase = ()) -> bool:
    """Roll an attack with the declared weapon and kind of damage, and say whether it hits."""
    weapon = context.weapon()
    is_free = weapon.name == UNARMED and is_armed(context)
    is_awkward = _is_lethal(context) != is_armed(context) and not is_free
    awkward = term(-OTHER_HARM_PENALTY * is_awkward, f"For {context.declared.harm} damage")
    return hits(context, weapon, attack_factors(context, weapon) + [awkward], purpose)


@formula("the weapon’s")
def _weapon_damage(context: ActionContext) -> str:
    return harm_words(context.damage(), _is_lethal(context))


@effect("{dice} damage", dice=_weapon_damage)
def wounds(context: ActionContext) -> None:
    context.land(_is_lethal(context))


# Attacks of opportunity


def threatens(context: ActionContext, who: int) -> bool:
    """Say whether a fighter could make an attack of opportunity on the actor."""
    theirs = context.between(who, context.who)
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
        fighter.reactions
        <= span(context.runner, (number(fighter, "dexterity", ability_modifier),))[1]
    )


def opportunity(context: ActionContext, who: int) -> int:
    """Let a fighter make an attack of opportunity on the actor, and return its damage.

    The damage is 0 if they cannot attack, choose not to, or miss.
    """
    if not (
        threatens(context, who) and rolls.reacts(context, who, "take an attack of opportunity")
    ):
        return 0
    actions.use_reaction(context, who)
    theirs = context.between(who, context.who)
    has_hit = strikes(theirs, ("opportunity", context.actor.name))
    tell(context, f"{theirs.actor.name}’s attack of opportunity {'hits' if has_hit else 'misses'}")
    return theirs.land(True) if has_hit else 0


def opening(provokes: Callable[[Any], object]) -> Detail[ActionContext]:
    """Return the choice of whether the target takes an attack of opportunity, where they can."""
    return actions.reaction(
        "{target} takes the attack of opportunity",
        lambda context: provokes(context) and threatens(context, context.whom),
    )


def is_felled_first(context: ActionContext, provokes: bool) -> object:
    """Let the target attack first if the action provokes, and say whether that fells the actor."""
    return provokes and opportunity(context, context.whom) and context.actor.out


def manoeuvre_of(context: ActionContext) -> str:
    """Return which of the four manoeuvres is declared, as its feats name it."""
    return next(name for name in MANOEUVRE_TAGS if context.has_tag(name))


def is_unskilled(context: ActionContext) -> bool:
    """Say whether the actor is untrained in the declared manoeuvre, so that it provokes."""
    has_grab = context.has_tag(Tag.GRAPPLE) and any([w.grabs() for w in context.actor.ready()])
    return not (has_grab or context.actor.has("improved-" + manoeuvre_of(context)))


OPENING = opening(is_unskilled)
