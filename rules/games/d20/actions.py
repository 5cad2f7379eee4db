"""The actions that all four games have. Each game gives their costs and requirements."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from rules.engine.definitions.actions import (
    DONE,
    FREE,
    THE_TURN,
    Action,
    Alternative,
    Cost,
    Detail,
    Effect,
    Look,
    Outcome,
    Requirement,
    effect,
    requirement,
)
from rules.engine.definitions.aims import FREED
from rules.engine.definitions.conditions import Condition
from rules.engine.definitions.targeting import Aiming, Whom
from rules.engine.errors import quoted
from rules.engine.running.context import AnyBout, Formula
from rules.engine.values.records import field_of
from rules.games.common import actions as common
from rules.games.d20.records import Bout, Declaration
from rules.games.d20.rolls import DECLINED
from rules.games.d20.tags import Tag
from rules.games.d20.targets import FROM_A_HOLDER
from rules.games.d20.turns import END_TURN as _END_TURN

B = TypeVar("B", bound=Bout)

GRAPPLES, MANOEUVRES, STRIKES = "Grappling", "Manoeuvres", "Strikes"

ATTACKING = Look("crossed-swords", "Hit!", "strike", "punch", "bite")
GRAPPLING = Look("grab", "Got hold!", "grab", "wrestle", "seize", "hold")
PINNING = Look("imprisoned", "Pinned!", "hold down", "restrain")
SQUEEZING = Look("arm-sling", "Crushed!", "squeeze", "crush", "choke")
TRIPPING = Look("foot-trip", "Down!", "tackle", "knock down", "sweep", "takedown")
PUSHING = Look("push", "Pushed!", "push", "barge", "shove")
DRAGGING = Look("pull", "Moved!", "drag", "carry", "pull")
DISARMING = Look("drop-weapon", "Disarmed!", "snatch", "take their weapon")
ESCAPING = Look("breaking-chain", "Free!", "break free", "I am held", "wriggle out")
SWALLOWING = Look("croc-jaws", "Swallowed!", "eat", "gulp")
HELPING = Look("open-palm", "Helped!", "help", "assist")
CASTING = Look("light-bulb", "The spell holds!", "spell", "concentrate")

WEAPON_DICE: Formula[Bout, object] = Formula("the weapon’s", Bout.damage)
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
    return Formula(words.lower(), lambda bout: words)


def reaction(legend: str, applies: Callable[[Any], object]) -> Detail[Any]:
    options = (("", "Reacts"), (DECLINED, "Holds back"))
    return choosing("reaction", legend, options, is_theirs=True, applies=applies)


def earlier_attacks(bout: Bout, kind: str, is_main: bool = False) -> int:
    """Of this turn, once this one is paid for. On paper the declaration says."""
    if bout.at.is_on_paper() and bout.declared.do and not bout.has_tag(Tag.OUT_OF_TURN):
        nth: int = bout.given(replace(_WHICH, is_main=is_main))
        return nth - 1
    return max(0, bout.at.spent.count(kind) - 1) if bout.at.actor == bout.who else 0


def escaping(
    resolve: Formula[B, str],
    outcomes: tuple[Outcome[B], ...],
    cost: Cost,
    whom: Whom = FROM_A_HOLDER,
    **more: Any,
) -> Action[B]:
    return Action(
        "escape",
        "Escape",
        outcomes,
        resolve,
        whom=whom,
        cost=cost,
        aim=FREED,
        is_urgent=_is_held,
        look=ESCAPING,
        tags=(Tag.ESCAPE,),
        **more,
    )


def _is_held(bout: Bout) -> object:
    return bout.at.holds_on(bout.who)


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
        look=Look(attack.look.icon, attack.look.cheer),
    )


@requirement("it is another’s turn", "This is for another fighter’s turn", hides=True)
def _is_anothers_turn(bout: Bout) -> bool:
    return bout.at.actor not in (0, bout.who)


def _uses_a_reaction(bout: Bout) -> None:
    use_reaction(bout, bout.who)


def use_reaction(bout: Bout, who: int) -> None:
    if not bout.at.is_on_paper():
        bout.play.change(who, reactions=min(99, bout.at.fighter(who).reactions + 1))


def aids(aided: Condition, amount: int, words: str) -> Effect[Bout]:
    def apply(bout: Bout) -> None:
        end = bout.at.next_turn_of(bout.who, "start")
        aided.put(bout.play, bout.whom, bout.who, amount, end)

    return Effect(f"{{target}} has {words}, until {{actor}}’s next turn", apply)


@effect("{actor} stands up")
def _stands(bout: Bout) -> None:
    if not bout.actor.out:
        common.stand_up(bout, bout.who)


def standing(cost: Cost, first: tuple[Effect[Any], ...] = (), **more: Any) -> Action[Any]:
    """`first` is whatever it provokes."""
    outcomes = (Outcome(DONE, *(first + (_stands,))),)
    plain = replace(common.STAND, gives_up=(), notes=(), is_urgent=_could_rise)
    return replace(plain, outcomes=outcomes, cost=cost, **more)


def _could_rise(bout: AnyBout) -> object:
    return bout.actor.prone and not bout.at.holds_on(bout.who)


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


class _InTurn(Whom):
    """On paper it would do nothing, and is not offered."""

    def choices(self, at: Any, who: int, target: int) -> list[Aiming]:
        return [] if at.is_on_paper() else [{}]


RELEASE = replace(common.RELEASE, notes=())
END_TURN: Action[Bout] = Action(
    _END_TURN,
    "End turn",
    (Outcome(DONE, Effect("{actor} does no more", lambda bout: None)),),
    whom=_InTurn(),
    group="Other moves",
    tags=(Tag.WAIT,),
    cost=replace(THE_TURN, words=""),
    notes=("A turn ends by itself once nothing of use without a map is left of it. [R]",),
)
