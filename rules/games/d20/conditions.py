"""Functions that build the conditions that all four d20 games have."""

from collections.abc import Callable
from typing import Any

from rules.engine import (
    BEING_HELD,
    IMMUNITY,
    UNTYPED,
    Ban,
    BonusType,
    Condition,
    Modifier,
    requirement,
)
from rules.games.d20.holds import FALLEN
from rules.games.d20.kinds import ATTACHED
from rules.games.d20.records import ActionContext, Fighter, Position
from rules.games.d20.tags import NEXT_ROLL, Tag


def from_holds(name: str, found: Callable[[Position, Fighter], object], **parts: Any) -> Condition:
    """Return a condition that is read from the holds, so that it cannot outlive its cause."""
    return Condition(name, found=found, settable=False, is_a_hold=True, **parts)


def held_as(kind: str, **parts: Any) -> Condition:
    """Return the condition of being in one kind of hold, which it is named after."""
    return from_holds(kind, lambda position, fighter: position.held_as(fighter.id, kind), **parts)


def inside(kind: str, note: str = "", **parts: Any) -> Condition:
    """Return the condition of having been swallowed or engulfed, with what one game adds to it."""
    ban = Ban(
        "can only attack, cast, draw a weapon or try to get out",
        allows=(Tag.ATTACK, Tag.STRIKE, Tag.ESCAPE, Tag.CAST, Tag.DRAW),
        refusal=f"{{actor}} has been {kind}",
    )
    note += "They can attack only their holder, and nobody outside can reach them. [R] "
    note += "Most such monsters deal damage to them every round."
    return held_as(kind, bans=(ban,), note=note, **parts)


def fallen(**parts: Any) -> Condition:
    """Return the condition of lying senseless, which matters to whoever would take hold."""
    return Condition(
        "fallen",
        "{0} is unconscious",
        found=lambda position, fighter: fighter.out in FALLEN,
        shown=False,
        settable=False,
        **parts,
    )


CANNOT_ACT = Ban("cannot act")
# This is the state of a swarm or an incorporeal creature, in the games that have a rule for them.
BODILESS = Condition(
    "bodiless",
    "{0} has no solid body",
    found=lambda position, fighter: fighter.sheet.bodiless,
    bans=(Ban("cannot grapple, trip, push or disarm anyone", (Tag.MANOEUVRE,), (Tag.NO_ATTACK,)),),
    modifiers=(Modifier(BEING_HELD, IMMUNITY),),
    shown=False,
    settable=False,
)


@requirement("", "{target} has no solid body")
def has_a_body(context: ActionContext) -> bool:
    return not BODILESS.is_on(context.position, context.target)


ATTACHED_TO_ANOTHER = from_holds(
    ATTACHED,
    lambda position, fighter: position.holding_as(fighter.id, ATTACHED),
    words="{0} is attached to another",
    note="They move with their victim, who is not grappled.",
)


def aided(by: str, bonus_type: BonusType = UNTYPED, reason: str = "Aid") -> Condition:
    """Return the condition of having an ally's help, which the next roll uses up."""
    modifier = Modifier(NEXT_ROLL, by, bonus_type, reason=reason)
    return Condition("aided", modifiers=(modifier,), settable=False, is_used_up=True)
