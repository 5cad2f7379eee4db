"""The manoeuvre roll, and with it tripping, disarming and the bull rush."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.engine.definitions.actions import (
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Outcome,
    effect,
    requirement,
)
from rules.engine.definitions.aims import DISARMED, FLOORED
from rules.engine.running.checks import Check, Factor
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import Formula, formula
from rules.games.common.actions import target_is_armed
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import MANOEUVRES
from rules.games.d20.holds import actor_falls, at_most_larger, target_falls
from rules.games.d20.records import UNARMED
from rules.games.d20.rolls import own, term
from rules.games.d20.tags import Tag
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks
from rules.games.d20.third.actions import FELLED, verdict
from rules.games.d20.third.attacks import circumstances, is_unskilled, opportunity, threatens
from rules.games.d20.third.turns import AN_ATTACK
from rules.games.pf1.records import Bout, Sheet, total_for

BADLY = 10
BAD_FAILURE = f"failure by {BADLY}"
EMPTY_HANDED = 4


def against_cmd(bout: Bout, words: str, name: str, factors: list[Factor], *tags: str) -> Check:
    """Return a roll against the target's CMD for the manoeuvre `name`."""
    need = rolls.to_reach(own(bout, bout.target, total_for("cmd", name)))
    purpose = ("trying", f"{words} {bout.target.name}")
    return attacks.attack_check(bout, purpose, [need] + factors, *tags)


def _manoeuvre_check(bout: Bout, words: str, name: str, factors: list[Factor]) -> Check:
    """Return the roll for a manoeuvre. It is an attack roll, so what bears on those bears on it."""
    factors = [own(bout, bout.actor, total_for("cmb", name))] + factors
    check = against_cmd(bout, words, name, factors, Tag.ATTACK, Tag.MANOEUVRE, name)
    return _less_the_wound(bout, check) if bout.wound else check


def _less_the_wound(bout: Bout, check: Check) -> Check:
    need = check.as_roll(bout.play).need
    verdict = (
        None
        if need is None or check.keeps
        else lambda face, wound: _grade(face, face - wound - need)
    )
    wound, bout.wound = bout.play.pin_down(bout.wound, check.sides, verdict), 0
    wounded = term(-wound, "Damage from the attack of opportunity")
    return replace(check, factors=list(check.factors) + [wounded])


def succeeds(bout: Bout, words: str, name: str, factors: list[Factor]) -> bool:
    check = _manoeuvre_check(bout, words, name, factors)
    has_won, face = check.made(bout.play)
    need = check.as_roll(bout.play).need
    bout.margin = None if need is None else face - need
    return has_won


def provoking(rolls_it: Callable[[Bout], str], words: str = "") -> Formula[Bout, str]:
    def work(bout: Bout) -> str:
        bout.wound = opportunity(bout, bout.whom) if is_unskilled(bout) else 0
        return FELLED if bout.actor.out else rolls_it(bout)

    first = "the target’s attack of opportunity, whose damage comes off the roll"
    return Formula(f"{first}; then CMB against CMD{words}", work)


def _grade(face: int, margin: int) -> str:
    if face == 20 or (margin >= 0 and face > 1):
        return SUCCESS
    return BAD_FAILURE if margin <= -BADLY else FAILURE


def _may_backfire(bout: Bout) -> str:
    name = attacks.manoeuvre_of(bout)
    is_bare = name == Tag.DISARM and bout.actor.ready()[0].name == UNARMED
    factors = [term(-EMPTY_HANDED * is_bare, "No weapon")] + circumstances(bout)
    check = _manoeuvre_check(bout, name, name, factors)
    return check.graded(bout.play, (1 - BADLY, 0), _grade)[0]


@requirement("{target} can be tripped", "{target} cannot be tripped")
def _has_legs(bout: Bout) -> bool:
    return not cast("Sheet", bout.target.sheet).untrippable


def _has_an_opening(bout: Bout) -> bool:
    return bout.actor.has("greater-trip") and threatens(bout, bout.who)


@effect(
    "{opening}",
    opening=Formula(
        "with Greater Trip, an attack of opportunity",
        lambda bout: "an attack of opportunity" * _has_an_opening(bout),
    ),
)
def _strikes_the_fallen(bout: Bout) -> None:
    if _has_an_opening(bout):
        opportunity(bout.reversed(), bout.who)


def _trips_with_a_weapon(bout: Bout) -> bool:
    return bout.weapon().trip and not bout.weapon().natural


@formula("the fighter falls prone, or drops a weapon that trips")
def _mishap(bout: Bout) -> str:
    return (
        f"{bout.actor.name} {'drops the weapon' if _trips_with_a_weapon(bout) else 'falls prone'}"
    )


@effect("{mishap}", risk="may fall", mishap=_mishap)
def _is_tripped_instead(bout: Bout) -> None:
    if _trips_with_a_weapon(bout):
        drop_weapon(bout.play, bout.who)
    else:
        actor_falls.run(bout)


TRIP: Action[Bout] = Action(
    "trip",
    "Trip",
    (
        Outcome(SUCCESS, target_falls, _strikes_the_fallen, is_goal=True),
        Outcome(FAILURE),
        Outcome(BAD_FAILURE, _is_tripped_instead),
        Outcome(FELLED),
    ),
    provoking(_may_backfire),
    (holds.target_is_standing, _has_legs, at_most_larger()),
    cost=AN_ATTACK,
    details=(attacks.OPENING,),
    aim=FLOORED,
    group=MANOEUVRES,
    notes=(
        "Meeting the CMD is enough. With Greater Trip, others’ attacks are by the GM’s word. [R]",
    ),
    look=actions.TRIPPING,
    tags=(Tag.MANOEUVRE, Tag.TRIP),
)

DISARM: Action[Bout] = Action(
    "disarm",
    "Disarm",
    (
        Outcome(SUCCESS, third.weapon_is_lost, is_goal=True),
        Outcome(FAILURE),
        Outcome(
            BAD_FAILURE, Effect("{actor} drops any weapon", lambda b: drop_weapon(b.play, b.who))
        ),
        Outcome(FELLED),
    ),
    provoking(_may_backfire, f", at −{EMPTY_HANDED} with no weapon"),
    (target_is_armed,),
    cost=AN_ATTACK,
    details=(attacks.OPENING,),
    aim=DISARMED,
    group=MANOEUVRES,
    notes=("With Greater Disarm, the weapon lands 15 feet away.",),
    look=actions.DISARMING,
    tags=(Tag.MANOEUVRE, Tag.DISARM),
)


def _rushes(bout: Bout) -> str:
    return verdict(succeeds(bout, "push", "bull-rush", circumstances(bout, False)))


BULL_RUSH = third.bull_rush(
    provoking(_rushes),
    "With Greater Bull Rush, allies’ attacks of opportunity are by the GM’s word. [R]",
)
