"""The actions that all four games have. Each game gives their costs and requirements."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.engine import (
    DONE,
    FREE,
    FREED,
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
    effect,
    field_of,
    requirement,
)
from rules.errors import quoted
from rules.games.common import actions as common
from rules.games.d20.records import ActionContext, Declaration
from rules.games.d20.rolls import DECLINED
from rules.games.d20.tags import Tag
from rules.games.d20.targets import FROM_A_HOLDER
from rules.games.d20.turns import END_TURN as _END_TURN

B = TypeVar("B", bound=ActionContext)

GRAPPLES, MANOEUVRES, STRIKES = "Grappling", "Manoeuvres", "Strikes"

ATTACKING = Presentation("crossed-swords", "Hit!", "strike", "punch", "bite")
GRAPPLING = Presentation("grab", "Got hold!", "grab", "wrestle", "seize", "hold")
PINNING = Presentation("imprisoned", "Pinned!", "hold down", "restrain")
SQUEEZING = Presentation("arm-sling", "Crushed!", "squeeze", "crush", "choke")
TRIPPING = Presentation("foot-trip", "Down!", "tackle", "knock down", "sweep", "takedown")
PUSHING = Presentation("push", "Pushed!", "push", "barge", "shove")
DRAGGING = Presentation("pull", "Moved!", "drag", "carry", "pull")
DISARMING = Presentation("drop-weapon", "Disarmed!", "snatch", "take their weapon")
ESCAPING = Presentation("breaking-chain", "Free!", "break free", "I am held", "wriggle out")
SWALLOWING = Presentation("croc-jaws", "Swallowed!", "eat", "gulp")
HELPING = Presentation("open-palm", "Helped!", "help", "assist")
CASTING = Presentation("light-bulb", "The spell holds!", "spell", "concentrate")

WEAPON_DICE: Formula[ActionContext, object] = Formula("the weapon’s", ActionContext.damage)
_WHICH = field_of(Declaration, "nth")


def choosing(
    field: str, legend: str, options: tuple[tuple[Any, str], ...], **more: Any
) -> Detail[Any]:
    """A detail whose options are always allowed."""
    alternatives = [Alternative(value, _constant(words)) for value, words in options]
    return Detail(
        field,
        legend,
        tuple(alternatives),
        lambda v: f"{field}: {quoted(v)} is not a choice here",
        **more,
    )


def _constant(words: str) -> Formula[Any, str]:
    return Formula(words.lower(), lambda context: words)


def reaction(legend: str, applies: Callable[[Any], object]) -> Detail[Any]:
    options = (("", "Reacts"), (DECLINED, "Holds back"))
    return choosing("reaction", legend, options, is_theirs=True, applies=applies)


def earlier_attacks(context: ActionContext, kind: str, is_main: bool = False) -> int:
    """Of this turn, once this one is paid for. On paper the declaration says."""
    if (
        context.position.is_on_paper()
        and context.declared.do
        and not context.has_tag(Tag.OUT_OF_TURN)
    ):
        nth: int = context.given(replace(_WHICH, is_main=is_main))
        return nth - 1
    return (
        max(0, context.position.spent.count(kind) - 1)
        if context.position.actor == context.who
        else 0
    )


def escaping(
    resolve: Formula[B, str],
    outcomes: tuple[Outcome[B], ...],
    cost: Cost,
    targeting: Targeting = FROM_A_HOLDER,
    **more: Any,
) -> Action[B]:
    return Action(
        "escape",
        "Escape",
        outcomes,
        resolve,
        targeting=targeting,
        cost=cost,
        aim=FREED,
        is_urgent=_is_held,
        presentation=ESCAPING,
        tags=(Tag.ESCAPE,),
        **more,
    )


def _is_held(context: ActionContext) -> object:
    return context.position.holds_on(context.who)


def out_of_turn(attack: Action[B]) -> Action[B]:
    return replace(
        attack,
        name="out-of-turn",
        tags=(Tag.OUT_OF_TURN,),
        label="Attack out of turn",
        requires=(_is_anothers_turn,) + attack.requires,
        cost=FREE,
        gives_up=(Effect("", _uses_a_reaction),),
        group="",
        notes=(
            "For an opening that Clinch cannot see, such as a foe walking away. It is among the "
            "GM’s tools for a fighter, and uses up a reaction or an attack of opportunity. [R]",
        ),
        presentation=Presentation(attack.presentation.icon, attack.presentation.cheer),
    )


@requirement("it is another’s turn", "This is for another fighter’s turn", hides=True)
def _is_anothers_turn(context: ActionContext) -> bool:
    return context.position.actor not in (0, context.who)


def _uses_a_reaction(context: ActionContext) -> None:
    use_reaction(context, context.who)


def use_reaction(context: ActionContext, who: int) -> None:
    if not context.position.is_on_paper():
        context.runner.change(who, reactions=min(99, context.position.fighter(who).reactions + 1))


def aids(aided: Condition, amount: int, words: str) -> Effect[ActionContext]:
    def apply(context: ActionContext) -> None:
        end = context.position.next_turn_of(context.who, "start")
        aided.put(context.runner, context.whom, context.who, amount, end)

    return Effect(f"{{target}} has {words}, until {{actor}}’s next turn", apply)


@effect("{actor} stands up")
def _stands(context: ActionContext) -> None:
    if not context.actor.out:
        common.stand_up(context, context.who)


def standing(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    """`first` is whatever it provokes."""
    outcomes = (Outcome(DONE, *(first + (_stands,))),)
    plain = replace(common.STAND, gives_up=(), notes=(), is_urgent=_could_rise)
    return replace(plain, outcomes=outcomes, cost=cost, **more)


def _could_rise(context: AnyContext) -> object:
    return context.actor.prone and not context.position.holds_on(context.who)


def picking_up(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    takes = common.PICK_UP.outcomes[0].effects[0]
    if_still_up: Effect[Any] = Effect(takes.words, lambda b: None if b.actor.out else takes.run(b))
    outcomes = (Outcome(DONE, *(first + (if_still_up,))),)
    plain = replace(common.PICK_UP, notes=common.PICK_UP.notes[:1])
    return replace(plain, outcomes=outcomes, cost=cost, **more)


def changing_weapon(cost: Cost, *requires: Requirement[Any]) -> Action[Any]:
    notes = ("The weapon in hand is put away as part of it. [R]",)
    return replace(
        common.CHANGE_WEAPON, requires=requires, cost=cost, notes=notes, tags=(Tag.DRAW,)
    )


class _InTurn(Targeting):
    """On paper it would do nothing, and is not offered."""

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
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
