"""Attacks in fifth edition, and the grabs and swallowing that come with them."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import (
    HIT,
    MISS,
    Action,
    Effect,
    Outcome,
    effect,
    first_unmet,
    requirement,
)
from rules.engine.definitions.modifying import can_be_held
from rules.engine.running.context import Formula, formula
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.records import GRAPPLED, RESTRAINED, SWALLOWED, UNARMED
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD, WITH_A_WEAPON
from rules.games.fifth import checks
from rules.games.fifth.grappling import GRAPPLE, bringing, take, trying
from rules.games.fifth.records import Bout, sheet_of
from rules.games.fifth.turns import AN_ATTACK

_PUNCHED_AND_GRABBED = "punch"  # among what a turn has spent


@formula("an attack roll. A natural 20 hits and doubles the dice, and a natural 1 misses")
def _swings(bout: Bout) -> str:
    hits, bout.face = checks.attack_check(bout).made(bout.play)
    return HIT if hits else MISS


@effect("{dice} damage", dice=actions.WEAPON_DICE)
def _wounds(bout: Bout) -> None:
    damage, inside = bout.damage(), bout.at.held_as(bout.who, SWALLOWED)
    if bout.face == 20:
        rolls.tell(bout, "A critical hit")
        damage = damage and damage.with_dice_doubled()
    if inside and inside.since < bout.at.round:  # only one turn's damage counts
        bout.play.put_hold(replace(inside, cut=0, since=bout.at.round))
    amount = rolls.hurt(bout, damage, least=0, is_exact=bool(inside))
    holds.cut_from_inside(bout, amount, adds_up=True)
    if inside and not bout.at.holds_on(bout.who):
        holds.actor_falls.run(bout)


def _can_be_seized(bout: Bout) -> bool:
    return can_be_held(bout) and not (
        bout.target.out or bout.at.hold(bout.who, bout.whom) or bout.at.held_as(bout.who, SWALLOWED)
    )


def _grab_kind(bout: Bout) -> str:
    grab, foe = bout.weapon().grab, sheet_of(bout.target)
    if not (grab and _can_be_seized(bout)) or GRAPPLED in foe.immune:
        return ""
    if grab.size and not bout.target_fits(grab.size):
        return ""
    return RESTRAINED if grab.restrains and RESTRAINED not in foe.immune else GRAPPLED


def _may_punch_and_grab(bout: Bout) -> bool:
    is_trained = bout.actor.has("grappler") and not bout.is_2014()
    is_punch = bout.has_tag(Tag.ATTACK) and bout.weapon().name == UNARMED
    is_first = _PUNCHED_AND_GRABBED not in bout.at.spent
    is_allowed = _can_be_seized(bout) and not first_unmet(GRAPPLE.requires, bout)
    return is_trained and is_punch and is_first and is_allowed


@formula("a weapon that grabs takes hold, with no further roll")
def _grab_words(bout: Bout) -> str:
    kind = _grab_kind(bout)
    return f"{bout.target.name} is {kind}" if kind else "a try to grapple"


@effect("{grab}", grab=_grab_words)
def _grabs(bout: Bout) -> None:
    if _grab_kind(bout):
        take(bout, _grab_kind(bout), weapon=bout.weapon().name)
    elif _may_punch_and_grab(bout):
        if bout.at.actor:
            bout.play.set(spent=bout.at.spent + (_PUNCHED_AND_GRABBED,))
        if checks.overpowers(bout, "grapple"):
            take(bout)


@requirement("the weapon is not holding another", "The {weapon} is holding another")
def _is_free(bout: Bout) -> bool:
    weapon, has_them = bout.weapon(), bout.at.hold(bout.who, bout.whom)
    return not weapon.grab or bool(has_them) or holds.can_hold_another(bout, weapon)


_MISSED: Outcome[Bout] = Outcome(MISS, Effect("", lambda bout: bout.play.note("miss")))
ATTACK: Action[Bout] = Action(
    "attack",
    "Attack",
    (Outcome(HIT, _wounds, _grabs, is_goal=True), _MISSED),
    _swings,
    (holds.has_both_hands, _is_free),
    WITH_A_WEAPON,
    AN_ATTACK,
    group=actions.STRIKES,
    notes=(
        "A Grappler has advantage against their own victim. By the 2024 rules, one who hits "
        "unarmed may also try to grapple, once a turn.",
    ),
    look=actions.ATTACKING,
    tags=(Tag.ATTACK,),
)


def _bites(bout: Bout) -> str:
    hold = bout.at.hold(bout.who, bout.whom)
    bout.declared = replace(bout.declared, weapon=hold.weapon if hold else "")
    return _swings.work(bout)


_BITE_AND_SWALLOW: Action[Bout] = Action(
    "swallow",
    "Swallow",
    (Outcome(HIT, _wounds, holds.swallows, is_goal=True), _MISSED),
    Formula("by the 2014 rules, an attack with the weapon that holds the victim", _bites),
    holds.CAN_SWALLOW,
    ONE_HELD,
    AN_ATTACK,
    group=actions.GRAPPLES,
    notes=(
        "By the 2024 rules, the victim must instead fail a Strength save against the escape DC. "
        "For another DC, or none, use a modifier. [R]",
    )
    + holds.SWALLOWING_NOTES
    + (
        "One who deals the sheet’s “cut” in one turn comes out prone. "
        "Any save of the swallower’s against that stays on paper. [R]",
    ),
    look=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE,),
)
_GULP = replace(
    _BITE_AND_SWALLOW, outcomes=bringing(holds.swallows), resolve=trying("", checks.gulps)
)
SWALLOW = replace(_BITE_AND_SWALLOW, becomes=lambda bout: None if bout.is_2014() else _GULP)
