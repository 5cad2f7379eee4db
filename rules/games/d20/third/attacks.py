"""Attack rolls, critical hits and attacks of opportunity."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    Check,
    Choice,
    Detail,
    Dice,
    Factor,
    Meter,
    Phrase,
    Roll,
    effect,
    formula,
    how_much,
    number,
    requirement,
    span,
    why_banned,
)
from rules.games.d20 import actions, rolls
from rules.games.d20.damage import hurt, wound
from rules.games.d20.holds import hold_between
from rules.games.d20.kinds import ENGULFED, ability_modifier
from rules.games.d20.rolls import tell, term
from rules.games.d20.special.records import SAVE, SURE_HIT
from rules.games.d20.tags import MANOEUVRE_TAGS, Tag
from rules.games.d20.third.conditions import MAY_MISS, MISS_CHANCE
from rules.games.d20.third.game import third_game
from rules.games.d20.third.records import ActionContext, Weapon
from rules.games.d20.third.turns import AN_ATTACK, ITERATIVE_STEP

OTHER_HARM_PENALTY = 4


def circumstances(context: ActionContext, is_an_attack: bool = True) -> list[Factor]:
    """Return the penalty for a later attack of the turn, if this is one, and the GM's modifier."""
    is_counted = is_an_attack and not context.depth
    later = actions.earlier_attacks(context, AN_ATTACK.kind) if is_counted else 0
    return [term(-ITERATIVE_STEP * later, "A later attack"), rolls.gm_modifier(context)]


def attack_factors(
    context: ActionContext, weapon: Weapon, is_an_attack: bool = True
) -> list[Factor]:
    """Return the weapon's attack bonus, any penalty for a later attack, and the GM's modifier."""
    is_iterative = is_an_attack and (not weapon.natural or weapon.is_unarmed())
    return [rolls.weapon_bonus(context, context.actor, weapon)] + circumstances(
        context, is_iterative
    )


def attack_check(
    context: ActionContext, purpose: Phrase, factors: list[Factor], *tags: str
) -> Check:
    """Return a roll against the target's touch AC or CMD, which is the first of `factors`."""
    return replace(rolls.d20(context, purpose, factors, Tag.AGAINST_ARMOR, *tags), naturals=True)


def finds_the_target(context: ActionContext) -> bool:
    """Roll any chance that a blinded actor has to miss, and say whether their hit stands."""
    if not context.has_rule(context.who, MAY_MISS) or context.aimed_at or hold_between(context):
        return True
    purpose, need = ("trying", f"find {context.target.name} unseen"), MISS_CHANCE + 1
    roll = Roll(context.actor.name, purpose, 1, 100, (MISS_CHANCE,), need, rolls_high=True)
    return context.runner.roll(roll) >= need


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
    if context.aimed_at:
        return True
    return context.declared.harm == "lethal" if context.declared.harm else is_armed(context)


def harm_words(damage: Dice | None, is_lethal: bool) -> str:
    """Return damage dice as text, followed by "nonlethal" if they are."""
    return f"{how_much(damage)}{'' if is_lethal else ' nonlethal'}"


def harm(context: ActionContext, damage: Dice | None, is_lethal: bool, what: str = "damage") -> int:
    """Deal lethal or nonlethal damage to the target, and return the amount."""
    what += "" if is_lethal else " (nonlethal)"
    return hurt(context, damage, _meter(context, is_lethal), what=what)


def _meter(context: ActionContext, is_lethal: bool) -> Meter | None:
    """Return the meter of nonlethal damage, or None for hit points."""
    return None if is_lethal else context.runner.schema.meters[-1]


# Attack rolls


def hits(
    context: ActionContext, weapon: Weapon, factors: list[Factor], purpose: Phrase = ()
) -> bool:
    """Roll an attack on the target, and say whether it hits.

    This also sets `context.land`, which confirms any critical hit and deals the damage.
    """
    context.is_touch, tags = context.is_touch or weapon.touch, (Tag.RAKE,) * weapon.rake
    check = rolls.attack_roll(context, purpose or rolls.attacking(context), factors, *tags)
    check = replace(check, naturals=True)
    is_sure = rolls.edge_on_victim(context) == SURE_HIT
    first = replace(check, cuts=(weapon.threat - 1,), on_top_face="Critical threat")
    has_hit, face = (True, 0) if is_sure else first.made(context.runner)
    context.is_threat = face >= weapon.threat

    def land(is_lethal: bool) -> int:
        damage = context.damage_of(weapon)
        is_threat = face >= weapon.threat and weapon.multiplier > 1
        has_no_vitals = context.aimed_at or context.target.sheet.bodiless
        is_threat = is_threat and not (weapon.is_harmless() or has_no_vitals)
        if is_threat and replace(check, purpose=("confirming",)).made(context.runner)[0]:
            tell(context, "A critical hit")
            damage = damage and damage.multiplied(weapon.multiplier)
        return wound(context, damage, _meter(context, is_lethal), context.is_exact)

    context.land = land
    return has_hit and finds_the_target(context)


def strikes(context: ActionContext, purpose: Phrase = ()) -> bool:
    """Roll an attack with the declared weapon and kind of damage, and say whether it hits."""
    weapon = context.weapon()
    is_free = weapon.is_unarmed() and is_armed(context)
    is_awkward = _is_lethal(context) != is_armed(context) and not (is_free or context.aimed_at)
    awkward = term(-OTHER_HARM_PENALTY * is_awkward, f"For {context.declared.harm} damage")
    return hits(context, weapon, attack_factors(context, weapon) + [awkward], purpose)


@formula("the weapon’s damage")
def _weapon_damage(context: ActionContext) -> str:
    words = f"{harm_words(context.damage(), _is_lethal(context))} damage"
    return "" if context.weapon().is_harmless() else words


@effect("{dice}", dice=_weapon_damage)
def wounds(context: ActionContext) -> None:
    context.land(_is_lethal(context))


# Attacks of opportunity


def threatens(context: ActionContext, who: int) -> bool:
    """Say whether a fighter could make an attack of opportunity on the actor."""
    theirs = context.between(who, context.who)
    return not context.position.inside(context.who) and _may_react(theirs, theirs.actor.reactions)


def _may_react(context: ActionContext, made: int) -> bool:
    """Say whether the actor can make an attack of opportunity, when they have made this many."""
    me = context.actor
    if me.out or not is_armed(context) or context.weapon().rake:
        return False
    if why_banned(context, Tag.OPPORTUNITY):
        return False
    if not (made and me.has("combat-reflexes")):
        return not made
    return made <= span(context.runner, (number(me, "dexterity", ability_modifier),))[1]


@requirement(
    "{actor} could make an attack of opportunity", "{actor} cannot make an attack of opportunity"
)
def has_an_opportunity(context: ActionContext) -> bool:
    return _may_react(context, context.actor.reactions - 1)  # This one has been counted already.


def opportunity(context: ActionContext, who: int, is_exact: bool = False) -> int:
    """Let a fighter make an attack of opportunity on the actor, and return its damage.

    The damage is 0 if they cannot attack, choose not to, or miss. With `is_exact`, or after
    `pin_down`, a rule may depend on the amount. A hit is followed by any grab or trip.
    """
    theirs, game = context.between(who, context.who), third_game(context)
    if not (
        threatens(context, who) and rolls.reacts(context, who, "take an attack of opportunity")
    ):
        return 0
    actions.use_reaction(context, who)
    if context.declared.reaction == "grab" and game.grapples_as_an_opportunity(theirs):
        return 0
    theirs.is_exact = is_exact
    has_hit = strikes(theirs, ("opportunity", context.actor.name))
    tell(context, f"{theirs.actor.name}’s attack of opportunity {'hits' if has_hit else 'misses'}")
    if not has_hit:
        return 0
    amount = theirs.land(True)
    game.after_a_hit(theirs)
    return amount


def strikes_an_engulfer(context: ActionContext, save: str) -> bool:
    """Let one who is about to be engulfed attack in place of saving, and say whether they do.

    That is so if the only holds that the actor takes against this save are ones that engulf.
    """
    me = context.actor
    results = [m.success for m in me.sheet.moves if (m.roll, m.against) == (SAVE, save)]
    kinds = {me.hold_type(result.hold).kind for result in results if result and result.hold}
    if kinds != {ENGULFED} or context.depth or not threatens(context, context.whom):
        return False
    words = "make an attack of opportunity, and so give up the save"
    does = context.runner.ask(Choice(context.whom, ("ask-reaction", context.target.name, words)))
    if does:
        opportunity(context.between(context.who, context.whom), context.whom)
    return bool(does)


def needs_exact_damage(context: ActionContext) -> bool:
    """Say whether other dice may follow the damage of the target's attack of opportunity.

    If they may, that damage cannot wait for `pin_down`.
    """
    weapon, sheet = cast("Weapon", context.target.ready()[0]), context.target.sheet
    is_shared = context.actor.sheet.hold_types
    return bool(weapon.grab or (weapon.trip and weapon.natural) or sheet.moves or is_shared)


def opening(provokes: Callable[[Any], object]) -> Detail[ActionContext]:
    """Return the choice of whether the target takes an attack of opportunity, where they can."""
    return actions.reaction(
        "{target} takes the attack of opportunity",
        lambda context: provokes(context) and threatens(context, context.whom),
    )


def is_felled_first(context: ActionContext, provokes: bool) -> object:
    """Let the target attack first if the action provokes, and say whether that stops the actor."""
    if provokes:
        opportunity(context, context.whom)
    return provokes and is_stopped(context)


def is_stopped(context: ActionContext) -> object:
    """Say whether an attack of opportunity has felled the actor, or left them unable to go on."""
    action = context.runner.rules.named_in(context.position, context.declared)
    return context.actor.out or why_banned(context, *action.tags)


def manoeuvre_of(context: ActionContext) -> str:
    """Return which of the four manoeuvres is declared, as its feats name it."""
    return next(name for name in MANOEUVRE_TAGS if context.has_tag(name))


def is_unskilled(context: ActionContext) -> bool:
    """Say whether the actor is untrained in the declared manoeuvre, so that it provokes."""
    has_grab = context.has_tag(Tag.GRAPPLE) and any([w.grabs() for w in context.actor.ready()])
    return not (has_grab or context.actor.has("improved-" + manoeuvre_of(context)))


OPENING = opening(is_unskilled)
