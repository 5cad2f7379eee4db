"""The Athletics actions, and Escape."""

from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    DISARMED,
    FAILURE,
    FLOORED,
    HELD,
    SUCCESS,
    Action,
    Dice,
    Effect,
    End,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    can_be_held,
    capital,
    drop_weapon,
    effect,
    formula,
    requirement,
)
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
from rules.games.pf2.records import ActionContext, Weapon

FALLING = Dice(1, 6)
# These manoeuvres can use whatever already holds the target.
_WITH_THE_HOLD = ("grapple", "reposition")


def _weapons_with(context: ActionContext, trait: str) -> list[Weapon]:
    """Return the actor's free weapons that have a trait, and so can stand in for a hand."""
    return [w for w in context.ready() if trait in w.traits and holds.can_hold_another(context, w)]


def _why_too_large(context: ActionContext) -> str:
    """Return a refusal if the target is over one size larger (two with Titan Wrestler), or ""."""
    return holds.at_most_larger(2 if context.actor.has("titan-wrestler") else 1).why_not(context)


FITS = Requirement(
    "{target} is at most one size larger, or two with Titan Wrestler", _why_too_large
)


def _has_a_free_hand(context: ActionContext) -> bool:
    return holds.can_hold_another(context.between(context.who, 0))


def _is_agile(context: ActionContext, name: str) -> bool:
    """Say whether a manoeuvre is agile. It is if it can use a hand, or an agile weapon."""
    hold = context.position.hold(context.who, context.whom) if name in _WITH_THE_HOLD else None
    in_use = [w for w in context.ready() if hold and w.name == hold.weapon]
    has_a_hand = _has_a_free_hand(context) or (hold is not None and not hold.weapon)
    return has_a_hand or any([weapon.agile for weapon in _weapons_with(context, name) + in_use])


def _has_a_hand(name: str, keeps_hold: bool) -> Requirement[ActionContext]:
    """Return the requirement of a free hand, or of a weapon with the manoeuvre's trait.

    With `keeps_hold`, it is enough that the actor already holds the target.
    """

    def has_one(context: ActionContext) -> object:
        has_them = keeps_hold and context.position.hold(context.who, context.whom)
        return has_them or _weapons_with(context, name) or _has_a_free_hand(context)

    holding = ", or holds {target}" if keeps_hold else ""
    words = f"{{actor}} has a free hand or a weapon with the trait{holding}"
    return requirement(words, "{actor} has no free hand")(has_one)


def _roll(name: str, against: str) -> Formula[ActionContext, str]:
    """Return the formula that rolls a manoeuvre against the target's DC for the save `against`."""

    def work(context: ActionContext) -> str:
        is_free = context.has_tag(Tag.FOLLOW_UP, Tag.ATTACK, Tag.OUT_OF_TURN)
        factors = [] if is_free else [checks.attack_penalty(context, _is_agile(context, name))]
        return checks.athletics(
            context, f"{name} {context.target.name}", against, factors, Tag.MANOEUVRE, name
        )

    return Formula(f"Athletics against the target’s {capital(against)} DC", work)


def _manoeuvre(
    name: str,
    against: str,
    presentation: Presentation,
    *outcomes: Outcome[ActionContext],
    needs: tuple[Requirement[ActionContext], ...] = (),
    **more: Any,
) -> Action[ActionContext]:
    """Return an Athletics action that is rolled against the target's DC for the save `against`."""
    action = Action(
        name,
        capital(name),
        outcomes,
        _roll(name, against),
        (FITS, _has_a_hand(name, name in _WITH_THE_HOLD)) + needs,
        cost=AN_ATTACK,
        details=(ASSURANCE,),
        group=MANOEUVRES,
        presentation=presentation,
        tags=(Tag.MANOEUVRE,),
    )
    return replace(action, **more)


# Grapple


def holding(kind: str) -> Effect[ActionContext]:
    """Return the effect that gives the actor a hold of this kind, through their next turn."""

    def apply(context: ActionContext) -> None:
        if not can_be_held(context):
            rolls.tell(context, f"{context.target.name} cannot be held")
            return
        old, means = (
            context.position.hold(context.who, context.whom),
            _weapons_with(context, "grapple"),
        )
        weapon = context.declared.weapon or (old.weapon if old else means[0].name if means else "")
        holds.take(context, kind, until_next_turn_ends(context), weapon=weapon)

    state = "grabbed" if kind == GRAPPLED else kind
    return Effect(f"{{target}} is {state} through {{actor}}’s next turn", apply)


@effect("{actor}’s hold ends")
def _loses_hold(context: ActionContext) -> None:
    context.runner.end_hold(context.who, context.whom, "breaks-free")


COUNTER = choosing(
    "reaction",
    "On a critical failure, {target} will",
    (("", "Knock down"), ("grab", "Grab back"), (DECLINED, "Nothing")),
    is_theirs=True,
)


@formula("the target may knock the fighter prone, or grab them")
def _counter_words(context: ActionContext) -> str:
    words = {"": "{0} falls prone", "grab": "{1} grabs {0}"}
    return words.get(context.declared.reaction, "{1} chooses").format(
        context.actor.name, context.target.name
    )


@effect("{counter}", risk="may fall", counter=_counter_words)
def _is_countered(context: ActionContext) -> None:
    chosen = COUNTER.chosen(context)
    if chosen == "grab":
        holding(GRAPPLED).apply(context.reversed())
    elif not chosen:
        actor_falls.run(context)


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
        Effect(f"{{target}} takes {FALLING} damage", lambda context: rolls.hurt(context, FALLING)),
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
def _is_moved_instead(context: ActionContext) -> None:
    if rolls.reacts(context, context.whom, f"move {context.actor.name}"):
        _MOVED.apply(context.reversed())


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
def _disarms(context: ActionContext) -> None:
    WEAK_GRIP.lift(context.runner, context.whom)
    drop_weapon(context.runner, context.whom)


@effect("{target}’s grip on the {weapon} is weakened, until they change it")
def _weakens(context: ActionContext) -> None:
    WEAK_GRIP.put(context.runner, context.whom)


@effect("{actor} is off-guard until their next turn", risk="may be off-guard")
def _becomes_off_guard(context: ActionContext) -> None:
    OFF_GUARD.put(
        context.runner,
        context.who,
        context.who,
        end=context.position.next_turn_of(context.who, "start"),
    )


DISARM = _manoeuvre(
    "disarm",
    "reflex",
    actions.DISARMING,
    Outcome(CRITICAL, _disarms, is_goal=True),
    Outcome(SUCCESS, _weakens),
    Outcome(FAILURE),
    Outcome(FUMBLE, _becomes_off_guard),
    needs=(target_is_armed,),
    aim=DISARMED,
)

# Escape


@formula(
    "the best of the unarmed attack modifier, Athletics and Acrobatics, against the holder’s "
    "Athletics DC"
)
def _roll_escape(context: ActionContext) -> str:
    skill = "athletics"
    if not checks.assured(context):
        skill = "unarmed" if rolls.is_higher(context, context.actor, "unarmed", skill) else skill
        worse_by = checks.penalty_size(context, False) - checks.penalty_size(context, True)
        if rolls.is_higher(context, context.actor, "acrobatics", skill, worse_by):
            skill = "acrobatics"
    factors = [checks.attack_penalty(context, skill != "acrobatics")]
    return checks.athletics(context, "escape", "athletics", factors, Tag.ESCAPE, skill=skill)


@effect("{actor} cannot try again this turn")
def _is_stuck(context: ActionContext) -> None:
    STUCK.put(context.runner, context.who, end=End("end", context.who, context.position.round))


@effect()
def _opens_the_jaws(context: ActionContext) -> None:
    """Free anyone held in the swallower's mouth, when a swallowed victim escapes through it."""
    way_out = cast("Hold", context.broken)
    for hold in context.position.holds_by(context.whom) if way_out.kind == SWALLOWED else ():
        if hold.weapon == way_out.weapon and hold.kind != SWALLOWED:
            context.runner.end_hold(hold.holder, hold.victim, "breaks-free")


_STEPS_AWAY: Effect[ActionContext] = Effect(
    "may Stride 5 feet",
    lambda context: rolls.tell(context, f"{context.actor.name} may Stride 5 feet"),
)
ESCAPE: Action[ActionContext] = actions.escaping(
    _roll_escape,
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
