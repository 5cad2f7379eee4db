"""The three kinds of move: fighters act, the GM edits, and the clock advances.

The GM may make any move. Each kind says whether a player may.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rules.engine.state.modifiers import LastingEffect
from rules.engine.state.position import MOST_FIGHTERS, NOBODY, PART_KIND, AnyPosition
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import (
    FLAG,
    ID,
    NAME,
    WORD,
    DiceKind,
    Many,
    Maybe,
    Number,
    OneOf,
    PerGame,
)
from rules.engine.values.records import Field, fields_of, public

MODIFIER = Number(-999, 999)
DIE_MODIFIER = Number(-99, 99)


class BaseMove:
    """Anything that changes a fight and makes an entry in its log."""

    def heading(self) -> str:
        """Return the key of a phrase to put first in the move's log, or "" for none."""
        return ""

    def apply(self, ruleset: Any, runner: Any) -> Any:
        """Make the move. A fighter's move returns its outcome."""
        raise NotImplementedError

    def declarations(self) -> tuple[Declaration, ...]:
        """Return the actions that the move is made of, if any."""
        return ()

    def why_not_by(self, position: AnyPosition, seat: int) -> str:
        """Return why the player of the fighter `seat` may not make this move, or "" if they may."""
        raise NotImplementedError


class FighterMove(BaseMove):
    """One or more fighters act. A player may act only for their own fighter."""

    def why_not_by(self, position: AnyPosition, seat: int) -> str:
        others = [
            position.fighter(each.who).name for each in self.declarations() if each.who != seat
        ]
        return f"Only the GM, or {others[0]}’s player, can act for {others[0]}" if others else ""


class GmEdit(BaseMove):
    """The GM changes the fight, whatever the rules say. No player may."""

    def heading(self) -> str:
        return "ruling"

    def why_not_by(self, position: AnyPosition, seat: int) -> str:
        return "Only the GM can change the fight in that way"


class ClockMove(BaseMove):
    """The clock advances. A player may let it do only what it would do by itself."""

    def is_automatic(self) -> bool:
        """Say whether the move does only what the clock would do by itself."""
        return False

    def why_not_by(self, position: AnyPosition, seat: int) -> str:
        return "" if self.is_automatic() else "Only the GM can move the clock on"


@dataclass(frozen=True)
class CustomAction:
    """What a fighter does as Something else. Its dice are rolled once, for all of its targets."""

    name: str = public(NAME)
    targets: tuple[int, ...] = public(Many(ID, MOST_FIGHTERS), ())
    dice: Dice | None = public(Maybe(DiceKind()), None)
    meter: str = public(WORD, "")  # The dice change this meter, by default the first.
    heals: bool = public(FLAG, False)
    effect: LastingEffect | None = public(Maybe(PerGame("effect")), None)


@dataclass(frozen=True)
class Declaration(FighterMove):
    """One action that one fighter sets out to do. Rule sets add the details of their actions."""

    who: int = public(ID)
    do: str = public(NAME)  # This is the action's name.
    target: int = public(ID, NOBODY)
    victim: int = public(ID, NOBODY)
    part: str = public(PART_KIND, "")
    weapon: str = public(WORD, "")
    modifier: int = public(MODIFIER, 0, "The modifier")
    die_modifier: int = public(DIE_MODIFIER, 0, "The modifier to the dice")

    what: CustomAction | None = public(Maybe(PerGame("custom")), None, since=3)

    def apply(self, ruleset: Any, runner: Any) -> Any:
        return ruleset.perform(runner, ruleset.allowed(runner.position, self))

    def declarations(self) -> tuple[Declaration, ...]:
        return (self,)

    def as_planned(self) -> Declaration:
        """Return the declaration without its modifiers, which are chosen when its turn comes."""
        return replace(self, modifier=0, die_modifier=0)

    def tidied(self) -> Declaration:
        """Return the declaration with each detail in its usual spelling, where it has several."""
        return self


@dataclass(frozen=True)
class ClockAction(ClockMove):
    """An action that only moves the clock, such as Next round."""

    declared: Declaration = public(PerGame("declaration"))

    def apply(self, ruleset: Any, runner: Any) -> Any:
        return self.declared.apply(ruleset, runner)

    def declarations(self) -> tuple[Declaration, ...]:
        return (self.declared,)


def typed_numbers(move: BaseMove) -> list[Field]:
    """Return the fields of a move that hold a number which somebody typed in."""
    numbers = [f for f in fields_of(move) if f.label and type(getattr(move, f.name)) is int]
    typed = [field for field in numbers if not isinstance(field.kind, OneOf)]
    return [f for f in typed if getattr(move, f.name) != getattr(type(move), f.name, None)]
