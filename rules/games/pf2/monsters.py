"""A monster’s Grab, Knockdown, Push, Constrict and Swallow Whole."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from rules.engine.definitions.actions import (
    DONE,
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.targeting import Aiming, Another
from rules.engine.running.context import AnyBout, Formula, formula
from rules.engine.state.moves import Declaration
from rules.engine.values.text import capital
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import GRAPPLES
from rules.games.d20.records import SIZES, SWALLOWED
from rules.games.d20.rolls import hurt, own, term
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD
from rules.games.pf2 import checks, manoeuvres
from rules.games.pf2.checks import AN_ACTION, AN_ATTACK, CRITICAL, FUMBLE
from rules.games.pf2.manoeuvres import FITS
from rules.games.pf2.records import Bout, Constrict, last_strike
from rules.games.pf2.strikes import has_a_limb


class _JustStruck(Another):
    """With the weapon that has just hit, or that holds the target."""

    def choices(self, at: Any, who: int, target: int) -> list[Aiming]:
        struck, hold = last_strike(at, who), at.hold(who, target)
        if struck and not (hold and hold.weapon and struck[0] != target):
            return [{"target": struck[0], "weapon": struck[1]}]
        return [{"target": target, "weapon": hold.weapon if hold else ""}]

    def completed(self, bout: AnyBout) -> Declaration:
        at, declared = bout.at, bout.declared
        choice = self.choices(at, declared.who, declared.target)[0]
        return replace(
            declared, target=declared.target or choice["target"], weapon=choice["weapon"]
        )


def _after_a_hit(
    name: str, manoeuvre: Action[Bout], *requires: Requirement[Bout], notes: tuple[str, ...] = ()
) -> Action[Bout]:
    label = capital(name)

    def has_it(bout: Bout) -> bool:
        return any([name in w.traits or (name == "grab" and w.grabs()) for w in bout.ready()])

    def has_just_hit(bout: Bout) -> bool:
        struck = last_strike(bout.at, bout.who)
        return struck is not None and struck[0] == bout.whom and name in bout.weapon().traits

    def work(bout: Bout) -> str:
        bout.play.change(bout.who, struck=None)
        return manoeuvre.resolve.work(bout)

    def is_open(bout: Bout) -> object:
        is_due = name == "grab" and holds.has_one_due(bout)
        return (is_due or last_strike(bout.at, bout.who)) and has_it(bout)

    hit = "just hit {target} with a weapon that has " + label
    able = requirement("", "{actor} has no weapon with " + label, hides=True)(has_it)
    ready = requirement("{actor} has " + hit, "{actor} has not " + hit)(has_just_hit)
    return replace(
        manoeuvre,
        name=name,
        label=label,
        resolve=Formula(manoeuvre.resolve.words, work),
        requires=(able, ready, FITS) + requires,
        whom=_JustStruck(),
        cost=AN_ACTION,
        is_urgent=is_open,
        tags=manoeuvre.tags + (Tag.FOLLOW_UP,),
        notes=("It takes no multiple attack penalty, and adds none.",) + notes,
    )


def _holds_by_grab(bout: Bout) -> bool:
    """A hold that names no weapon is taken to be by one that grabs."""
    hold = bout.at.hold(bout.who, bout.whom)
    return any([hold and hold.weapon in ("", w.name) and w.grabs() for w in bout.actor.ready()])


@effect("the hold lasts through {actor}’s next turn")
def _extends(bout: Bout) -> None:
    hold = bout.at.hold(bout.who, bout.whom)
    if hold:
        bout.play.put_hold(replace(hold, end=holds.until_next_turn_ends(bout)))


_KEEP_HOLD: Action[Bout] = Action(
    "grab",
    "Grab",
    (Outcome(DONE, _extends),),
    cost=AN_ACTION,
    look=actions.GRAPPLING,
    tags=(Tag.KEEPS_HOLD,),
)
_EXTENDING = (
    "On a victim whom the weapon holds, it extends the hold with no roll. Improved Grab comes free "
    "with the hit."
)
GRAB = replace(
    _after_a_hit("grab", manoeuvres.GRAPPLE, has_a_limb, notes=(_EXTENDING,)),
    becomes=lambda bout: _KEEP_HOLD if _holds_by_grab(bout) else None,
)
KNOCKDOWN = _after_a_hit("knockdown", manoeuvres.TRIP)
PUSH = _after_a_hit("push", manoeuvres.SHOVE)

# Constrict and Swallow Whole

_LISTED: Formula[Bout, object] = Formula("the listed", lambda bout: _constrict(bout).damage)


def _constrict(bout: Bout) -> Constrict:
    return cast("Constrict", bout.sheet().constrict)


@requirement("", "{actor} cannot constrict", hides=True)
def _constricts(bout: Bout) -> object:
    return bout.sheet().constrict


@formula("the victim’s basic Fortitude save")
def _saves(bout: Bout) -> str:
    dc = rolls.inner(bout.actor, "constrict.dc", _constrict(bout).dc)
    factors = [rolls.to_reach(term(dc, "The DC")), own(bout, bout.target, "fortitude")]
    factors += rolls.easing([rolls.thumb(bout)])
    return checks.rolled(bout.reversed(), ("resisting", "withstand it"), factors, Tag.SAVE)


def _crushing(save: str, halves: int, words: str) -> Outcome[Bout]:
    def apply(bout: Bout) -> None:
        hurt(bout, _constrict(bout).damage, halves=halves)

    crush: Effect[Bout] = Effect(words + "{dice} damage", apply, {"dice": _LISTED})
    return Outcome(save, crush, _crushes_the_rest, is_goal=True)


@effect("each other victim saves too", is_aside=True)
def _crushes_the_rest(bout: Bout) -> None:
    for hold in bout.at.holds_by(bout.who) if bout.declared.do else ():
        if hold.victim != bout.whom and hold.kind != SWALLOWED:
            theirs = bout.between(bout.who, hold.victim)
            CONSTRICT.outcome(_saves.work(theirs)).bring_about(theirs)


CONSTRICT: Action[Bout] = Action(
    "constrict",
    "Constrict",
    (
        _crushing(FUMBLE, 4, "double "),
        _crushing(FAILURE, 2, ""),
        _crushing(SUCCESS, 1, "half of "),
        Outcome(CRITICAL, _crushes_the_rest),
    ),
    _saves,
    (_constricts,),
    ONE_HELD,
    AN_ACTION,
    group=GRAPPLES,
    look=actions.SQUEEZING,
)


@formula("Athletics against the victim’s Reflex DC")
def _gulps(bout: Bout) -> str:
    factors = [checks.attack_penalty(bout, False)]
    return checks.athletics(bout, f"swallow {bout.target.name}", "reflex", factors, Tag.MANOEUVRE)


@requirement("nobody of the largest size that fits is inside", "{actor} is full")
def _has_room(bout: Bout) -> bool:
    sheet, at = bout.sheet(), bout.at
    largest = (sheet.swallow and sheet.swallow.size) or SIZES[
        SIZES.index(bout.size(bout.actor)) - 1
    ]
    inside = [at.fighter(h.victim) for h in at.holds_by(bout.who) if h.kind == SWALLOWED]
    return largest not in [bout.size(victim) for victim in inside]


_DIGESTS: Effect[Bout] = Effect(
    "deals its damage at once", lambda b: holds.digest(b.play, b.at.holds_on(b.whom)[0])
)
SWALLOW: Action[Bout] = Action(
    "swallow",
    "Swallow",
    (
        Outcome(CRITICAL, holds.swallows, _DIGESTS, is_goal=True),
        Outcome(SUCCESS, holds.swallows, _DIGESTS, is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE),
    ),
    _gulps,
    holds.CAN_SWALLOW + (_has_room,),
    ONE_HELD,
    AN_ATTACK,
    group=GRAPPLES,
    notes=holds.SWALLOWING_NOTES
    + (
        "The victim gets out by an Escape, or by dealing the Rupture value (“cut”) in one Strike.",
        "Any one-handed weapon can cut, and an unarmed strike cannot. [R]",
    ),
    look=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE, Tag.KEEPS_HOLD),
)
