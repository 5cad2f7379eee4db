"""Whose turn it is. There are two kinds: rounds, and the clock of blows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from rules.engine.definitions.actions import AnyAction, Cost
from rules.engine.running.questions import Phrase
from rules.engine.running.runner import Runner
from rules.engine.state.moves import Declaration
from rules.engine.state.position import AnyPosition, End

P = TypeVar("P", bound=AnyPosition)


@dataclass(frozen=True)
class Slot:
    """One place among the coming turns."""

    who: int
    when: str = ""
    state: str = ""  # "now" or "spent"


@dataclass(frozen=True)
class Deadline:
    label: str
    short_label: str
    time: int


class Plans(Generic[P]):
    """The optional part of `Turns` for a game in which a later turn can be spoken for."""

    def is_spent(self, position: P, who: int) -> bool:
        return False

    def follow_up(self, position: P, who: int) -> Declaration | None:
        """The next step of the action that a fighter has under way."""
        return None

    def commitment(self, position: P, who: int) -> Declaration | None:
        return None

    def committing(self, declared: Declaration) -> Declaration | None:
        """The move that commits a fighter to a declaration, if one can."""
        return None

    def taking_over(self, position: P, who: int) -> Declaration | None:
        """Where the order is kept on paper, what lets a fighter act now, if it takes a move."""
        return None


class Turns(Generic[P]):
    word: str  # for one of them
    round_word = "round"  # for what `when` counts
    actions: tuple[AnyAction, ...]  # Something else, and the actions that concern the clock.
    phrases: tuple[tuple[str, ...], ...] = ()
    plans: Plans[Any] = Plans()

    def tick(self, runner: Runner[P]) -> bool:
        """Do one automatic thing, or move the clock. False when somebody must decide."""
        raise NotImplementedError

    def pay(self, runner: Runner[P], who: int, cost: Cost) -> None:
        raise NotImplementedError

    def why_not_pay(self, position: P, who: int, cost: Cost) -> str:
        return ""

    def wait(self, runner: Runner[P]) -> None:
        """Let the pending decision go by, giving nothing up."""
        raise NotImplementedError

    def give(self, runner: Runner[P], who: int) -> None:
        """By the GM's word."""
        raise NotImplementedError

    def can_step_in(self, position: P, who: int) -> bool:
        """Whether a fighter could act now, together with the one whose turn it is."""
        raise NotImplementedError

    def step_in(self, runner: Runner[P], who: int) -> None:
        raise NotImplementedError

    def surprise(self, runner: Runner[P], who: int) -> None:
        """A fighter loses their first turn."""
        raise NotImplementedError

    def after_rounds(self, runner: Runner[P], rounds: int, who: int, moment: str) -> End:
        """The "start" or "end" of a fighter's turn, so many rounds from now."""
        raise NotImplementedError

    def after_change(self, runner: Runner[P]) -> None:
        """Put right whatever of its own the GM's word has left out of step."""

    def after_sheet_edit(self, runner: Runner[P], old: Any) -> None:
        """Follow a change to a fighter's sheet. `old` is the fighter as they were before it."""

    def when(self, time: int) -> Phrase:
        """Its first blank is the number of the turn or round."""
        raise NotImplementedError

    def progress(self, runner: Runner[P]) -> str:
        """To follow `when`, in a heading."""
        return ""

    def coming(self, runner: Runner[P]) -> list[Slot]:
        raise NotImplementedError

    def deadlines(self, runner: Runner[P], who: int, count: int) -> list[Deadline]:
        """One fighter's next turns."""
        raise NotImplementedError

    def stage(self, position: P, who: int, foe: int) -> object:
        """How far the turns of two fighters have come, whatever the time."""
        raise NotImplementedError

    def tracked(self, position: P) -> P:
        """With the order kept here, if it was on paper."""
        raise NotImplementedError

    def forced(self, runner: Runner[P]) -> Declaration | None:
        """A move that nobody should have to tap through."""
        return None

    def left_to(self, position: P, ids: tuple[int, ...]) -> P:
        """For looking ahead: nobody is committed, and the turns of others may be left out."""
        return position


AnyTurns: TypeAlias = Turns[Any]
