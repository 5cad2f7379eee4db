"""The Athletics actions, and Escape."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from rules.engine.definitions.actions import (
    FAILURE,
    SUCCESS,
    Action,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import DISARMED, FLOORED, HELD
from rules.engine.definitions.modifying import can_be_held
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import Formula, formula
from rules.engine.state.position import End
from rules.engine.values.dice import Dice
from rules.engine.values.text import capital
from rules.games.common.actions import target_is_armed, victim_is_free
from rules.games.d20 import actions, holds, rolls
from rules.games.d20.actions import GRAPPLES, MANOEUVRES, choosing
from rules.games.d20.holds import actor_falls, pushed, target_falls, until_next_turn_ends
from rules.games.d20.records import GRAPPLED, RESTRAINED, SWALLOWED, Hold
from rules.games.d20.rolls import DECLINED
from rules.games.d20.tags import Tag
from rules.games.pf2 import checks
from rules.games.pf2.checks import AN_ATTACK, ASSURANCE, CRITICAL, FUMBLE
from rules.games.pf2.conditions import OFF_GUARD, STUCK, WEAK_GRIP
from rules.games.pf2.records import Bout, Weapon

FALLING = Dice(1, 6)
_WITH_THE_HOLD = ("grapple", "reposition")  # these can use whatever already holds the target


def _means(bout: Bout, trait: str) -> list[Weapon]:
    """The weapons that can stand in for a hand."""
    return [w for w in bout.ready() if trait in w.traits and holds.can_hold_another(bout, w)]


def _why_too_large(bout: Bout) -> str:
    return holds.at_most_larger(2 if bout.actor.has("titan-wrestler") else 1).why_not(bout)


FITS = Requirement(
    "{target} is at most one size larger, or two with Titan Wrestler", _why_too_large
)


def _has_a_free_hand(bout: Bout) -> bool:
    return holds.can_hold_another(bout.between(bout.who, 0))


def _is_agile(bout: Bout, name: str) -> bool:
    """A hand is agile, and a weapon that stands in for one is as its traits say."""
    hold = bout.at.hold(bout.who, bout.whom) if name in _WITH_THE_HOLD else None
    in_use = [w for w in bout.ready() if hold and w.name == hold.weapon]
    has_a_hand = _has_a_free_hand(bout) or (hold is not None and not hold.weapon)
    return has_a_hand or any([weapon.agile for weapon in _means(bout, name) + in_use])


def _has_a_hand(name: str, keeps_hold: bool) -> Requirement[Bout]:
    def has_one(bout: Bout) -> object:
        has_them = keeps_hold and bout.at.hold(bout.who, bout.whom)
        return has_them or _means(bout, name) or _has_a_free_hand(bout)

    holding = ", or holds {target}" if keeps_hold else ""
    words = f"{{actor}} has a free hand or a weapon with the trait{holding}"
    return requirement(words, "{actor} has no free hand")(has_one)


def _roll(name: str, against: str) -> Formula[Bout, str]:
    def work(bout: Bout) -> str:
        is_free = bout.has_tag(Tag.FOLLOW_UP, Tag.ATTACK, Tag.OUT_OF_TURN)
        factors = [] if is_free else [checks.attack_penalty(bout, _is_agile(bout, name))]
        return checks.athletics(
            bout, f"{name} {bout.target.name}", against, factors, Tag.MANOEUVRE, name
        )

    return Formula(f"Athletics against the target’s {capital(against)} DC", work)


def _manoeuvre(
    name: str,
    against: str,
    look: Look,
    *outcomes: Outcome[Bout],
    needs: tuple[Requirement[Bout], ...] = (),
    **more: Any,
) -> Action[Bout]:
    requires = (FITS, _has_a_hand(name, name in _WITH_THE_HOLD)) + needs
    action = Action(
        name,
        capital(name),
        outcomes,
        _roll(name, against),
        requires,
        cost=AN_ATTACK,
        tags=(Tag.MANOEUVRE,),
    )
    return replace(replace(action, details=(ASSURANCE,), group=MANOEUVRES), look=look, **more)


# Grapple


def holding(kind: str) -> Effect[Bout]:
    def apply(bout: Bout) -> None:
        if not can_be_held(bout):
            rolls.tell(bout, f"{bout.target.name} cannot be held")
            return
        old, means = bout.at.hold(bout.who, bout.whom), _means(bout, "grapple")
        weapon = bout.declared.weapon or (old.weapon if old else means[0].name if means else "")
        holds.take(bout, kind, until_next_turn_ends(bout), weapon=weapon)

    state = "grabbed" if kind == GRAPPLED else kind
    return Effect(f"{{target}} is {state} through {{actor}}’s next turn", apply)


@effect("{actor}’s hold ends")
def _loses_hold(bout: Bout) -> None:
    bout.play.end_hold(bout.who, bout.whom, "breaks-free")


COUNTER = choosing(
    "reaction",
    "On a critical failure, {target} will",
    (("", "Knock down"), ("grab", "Grab back"), (DECLINED, "Nothing")),
    is_theirs=True,
)


@formula("the target may knock the fighter prone, or grab them")
def _counter_words(bout: Bout) -> str:
    words = {"": "{0} falls prone", "grab": "{1} grabs {0}"}
    return words.get(bout.declared.reaction, "{1} chooses").format(
        bout.actor.name, bout.target.name
    )


@effect("{counter}", risk="may fall", counter=_counter_words)
def _is_countered(bout: Bout) -> None:
    chosen = COUNTER.chosen(bout)
    if chosen == "grab":
        holding(GRAPPLED).apply(bout.reversed())
    elif not chosen:
        actor_falls.run(bout)


GRAPPLE = _manoeuvre(
    "grapple",
    "fortitude",
    actions.GRAPPLING,
    Outcome(CRITICAL, holding(RESTRAINED), is_goal=True),
    Outcome(SUCCESS, holding(GRAPPLED), is_goal=True),
    Outcome(FAILURE, _loses_hold),
    Outcome(FUMBLE, _loses_hold, _is_countered),
    details=(ASSURANCE, COUNTER),
    aim=HELD,
    tags=(Tag.MANOEUVRE, Tag.HOLD, Tag.KEEPS_HOLD),
    group=GRAPPLES,
    is_urgent=holds.has_one_due,
    notes=("A new result replaces the last. Standing up ends no hold. [R]",),
)

TRIP = _manoeuvre(
    "trip",
    "reflex",
    actions.TRIPPING,
    Outcome(
        CRITICAL,
        target_falls,
        Effect(f"{{target}} takes {FALLING} damage", lambda b: rolls.hurt(b, FALLING)),
        is_goal=True,
    ),
    Outcome(SUCCESS, target_falls, is_goal=True),
    Outcome(FAILURE),
    Outcome(FUMBLE, actor_falls),
    aim=FLOORED,
)

SHOVE = _manoeuvre(
    "shove",
    "fortitude",
    actions.PUSHING,
    Outcome(CRITICAL, pushed("up to 10 feet"), is_goal=True),
    Outcome(SUCCESS, pushed("5 feet"), is_goal=True),
    Outcome(FAILURE),
    Outcome(FUMBLE, actor_falls),
    notes=("A target whom another holds is moved with no further check. [R]",),
)


_MOVED = pushed("up to 5 feet", keeps_own=True)


@effect("{target} may move {actor} up to 5 feet")
def _is_moved_instead(bout: Bout) -> None:
    if rolls.reacts(bout, bout.whom, f"move {bout.actor.name}"):
        _MOVED.apply(bout.reversed())


REPOSITION = _manoeuvre(
    "reposition",
    "fortitude",
    actions.DRAGGING,
    Outcome(CRITICAL, pushed("up to 10 feet", keeps_own=True), is_goal=True),
    Outcome(SUCCESS, _MOVED, is_goal=True),
    Outcome(FAILURE),
    Outcome(FUMBLE, _is_moved_instead),
    details=(ASSURANCE, actions.reaction("On a critical failure, {target} moves {actor}", bool)),
    notes=("It ends the target’s holds with anyone else. [R]",),
)


@effect("the {weapon} falls")
def _disarms(bout: Bout) -> None:
    WEAK_GRIP.lift(bout.play, bout.whom)
    drop_weapon(bout.play, bout.whom)


@effect("{target}’s grip on the {weapon} is weakened, until they change it")
def _weakens(bout: Bout) -> None:
    WEAK_GRIP.put(bout.play, bout.whom)


@effect("{actor} is off-guard until their next turn", risk="may be off-guard")
def _overreaches(bout: Bout) -> None:
    OFF_GUARD.put(bout.play, bout.who, bout.who, end=bout.at.next_turn_of(bout.who, "start"))


DISARM = _manoeuvre(
    "disarm",
    "reflex",
    actions.DISARMING,
    Outcome(CRITICAL, _disarms, is_goal=True),
    Outcome(SUCCESS, _weakens),
    Outcome(FAILURE),
    Outcome(FUMBLE, _overreaches),
    needs=(target_is_armed,),
    aim=DISARMED,
)

# Escape


@formula(
    "the best of the unarmed attack modifier, Athletics and Acrobatics, against the holder’s "
    "Athletics DC"
)
def _struggles(bout: Bout) -> str:
    skill = "athletics"
    if not checks.assured(bout):
        skill = "unarmed" if rolls.is_higher(bout, bout.actor, "unarmed", skill) else skill
        worse_by = checks.penalty_size(bout, False) - checks.penalty_size(bout, True)
        if rolls.is_higher(bout, bout.actor, "acrobatics", skill, worse_by):
            skill = "acrobatics"
    factors = [checks.attack_penalty(bout, skill != "acrobatics")]
    return checks.athletics(bout, "escape", "athletics", factors, Tag.ESCAPE, skill=skill)


@effect("{actor} cannot try again this turn")
def _is_stuck(bout: Bout) -> None:
    STUCK.put(bout.play, bout.who, end=End("end", bout.who, bout.at.round))


@effect()
def _opens_the_jaws(bout: Bout) -> None:
    """One who was swallowed leaves by the mouth, and so does whoever is held in it."""
    way_out = cast("Hold", bout.broken)
    for hold in bout.at.holds_by(bout.whom) if way_out.kind == SWALLOWED else ():
        if hold.weapon == way_out.weapon and hold.kind != SWALLOWED:
            bout.play.end_hold(hold.holder, hold.victim, "breaks-free")


_STEPS_AWAY: Effect[Bout] = Effect(
    "may Stride 5 feet", lambda b: rolls.tell(b, f"{b.actor.name} may Stride 5 feet")
)
ESCAPE: Action[Bout] = actions.escaping(
    _struggles,
    (
        Outcome(CRITICAL, victim_is_free, _STEPS_AWAY, _opens_the_jaws, is_goal=True),
        Outcome(SUCCESS, victim_is_free, _opens_the_jaws, is_goal=True),
        Outcome(FAILURE),
        Outcome(FUMBLE, _is_stuck),
    ),
    AN_ATTACK,
    details=(ASSURANCE,),
    group=GRAPPLES,
    notes=(
        "Its multiple attack penalty is the agile one, except with Acrobatics. On paper, a "
        "critical failure lasts to the round’s end. [R]",
    ),
)
