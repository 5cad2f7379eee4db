"""Functions that build the conditions that all four d20 games have."""

from collections.abc import Callable
from typing import Any

from rules.engine import UNTYPED, Ban, BonusType, Condition, Modifier
from rules.games.d20.records import SWALLOWED, Fighter, Position
from rules.games.d20.tags import NEXT_ROLL, Tag


def from_holds(name: str, found: Callable[[Position, Fighter], object], **parts: Any) -> Condition:
    """Return a condition that is read from the holds, so that it cannot outlive its cause."""
    return Condition(name, found=found, settable=False, is_a_hold=True, **parts)


def held_as(kind: str, **parts: Any) -> Condition:
    """Return the condition of being in one kind of hold, which it is named after."""
    return from_holds(kind, lambda position, fighter: position.held_as(fighter.id, kind), **parts)


def swallowed(note: str = "", **parts: Any) -> Condition:
    """Return the condition of having been swallowed, with what one game adds to it."""
    ban = Ban(
        "can only attack, escape, cast or draw a weapon",
        allows=(Tag.ATTACK, Tag.ESCAPE, Tag.CAST, Tag.DRAW),
        refusal="{actor} has been swallowed",
    )
    note += "They can act only against the swallower, and nobody outside can reach them. [R]"
    return held_as(SWALLOWED, bans=(ban,), note=note, **parts)


def aided(by: str, bonus_type: BonusType = UNTYPED, reason: str = "Aid") -> Condition:
    """Return the condition of having an ally's help, which the next roll uses up."""
    modifier = Modifier(NEXT_ROLL, by, bonus_type, reason=reason)
    return Condition("aided", modifiers=(modifier,), settable=False, is_used_up=True)
