"""Strikes, and the openings that they give a monster."""

from __future__ import annotations

from rules.engine.definitions.actions import (
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Outcome,
    effect,
    requirement,
)
from rules.engine.running.context import formula
from rules.engine.values.text import capital
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import SWALLOWED, UNARMED
from rules.games.d20.rolls import hurt
from rules.games.d20.tags import Tag
from rules.games.d20.targets import WITH_A_WEAPON
from rules.games.pf2 import checks, manoeuvres
from rules.games.pf2.checks import AN_ATTACK, CRITICAL, FUMBLE
from rules.games.pf2.manoeuvres import FITS
from rules.games.pf2.records import FIST, Bout


@formula("an attack roll against armor class")
def _strikes(bout: Bout) -> str:
    me, weapon = bout.actor, bout.weapon()
    bout.play.change(me.id, struck=None)
    factors = [rolls.armor_class(bout), rolls.weapon_bonus(bout, me, weapon)]
    factors += [checks.attack_penalty(bout, weapon.agile), rolls.thumb(bout)]
    tags = (Tag.ATTACK, Tag.AGAINST_ARMOR) + (() if weapon.natural else (Tag.HELD_WEAPON,))
    return checks.rolled(bout, ("attacking", bout.target.name, ""), factors, *tags)


def _wounding(halves: int) -> Effect[Bout]:
    def apply(bout: Bout) -> None:
        is_inside = bout.at.held_as(bout.who, SWALLOWED) is not None
        amount = hurt(bout, bout.damage(), halves=halves, is_exact=is_inside)
        if bout.weapon().name != UNARMED:
            holds.cut_from_inside(bout, amount, adds_up=False)

    words = "double " * (halves > 2) + "{dice} damage"
    return Effect(words, apply, {"dice": actions.WEAPON_DICE})


@formula("a monster may follow it with the weapon’s Grab, Knockdown or Push")
def _opening_words(bout: Bout) -> str:
    traits = bout.weapon().traits
    if "improved-grab" in traits:
        return "a free try to Grapple"
    names = [capital(trait) for trait in ("grab", "knockdown", "push") if trait in traits]
    at = bout.at
    has_time = at.is_on_paper() or (at.actor == bout.who and len(at.spent) < checks.ACTIONS)
    return f"a chance to use {' or '.join(names)}" if names and has_time else ""


@requirement("that limb holds nobody else", "The {weapon} is holding another")
def has_a_limb(bout: Bout) -> bool:
    return holds.can_hold_another(bout, bout.weapon())


@effect("{opening}", opening=_opening_words)
def _opens(bout: Bout) -> None:
    weapon, at = bout.weapon(), bout.at
    if not _opening_words.work(bout) or bout.target.out:
        return
    if "improved-grab" not in weapon.traits:
        bout.play.change(bout.who, struck=(bout.whom, weapon.name, at.round, len(at.spent)))
        rolls.tell(bout, f"{bout.actor.name} has {_opening_words.work(bout)}")
    elif not (FITS.why_not(bout) or has_a_limb.why_not(bout) or at.hold(bout.who, bout.whom)):
        grapple = manoeuvres.GRAPPLE
        grapple.outcome(grapple.resolve.work(bout)).bring_about(bout)


@requirement("from inside, the weapon takes one hand", "There is no room inside for the {weapon}")
def _has_room(bout: Bout) -> bool:
    return bout.weapon().hands < 2 or not bout.at.held_as(bout.who, SWALLOWED)


STRIKE: Action[Bout] = Action(
    "attack",
    "Strike",
    (
        Outcome(CRITICAL, _wounding(4), _opens, is_goal=True),
        Outcome(SUCCESS, _wounding(2), _opens, is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE),
    ),
    _strikes,
    (_has_room, holds.has_both_hands),
    WITH_A_WEAPON,
    AN_ATTACK,
    group=actions.STRIKES,
    notes=(
        f"A fist deals {FIST}, unless the sheet lists a natural "
        "weapon called “unarmed strike”. [R]",
    ),
    look=actions.ATTACKING,
    tags=(Tag.ATTACK,),
)
