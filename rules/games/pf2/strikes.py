"""Strikes, and the follow-ups that a hit allows a monster."""

from rules.engine import (
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Outcome,
    capital,
    effect,
    formula,
    requirement,
)
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import SWALLOWED, UNARMED
from rules.games.d20.rolls import hurt
from rules.games.d20.tags import Tag
from rules.games.d20.targets import WITH_A_WEAPON
from rules.games.pf2 import checks, manoeuvres
from rules.games.pf2.checks import AN_ATTACK, CRITICAL, FUMBLE
from rules.games.pf2.manoeuvres import FITS
from rules.games.pf2.records import FIST, ActionContext


@formula("an attack roll against armor class")
def _roll_strike(context: ActionContext) -> str:
    me, weapon = context.actor, context.weapon()
    context.runner.change(me.id, struck=None)
    factors = [rolls.armor_class(context), rolls.weapon_bonus(context, me, weapon)]
    factors += [checks.attack_penalty(context, weapon.agile), rolls.gm_modifier(context)]
    tags = (Tag.ATTACK, Tag.AGAINST_ARMOR) + (() if weapon.natural else (Tag.HELD_WEAPON,))
    return checks.rolled(context, ("attacking", context.target.name, ""), factors, *tags)


def _wounding(halves: int) -> Effect[ActionContext]:
    """Return the effect that deals a Strike's damage, counted in halves, so that 4 is double."""

    def apply(context: ActionContext) -> None:
        is_inside = context.position.held_as(context.who, SWALLOWED) is not None
        amount = hurt(context, context.damage(), halves=halves, is_exact=is_inside)
        if context.weapon().name != UNARMED:
            holds.cut_from_inside(context, amount, adds_up=False)

    words = "double " * (halves > 2) + "{dice} damage"
    return Effect(words, apply, {"dice": actions.WEAPON_DICE})


@formula("a monster may follow it with the weapon’s Grab, Knockdown or Push")
def _follow_up_words(context: ActionContext) -> str:
    traits = context.weapon().traits
    if "improved-grab" in traits:
        return "a free try to Grapple"
    names = [capital(trait) for trait in ("grab", "knockdown", "push") if trait in traits]
    position = context.position
    has_time = position.is_on_paper() or (
        position.actor == context.who and len(position.spent) < checks.ACTIONS
    )
    return f"a chance to use {' or '.join(names)}" if names and has_time else ""


@requirement("that limb holds nobody else", "The {weapon} is holding another")
def has_a_limb(context: ActionContext) -> bool:
    return holds.can_hold_another(context, context.weapon())


@effect("{opening}", opening=_follow_up_words)
def _allows_a_follow_up(context: ActionContext) -> None:
    """Record a hit so that it can be followed up, or try to Grapple at once with Improved Grab."""
    weapon, position = context.weapon(), context.position
    if not _follow_up_words.work(context) or context.target.out:
        return
    if "improved-grab" not in weapon.traits:
        context.runner.change(
            context.who, struck=(context.whom, weapon.name, position.round, len(position.spent))
        )
        rolls.tell(context, f"{context.actor.name} has {_follow_up_words.work(context)}")
    elif not (
        FITS.why_not(context)
        or has_a_limb.why_not(context)
        or position.hold(context.who, context.whom)
    ):
        grapple = manoeuvres.GRAPPLE
        grapple.outcome(grapple.resolve.work(context)).bring_about(context)


@requirement("from inside, the weapon takes one hand", "There is no room inside for the {weapon}")
def _has_room(context: ActionContext) -> bool:
    return context.weapon().hands < 2 or not context.position.held_as(context.who, SWALLOWED)


STRIKE: Action[ActionContext] = Action(
    "attack",
    "Strike",
    (
        Outcome(CRITICAL, _wounding(4), _allows_a_follow_up, is_goal=True),
        Outcome(SUCCESS, _wounding(2), _allows_a_follow_up, is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE),
    ),
    _roll_strike,
    (_has_room, holds.has_both_hands),
    WITH_A_WEAPON,
    AN_ATTACK,
    group=actions.STRIKES,
    notes=(
        f"A fist deals {FIST}, unless the sheet lists a natural "
        "weapon called “unarmed strike”. [R]",
    ),
    presentation=actions.ATTACKING,
    tags=(Tag.ATTACK,),
)
