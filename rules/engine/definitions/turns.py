"""The interface of a game's turn order. Games use either rounds or a clock of blows."""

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
    """One place in the list of coming turns."""

    who: int
    when: str = ""
    state: str = ""  # This is "now", "spent", or "" for a turn that is still to come.


@dataclass(frozen=True)
class Deadline:
    """One of a fighter's coming turns, as a time by which they might reach an aim."""

    label: str
    short_label: str
    time: int


class Plans(Generic[P]):
    """The optional part of `Turns`, for games where a later turn can be spent or planned early."""

    def is_spent(self, position: P, who: int) -> bool:
        """Say whether a fighter has already used up their next turn."""
        return False

    def follow_up(self, position: P, who: int) -> Declaration | None:
        """Return the next step of the action that a fighter has under way, if there is one."""
        return None

    def commitment(self, position: P, who: int) -> Declaration | None:
        """Return the declaration that a fighter has committed their next turn to, if any."""
        return None

    def committing(self, declared: Declaration) -> Declaration | None:
        """Return the move that commits a fighter to a declaration, or None if there is none."""
        return None

    def taking_over(self, position: P, who: int) -> Declaration | None:
        """Return the move that gives a fighter the turn, if one is needed before they can act.

        Only a table that keeps the turn order itself, on paper, can take turns in this way.
        """
        return None


class Turns(Generic[P]):
    """A game's turn order, which says who acts when and what acting uses up."""

    word: str  # This is what the game calls a turn.
    round_word = "round"  # This is what the game calls the unit that `when` counts.
    actions: tuple[AnyAction, ...]  # These are Something else and the clock's actions.
    phrases: tuple[tuple[str, ...], ...] = ()
    plans: Plans[Any] = Plans()
    quick_words = ""  # This is what the game calls a bonus action, if it has them.
    has_surprise = True  # The game has a rule for a side that is surprised.

    def tick(self, runner: Runner[P]) -> bool:
        """Do one automatic thing or move the clock. Return False if somebody must decide."""
        raise NotImplementedError

    def pay(self, runner: Runner[P], who: int, cost: Cost) -> None:
        """Take an action's cost out of a fighter's turn."""
        raise NotImplementedError

    def why_not_pay(self, position: P, who: int, cost: Cost) -> str:
        """Return why a fighter cannot afford a cost now, or "" if they can."""
        return ""

    def wait(self, runner: Runner[P]) -> None:
        """Pass the present turn without acting, and without giving anything up."""
        raise NotImplementedError

    def give(self, runner: Runner[P], who: int) -> None:
        """Give a fighter the turn, because the GM says so."""
        raise NotImplementedError

    def can_step_in(self, position: P, who: int) -> bool:
        """Say whether a fighter could act now, together with the one whose turn it is."""
        raise NotImplementedError

    def step_in(self, runner: Runner[P], who: int) -> None:
        """Let a fighter act now, as the next member of a mob move."""
        raise NotImplementedError

    def surprise(self, runner: Runner[P], side: str, ids: list[int]) -> None:
        """Surprise these fighters of a side. By default, each loses their first turn."""
        runner.note("surprised", side, self.word)
        for who in ids:
            self.skip_first_turn(runner, who)

    def skip_first_turn(self, runner: Runner[P], who: int) -> None:
        """Make a fighter lose their first turn."""
        raise NotImplementedError

    def after_rounds(self, runner: Runner[P], rounds: int, who: int, moment: str) -> End:
        """Return the End at the "start" or "end" of a fighter's turn, `rounds` rounds from now."""
        raise NotImplementedError

    def after_change(self, runner: Runner[P]) -> None:
        """Repair the turn order after a change from outside it, such as a GM edit."""

    def after_sheet_edit(self, runner: Runner[P], old: Any) -> None:
        """Update the turn order after a sheet is edited. `old` is the fighter before the edit."""

    def when(self, time: int) -> Phrase:
        """Return a phrase for a time. Its first blank is the number of the turn or round."""
        raise NotImplementedError

    def progress(self, runner: Runner[P]) -> str:
        """Return the words that follow `when` in a heading, such as what is left of the turn."""
        return ""

    def coming(self, runner: Runner[P]) -> list[Slot]:
        """List the present turn and the coming ones, in order."""
        raise NotImplementedError

    def deadlines(self, runner: Runner[P], who: int, count: int) -> list[Deadline]:
        """List a fighter's next `count` turns."""
        raise NotImplementedError

    def how_often(self, position: P) -> str:
        """Return how often a victim tries to break free when the odds look ahead."""
        return "at every chance"

    def stage(self, position: P, who: int, foe: int) -> object:
        """Return a value that tells how far two fighters' turns have come, whatever the time."""
        raise NotImplementedError

    def tracked(self, position: P) -> P:
        """Return the position with the app keeping the turn order, if it was kept on paper."""
        raise NotImplementedError

    def forced(self, runner: Runner[P]) -> Declaration | None:
        """Return a move to make automatically because there is no real choice, or else None."""
        return None

    def for_lookahead(self, position: P, ids: tuple[int, ...]) -> P:
        """Return the position simplified for looking ahead at the fighters in `ids`.

        Nobody in it is committed to a move, and the turns of other fighters may be left out.
        """
        return position


AnyTurns: TypeAlias = Turns[Any]
