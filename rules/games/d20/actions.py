"""The actions that all four games have. Each game gives their costs and requirements."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.engine import (
    DONE,
    FAILURE,
    FREE,
    FREED,
    MISS,
    NO_ONE,
    SUCCESS,
    THE_TURN,
    Action,
    Alternative,
    AnyContext,
    Condition,
    Cost,
    Detail,
    Effect,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    TargetChoice,
    Targeting,
    drop_weapon,
    effect,
    field_of,
    requirement,
    why_banned,
)
from rules.errors import quoted
from rules.games.common import actions as common
from rules.games.d20.records import ActionContext, Declaration
from rules.games.d20.rolls import DECLINED, tell
from rules.games.d20.tags import Tag
from rules.games.d20.targets import FROM_A_HOLDER
from rules.games.d20.turns import END_TURN as _END_TURN

B = TypeVar("B", bound=ActionContext)

GRAPPLES, MANOEUVRES, STRIKES = "Grappling", "Manoeuvres", "Strikes"
SPECIAL_MOVES = "Special moves"

ATTACKING = Presentation("crossed-swords", "Hit!", "strike", "punch", "bite", says="I attack it")
GRAPPLING = Presentation(
    "grab", "Got hold!", "grab", "wrestle", "seize", "hold", "pin", says="I grapple it"
)
PINNING = Presentation("imprisoned", "Pinned!", "hold down", "restrain", says="I pin it")
SQUEEZING = Presentation(
    "arm-sling", "Crushed!", "squeeze", "crush", "choke", says="I hurt it in the grapple"
)
TRIPPING = Presentation(
    "foot-trip",
    "Down!",
    "tackle",
    "knock down",
    "sweep",
    "takedown",
    "trip",
    "prone",
    says="I knock it down",
)
PUSHING = Presentation("push", "Pushed!", "push", "barge", "shove", says="I push it away")
DRAGGING = Presentation("pull", "Moved!", "drag", "carry", "pull", says="I move it")
DISARMING = Presentation(
    "drop-weapon", "Disarmed!", "snatch", "take their weapon", says="I disarm it"
)
ESCAPING = Presentation(
    "breaking-chain", "Free!", "break free", "I am held", "wriggle out", says="I try to break free"
)
SWALLOWING = Presentation("croc-jaws", "Swallowed!", "eat", "gulp", says="I swallow it")
HELPING = Presentation("open-palm", "Helped!", "help", "assist")
CASTING = Presentation("light-bulb", "Spell cast!", "spell", "concentrate", says="I cast a spell")

WEAPON_DICE: Formula[ActionContext, object] = Formula("the weapon’s", ActionContext.damage)
_WHICH_ATTACK = field_of(Declaration, "nth")
A_MISS: Outcome[ActionContext] = Outcome(
    MISS, Effect("", lambda context: context.runner.note("miss"))
)


def verdict(has_won: bool) -> str:
    """Return the name of the outcome, success or failure, for a roll that was won or lost."""
    return SUCCESS if has_won else FAILURE


def or_nothing(*effects: Effect[Any]) -> tuple[Outcome[Any], ...]:
    """Return two outcomes: a success that has these effects, and a failure that has none."""
    return Outcome(SUCCESS, *effects, is_goal=True), Outcome(FAILURE)


def choosing(
    field: str, legend: str, options: tuple[tuple[Any, str], ...], **more: Any
) -> Detail[Any]:
    """Return a choice within an action, from (value, label) pairs that are always allowed."""
    alternatives = [Alternative(value, _constant(words)) for value, words in options]
    return Detail(
        field,
        legend,
        tuple(alternatives),
        lambda v: f"{field}: {quoted(v)} is not a choice here",
        **more,
    )


def _constant(words: str) -> Formula[Any, str]:
    """Return a formula that always gives the same words."""
    return Formula(words.lower(), lambda context: words)


def reaction(legend: str, applies: Callable[[Any], object]) -> Detail[Any]:
    """Return the choice of whether an opponent reacts. It is offered where `applies` says so."""
    options = (("", "Yes"), (DECLINED, "No"))
    return choosing("reaction", legend, options, is_theirs=True, applies=applies)


def earlier_attacks(context: ActionContext, kind: str, is_main: bool = False) -> int:
    """Return how many attacks the actor made this turn before this one, which is already paid for.

    `kind` is the kind of cost that counts as an attack. When the order is kept on paper, nothing is
    counted, so the declaration gives the number. `is_main` makes that a main input.
    """
    position = context.position
    if context.depth:  # A follow-up is free, so it has not been counted.
        return position.spent.count(kind) if position.actor == context.who else 0
    if position.is_on_paper() and context.declared.do and not context.has_tag(Tag.OUT_OF_TURN):
        nth: int = context.given(replace(_WHICH_ATTACK, is_main=is_main))
        return nth - 1
    return max(0, position.spent.count(kind) - 1) if position.actor == context.who else 0


def escaping(
    resolve: Formula[B, str],
    outcomes: tuple[Outcome[B], ...],
    cost: Cost,
    targeting: Targeting = FROM_A_HOLDER,
    **more: Any,
) -> Action[B]:
    """Return the Escape action, with one game's roll, outcomes and cost."""
    return Action(
        "escape",
        "Escape",
        outcomes,
        resolve,
        targeting=targeting,
        cost=cost,
        aim=FREED,
        is_urgent=lambda context: context.position.holds_on(context.who),
        presentation=ESCAPING,
        tags=(Tag.ESCAPE,),
        **more,
    )


def out_of_turn(attack: Action[B]) -> Action[B]:
    """Return a version of an attack that is made on another fighter's turn, as a reaction."""
    return replace(
        attack,
        name="out-of-turn",
        tags=(Tag.OUT_OF_TURN, Tag.STRIKE),
        label="Attack out of turn",
        requires=(_is_anothers_turn,) + attack.requires,
        cost=FREE,
        gives_up=(Effect("", lambda context: use_reaction(context, context.who)),),
        group="",
        notes=(
            "For an opening that Clinch cannot see, such as a foe walking away. It is among the "
            "GM’s tools for a fighter, and uses up a reaction or an attack of opportunity. It is "
            "allowed even with none left, as for a legendary action. [R]",
        ),
        presentation=Presentation(attack.presentation.icon, attack.presentation.cheer),
    )


def as_an_opportunity(manoeuvre: Action[B]) -> Action[B]:
    """Return a version of a manoeuvre that is made in place of an attack of opportunity."""
    return replace(
        out_of_turn(manoeuvre),
        name=f"out-of-turn-{manoeuvre.name}",
        label=f"{manoeuvre.label} out of turn",
        tags=manoeuvre.tags + (Tag.OUT_OF_TURN,),
        notes=("An attack of opportunity may be this. It is among the GM’s tools for a fighter.",),
    )


@requirement("it is another’s turn", "This is for another fighter’s turn", hides=True)
def _is_anothers_turn(context: ActionContext) -> bool:
    return context.position.actor not in (0, context.who)


def use_reaction(context: ActionContext, who: int) -> None:
    """Count one more reaction as used by a fighter, unless the order is kept on paper."""
    if not context.position.is_on_paper():
        context.runner.change(who, reactions=min(99, context.position.fighter(who).reactions + 1))


def aids(aided: Condition, amount: int, words: str) -> Effect[ActionContext]:
    """Return an effect that gives the target the condition `aided` until the actor's next turn."""

    def apply(context: ActionContext) -> None:
        end = context.position.next_turn_of(context.who, "start")
        aided.put(context.runner, context.whom, context.who, amount, end)

    return Effect(f"{{target}} has {words}, until {{actor}}’s next turn", apply)


@effect("{actor} stands up")
def _stands(context: ActionContext) -> None:
    if not (context.actor.out or why_banned(context, Tag.STAND)):
        common.stand_up(context, context.who)


def standing(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    """Return the action of standing up. The effects in `first`, such as attacks, come before it."""
    outcomes = (Outcome(DONE, *(first + (_stands,))),)
    plain = replace(common.STAND, gives_up=(), notes=(), is_urgent=_is_prone_and_free)
    return replace(plain, outcomes=outcomes, cost=cost, **more)


def _is_prone_and_free(context: AnyContext) -> object:
    """Say whether the actor is prone and held by nobody."""
    return context.actor.prone and not context.position.holds_on(context.who)


def picking_up(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    """Return the action of picking up a weapon. The effects in `first` come before it."""
    takes = common.PICK_UP.outcomes[0].effects[0]
    if_still_up: Effect[Any] = Effect(
        takes.words, lambda context: None if context.actor.out else takes.run(context)
    )
    outcomes = (Outcome(DONE, *(first + (if_still_up,))),)
    plain = replace(common.PICK_UP, notes=common.PICK_UP.notes[:1])
    return replace(plain, outcomes=outcomes, cost=cost, **more)


def changing_weapon(cost: Cost, *requires: Requirement[Any], **more: Any) -> Action[Any]:
    """Return the action of drawing another weapon, with one game's cost and requirements."""
    notes = ("The weapon in hand is put away as part of it. [R]",)
    plain = replace(common.CHANGE_WEAPON, requires=requires, notes=notes, tags=(Tag.DRAW,))
    return replace(plain, cost=cost, **more)


@requirement("{actor} has a weapon in hand", "{actor} has no weapon in hand", hides=True)
def _is_armed(context: ActionContext) -> object:
    return context.actor.weapon


@effect("{actor} puts the weapon away")
def _stows(context: ActionContext) -> None:
    me = context.actor
    if me.weapon and not me.out:
        context.runner.change(me.id, weapon=None, carried=me.carried + (me.weapon,))
        tell(context, f"{me.name} puts the {me.weapon} away")


@effect("{actor} drops the weapon")
def _drops(context: ActionContext) -> None:
    drop_weapon(context.runner, context.who)


@requirement("", "Nothing can be dropped inside another")
def _is_outside(context: ActionContext) -> bool:
    return not context.position.inside(context.who)


def dropping_weapon(cost: Cost) -> Action[Any]:
    """Return the action of letting the weapon in hand fall, with one game's cost."""
    return Action(
        "drop-weapon",
        "Drop weapon",
        (Outcome(DONE, _drops),),
        requires=(_is_armed, _is_outside),
        targeting=NO_ONE,
        cost=cost,
        presentation=Presentation(DISARMING.icon, "", "free a hand"),
        tags=(Tag.EMPTY_A_HAND,),
    )


def stowing_weapon(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    """Return the action of putting away the weapon in hand. The effects in `first` come before."""
    return Action(
        "stow-weapon",
        "Put weapon away",
        (Outcome(DONE, *(first + (_stows,))),),
        requires=(_is_armed,),
        targeting=NO_ONE,
        cost=cost,
        presentation=Presentation(common.PICK_UP.presentation.icon, "", "sheathe", "stow"),
        tags=(Tag.EMPTY_A_HAND, Tag.DRAW),
        **more,
    )


class _InTurn(Targeting):
    """The targeting of End turn, which is not offered on paper, where it would do nothing."""

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer End turn with no target, unless the table keeps the turn order on paper."""
        return [] if position.is_on_paper() else [{}]


RELEASE = replace(common.RELEASE, notes=())
END_TURN: Action[ActionContext] = Action(
    _END_TURN,
    "End turn",
    (Outcome(DONE, Effect("{actor} does no more", lambda context: None)),),
    targeting=_InTurn(),
    group="Other moves",
    tags=(Tag.WAIT,),
    cost=replace(THE_TURN, words=""),
    notes=("A turn ends by itself once nothing of use without a map is left of it. [R]",),
)
