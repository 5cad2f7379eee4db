"""PF1's roll for a manoeuvre, and the Trip, Disarm and Bull rush actions."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.engine import (
    DISARMED,
    FAILURE,
    FLOORED,
    SUCCESS,
    Action,
    Check,
    Effect,
    Factor,
    Formula,
    Outcome,
    drop_weapon,
    effect,
    formula,
    requirement,
)
from rules.games.common.actions import target_is_armed
from rules.games.d20 import actions, holds, rolls, sizes
from rules.games.d20.actions import MANOEUVRES, verdict
from rules.games.d20.conditions import has_a_body
from rules.games.d20.holds import actor_falls, grapplers, target_falls
from rules.games.d20.records import Fighter
from rules.games.d20.rolls import sheet_factor, size_change, term
from rules.games.d20.tags import IS_HELPLESS, SLIPS_FREE, Tag
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks
from rules.games.d20.third.actions import FELLED
from rules.games.d20.third.attacks import circumstances, is_unskilled, opportunity, threatens
from rules.games.d20.third.conditions import dexterity_change
from rules.games.d20.third.records import size_to_hit
from rules.games.d20.third.turns import AN_ATTACK
from rules.games.pf1.records import ActionContext, Sheet, total_for

BADLY = 10
BAD_FAILURE = f"failure by {BADLY}"
EMPTY_HANDED = 4


def cmb(context: ActionContext, fighter: Fighter, name: str = "cmb") -> list[Factor]:
    """Return the factors of a fighter's CMB, as the field `name` has it, at their present size.

    The CMB of one who is Tiny follows changes to Dexterity, and not to Strength. An unknown size
    is asked about only while that makes a difference.
    """
    factors = [sheet_factor(context, fighter, name)]
    clumsier = dexterity_change(context.position, fighter)
    stronger = context.strength_change(fighter.id)
    if clumsier != stronger and sizes.fits(context, fighter, "tiny"):
        why = f"{fighter.name} is Tiny or smaller. At that size,"
        factors.append(term(clumsier, f"{why} CMB uses Dexterity, which has a penalty now"))
        factors.append(term(-stronger, f"{why} a change of Strength does not count in CMB"))
    return factors + rolls.negated(size_change(context, fighter, size_to_hit))


def against_cmd(
    context: ActionContext, words: str, name: str, factors: list[Factor], *tags: str
) -> Check:
    """Return a roll against the target's CMD for the manoeuvre `name`."""
    need = rolls.to_reach(sheet_factor(context, context.target, total_for("cmd", name)))
    purpose = ("trying", f"{words} {context.target.name}")
    # A larger foe is harder to move.
    grown = rolls.on_the_dc(rolls.negated(size_change(context, context.target, size_to_hit)))
    return attacks.attack_check(context, purpose, [need] + factors + grown, Tag.AGAINST_CMD, *tags)


def _manoeuvre_check(context: ActionContext, words: str, name: str, factors: list[Factor]) -> Check:
    """Return the roll for a manoeuvre. It is an attack roll, so modifiers to those apply."""
    factors = cmb(context, context.actor, total_for("cmb", name)) + factors
    is_new_hold = name == Tag.GRAPPLE and not context.position.hold(context.who, context.whom)
    tags = (Tag.ATTACK, Tag.MANOEUVRE, name) + (Tag.NEW_HOLD,) * is_new_hold
    check = against_cmd(context, words, name, factors, *tags)
    return _less_the_wound(context, check) if context.wound else check


def _less_the_wound(context: ActionContext, check: Check) -> Check:
    """Return a check with the damage from the attack of opportunity taken off it, once only."""
    need = check.as_roll(context.runner).need
    grading = (
        None
        if need is None or check.keeps
        else lambda face, wound: _grade(face, face - wound - need)
    )
    wound, context.wound = context.wound, 0
    wound = (
        wound if context.is_wound_exact else context.runner.pin_down(wound, check.sides, grading)
    )
    wounded = term(-wound, "Damage from the attack of opportunity")
    return replace(check, factors=list(check.factors) + [wounded])


def foregone(context: ActionContext, name: str) -> bool | None:
    """Return whether the manoeuvre `name` succeeds, if that needs no roll, or else None.

    Any check to grapple one who has Freedom of Movement fails, and any on the helpless succeeds.
    """
    if name == Tag.GRAPPLE and context.has_rule(context.whom, SLIPS_FREE):
        return False
    return context.has_rule(context.whom, IS_HELPLESS) or None


def succeeds(context: ActionContext, words: str, name: str, factors: list[Factor]) -> bool:
    """Roll the manoeuvre `name`, and say whether it succeeds. This also sets `context.margin`."""
    is_certain = foregone(context, name)
    if is_certain is not None:
        return is_certain
    check = _manoeuvre_check(context, words, name, factors)
    has_won, face = check.made(context.runner)
    need = check.as_roll(context.runner).need
    context.margin = None if need is None else face - need
    return has_won and attacks.finds_the_target(context)


def provoking(
    rolls_it: Callable[[ActionContext], str], words: str = ""
) -> Formula[ActionContext, str]:
    """Return a formula in which any attack of opportunity comes first, and then `rolls_it`."""

    def work(context: ActionContext) -> str:
        if is_unskilled(context):
            context.is_wound_exact = attacks.needs_exact_damage(context)
            context.wound = opportunity(context, context.whom, context.is_wound_exact)
        is_held = context.has_tag(Tag.GRAPPLE) and context.whom in grapplers(
            context.position, context.who
        )
        return FELLED if is_held or attacks.is_stopped(context) else rolls_it(context)

    first = "the target’s attack of opportunity, whose damage comes off the roll"
    return Formula(f"{first}; then CMB against CMD{words}", work)


def _grade(face: int, margin: int) -> str:
    """Return the name of the outcome of a roll that shows `face` and beats the CMD by `margin`."""
    if face == 20 or (margin >= 0 and face > 1):
        return SUCCESS
    return BAD_FAILURE if margin <= -BADLY else FAILURE


def _roll_trip_or_disarm(context: ActionContext) -> str:
    """Roll a trip or a disarm, which can fail badly, and return the outcome's name."""
    name = attacks.manoeuvre_of(context)
    if foregone(context, name):
        return SUCCESS
    is_bare = name == Tag.DISARM and context.usable_weapon().is_unarmed()
    factors = [term(-EMPTY_HANDED * is_bare, "No weapon")] + circumstances(context)
    check = _manoeuvre_check(context, name, name, factors)
    grade = check.graded(context.runner, (1 - BADLY, 0), _grade)[0]
    return verdict(attacks.finds_the_target(context)) if grade == SUCCESS else grade


@requirement("{target} can be tripped", "{target} cannot be tripped")
def _can_be_tripped(context: ActionContext) -> bool:
    return not cast("Sheet", context.target.sheet).untrippable


def _has_an_opening(context: ActionContext) -> bool:
    """Say whether Greater Trip gives the actor an attack of opportunity on the fallen target."""
    return context.actor.has("greater-trip") and threatens(context, context.who)


@effect(
    "{opening}",
    opening=Formula(
        "a fighter who has Greater Trip gets an attack of opportunity on them",
        lambda context: "an attack of opportunity" * _has_an_opening(context),
    ),
)
def _strikes_the_fallen(context: ActionContext) -> None:
    if _has_an_opening(context):
        opportunity(context.reversed(), context.who)


def trips_on_a_hit(context: ActionContext) -> bool:
    """Try the trip that follows a hit, with any Greater Trip, and say whether it succeeds."""
    has_won = succeeds(context, "trip", "trip", [])
    if has_won:
        TRIP.outcome(SUCCESS).bring_about(context)
    return has_won


def _trips_with_a_weapon(context: ActionContext) -> bool:
    """Say whether the actor uses a trip weapon that is not a natural one."""
    return context.usable_weapon().trip and not context.usable_weapon().natural


@formula("the fighter falls prone, or drops a weapon that trips")
def _mishap_words(context: ActionContext) -> str:
    return context.actor.name + (
        " drops the weapon or falls prone" if _trips_with_a_weapon(context) else " falls prone"
    )


@effect("{mishap}", risk="you may fall", mishap=_mishap_words)
def _is_tripped_instead(context: ActionContext) -> None:
    if not (_trips_with_a_weapon(context) and third.drops_it_to_stay_up(context)):
        actor_falls.run(context)


TRIP: Action[ActionContext] = Action(
    "trip",
    "Trip",
    (
        Outcome(SUCCESS, target_falls, _strikes_the_fallen, is_goal=True),
        Outcome(FAILURE),
        Outcome(BAD_FAILURE, _is_tripped_instead),
        Outcome(FELLED),
    ),
    provoking(_roll_trip_or_disarm),
    (holds.target_is_standing, _can_be_tripped, sizes.at_most_larger(), has_a_body),
    cost=AN_ATTACK,
    details=(attacks.OPENING,),
    aim=FLOORED,
    group=MANOEUVRES,
    notes=(
        "Meeting the CMD is enough. With Greater Trip, the fall lets others attack too, and the GM "
        "plays those attacks. [R]",
    ),
    presentation=actions.TRIPPING,
    tags=(Tag.MANOEUVRE, Tag.TRIP),
)

DISARM: Action[ActionContext] = Action(
    "disarm",
    "Disarm",
    (
        Outcome(SUCCESS, third.weapon_is_lost, is_goal=True),
        Outcome(FAILURE),
        Outcome(
            BAD_FAILURE,
            Effect(
                "{actor} drops any weapon", lambda context: drop_weapon(context.runner, context.who)
            ),
        ),
        Outcome(FELLED),
    ),
    provoking(_roll_trip_or_disarm, f", at −{EMPTY_HANDED} with no weapon"),
    (target_is_armed, has_a_body),
    cost=AN_ATTACK,
    details=(attacks.OPENING,),
    aim=DISARMED,
    group=MANOEUVRES,
    notes=("With Greater Disarm, the weapon lands 15 feet away.",),
    presentation=actions.DISARMING,
    tags=(Tag.MANOEUVRE, Tag.DISARM),
)


def _roll_bull_rush(context: ActionContext) -> str:
    """Roll the check to push the target back, and return the name of its outcome."""
    return verdict(succeeds(context, "push", "bull-rush", circumstances(context, False)))


BULL_RUSH = third.bull_rush(
    provoking(_roll_bull_rush),
    "With Greater Bull Rush, the GM plays any attacks of opportunity that allies get. [R]",
)
