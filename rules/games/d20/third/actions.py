"""The actions that the two games have alike, and the parts of those that differ."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine.definitions.actions import (
    FAILURE,
    HIT,
    MISS,
    SUCCESS,
    Action,
    Cost,
    Effect,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.targeting import NO_ONE
from rules.engine.running.checks import Factor
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import Formula, formula, told
from rules.engine.state.position import NOBODY
from rules.engine.values.text import capital
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.rolls import tell
from rules.games.d20.tags import Tag
from rules.games.d20.targets import AN_ALLY, WITH_A_WEAPON
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.conditions import AIDED
from rules.games.d20.third.records import SPELL_LEVEL, Bout
from rules.games.d20.third.turns import MOVE, STANDARD

FEET = 5
AID_BONUS, AID_AC = 2, 10
FELLED = "being felled first"
TERMS = (
    (
        "attack of opportunity",
        "An attack of opportunity is a free attack, by one who is armed.",
    ),
    (
        "nonlethal",
        "Nonlethal damage that equals a fighter’s hit points leaves them staggered, with one "
        "action a turn. Any more fells them.",
    ),
)


def verdict(has_won: bool) -> str:
    return SUCCESS if has_won else FAILURE


def or_nothing(*effects: Effect[Any]) -> tuple[Outcome[Any], ...]:
    return Outcome(SUCCESS, *effects, is_goal=True), Outcome(FAILURE)


def _told(words: str) -> Effect[Bout]:
    """It changes nothing that is kept, so it must log itself."""
    return Effect(words, lambda bout: tell(bout, capital(told(words, bout))))


MOVES = _told("the grapple moves up to half {actor}’s speed")
A_MISS: Outcome[Bout] = Outcome(MISS, Effect("", lambda bout: bout.play.note("miss")))

# Disarming and the bull rush


@formula("the weapon falls, or an empty hand takes it")
def _where_it_goes(bout: Bout) -> str:
    name = bout.target.weapon
    return f"{bout.actor.name} takes the {name}" if bout.takes_weapon() else f"the {name} falls"


@effect("{where}", where=_where_it_goes)
def weapon_is_lost(bout: Bout) -> None:
    if bout.takes_weapon():
        bout.play.change(bout.who, weapon=bout.target.weapon)
        bout.play.change(bout.whom, weapon=None)
    else:
        drop_weapon(bout.play, bout.whom)


@effect(f"{{target}} is pushed {FEET} feet or more")
def _is_driven_back(bout: Bout) -> None:
    feet = FEET + max(0, bout.margin or 0) // FEET * FEET
    distance = f"up to {feet} feet" if feet > FEET else f"{feet} feet"
    holds.push(bout, f"{distance} or more" if bout.margin is None else distance)


def bull_rush(resolve: Formula[Any, str], *notes: str) -> Action[Any]:
    further = f"It pushes {FEET} feet further for each {FEET} it wins by, if the fighter follows."
    return Action(
        "bull-rush",
        "Bull rush",
        or_nothing(_is_driven_back) + (Outcome(FELLED),),
        resolve,
        (holds.at_most_larger(),),
        cost=STANDARD,
        details=(attacks.OPENING,),
        group=actions.MANOEUVRES,
        notes=(further,) + notes,
        look=actions.PUSHING,
        tags=(Tag.MANOEUVRE, Tag.BULL_RUSH),
    )


# Attack


def _swing_provokes(bout: Bout) -> bool:
    return not bout.has_tag(Tag.OUT_OF_TURN) and not attacks.is_armed(bout)


@formula("an attack roll. A bare-handed one provokes first, without Improved Unarmed Strike")
def _swings(bout: Bout) -> str:
    if attacks.is_felled_first(bout, _swing_provokes(bout)):
        return FELLED
    return HIT if attacks.strikes(bout) else MISS


def attacking(cost: Cost, fits: Requirement[Any], then: Effect[Bout], note: str) -> Action[Any]:
    return Action(
        "attack",
        "Attack",
        (Outcome(HIT, attacks.wounds, then, is_goal=True), A_MISS, Outcome(FELLED)),
        _swings,
        (fits, beasts.may_rake),
        WITH_A_WEAPON,
        cost,
        details=(
            attacks.choice_of_harm(attacks.is_armed),
            beasts.BY_LIMB,
            attacks.opening(_swing_provokes),
        ),
        group=actions.STRIKES,
        notes=(
            "A natural 20 hits and a natural 1 misses. A hit within the weapon’s threat range is "
            "critical if a second roll hits too, and extra dice are not multiplied.",
            "A weapon is lethal, and a bare hand nonlethal. The other kind of damage is at "
            f"−{attacks.OTHER_HARM_PENALTY}, but Improved Unarmed Strike deals either.",
            f"{note} From the next round on, that weapon deals its damage with each grapple check "
            "that its owner wins.",
        ),
        look=actions.ATTACKING,
        tags=(Tag.ATTACK,),
    )


# Casting in a grapple


@requirement("{actor} is grappling", "Outside a grapple, a spell is Something else", hides=True)
def _is_grappling(bout: Bout) -> object:
    return holds.grapplers(bout.at, bout.who)


def casting(
    base: int, words: str, against: Callable[[Any], list[Factor]], note: str
) -> Action[Any]:
    """`against` is whatever else makes it harder."""

    def concentrates(bout: Bout) -> str:
        need = rolls.term(base + bout.given(SPELL_LEVEL), f"{base} + the spell’s level")
        own = [rolls.own(bout, bout.actor, "concentration"), rolls.thumb(bout)]
        factors = [rolls.to_reach(need)] + rolls.easing(against(bout)) + own
        check = rolls.d20(bout, ("trying", "keep the spell"), factors, Tag.CHECK)
        return verdict(check.made(bout.play)[0])

    return Action(
        "cast",
        "Cast a spell",
        (
            Outcome(SUCCESS, _told("the spell is cast"), is_goal=True),
            Outcome(FAILURE, _told("the spell is lost")),
        ),
        Formula(f"Concentration against {base} + the spell’s level{words}", concentrates),
        (_is_grappling,),
        NO_ONE,
        STANDARD,
        notes=(f"{note} What it does is for the GM to rule.",),
        look=actions.CASTING,
        tags=(Tag.CAST,),
    )


# Aiding, standing up and picking up


@formula(f"an attack roll against armor class {AID_AC}")
def _distracts(bout: Bout) -> str:
    need = rolls.to_reach(rolls.term(AID_AC, "To aid another"))
    factors = [need] + attacks.attack_factors(bout, bout.weapon(), False)
    check = rolls.d20(
        bout.between(bout.who, NOBODY), ("trying", f"aid {bout.target.name}"), factors, Tag.ATTACK
    )
    return verdict(replace(check, naturals=True).made(bout.play)[0])


def _engaged(bout: Bout) -> list[int]:
    at, me = bout.at, bout.actor
    near = [f for f in at.standing() if f.last_target == me.id or f.id == at.default_target(me.id)]
    return [f.id for f in near if f.side != me.side and attacks.threatens(bout, f.id)]


@effect("it provokes attacks of opportunity")
def _provokes(bout: Bout) -> None:
    for who in _engaged(bout):
        if not bout.actor.out:
            attacks.opportunity(bout, who)


def other_moves() -> tuple[Action[Any], ...]:
    aid = Action(
        "aid",
        "Aid",
        or_nothing(actions.aids(AIDED, AID_BONUS, f"+{AID_BONUS} on their next roll")),
        _distracts,
        (),
        AN_ALLY,
        STANDARD,
        notes=(
            "It goes to the ally’s next attack or check, of any kind. For armor class, use a "
            "modifier. [R]",
        ),
        look=actions.HELPING,
        tags=(Tag.AID,),
    )
    provoking: dict[str, Any] = {
        "first": (_provokes,),
        "details": (actions.reaction("Foes take their attacks of opportunity", _engaged),),
        "notes": (
            "They come from the fighter’s own target, and from foes who last acted against them. "
            "Such an attack only wounds, and does not grab or trip. [R]",
        ),
    }
    return (
        aid,
        actions.standing(MOVE, **provoking),
        actions.picking_up(MOVE, **provoking),
    )
