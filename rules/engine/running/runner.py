"""What a rule works through: it reads the position, asks, changes and notes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeAlias, TypeVar

from rules.engine.running.questions import Choice, Phrase, Query, Roll, Rolled
from rules.engine.state.meters import Meter
from rules.engine.state.position import MOST_BOUNDS, WITH_THE_HOLD, AnyPosition, Bound, Hold
from rules.engine.state.schema import Schema
from rules.engine.values.chance import Odds
from rules.engine.values.kinds import Data
from rules.engine.values.records import Field
from rules.errors import Unknowable

P_co = TypeVar("P_co", bound=AnyPosition, covariant=True)
T = TypeVar("T")


class CombinedRoll:
    """Rolls that succeed or fail together, and whose odds are counted without running them."""

    def thrown(self, runner: AnyRunner) -> bool:
        raise NotImplementedError

    def odds(self, runner: AnyRunner) -> Odds:
        raise NotImplementedError

    def as_roll(self, runner: AnyRunner) -> Roll:
        """Its first, for a preview."""
        raise NotImplementedError


class Runner(Generic[P_co]):
    """One run of a rule. As it stands it has no dice and nobody to ask, and serves to look.

    A subclass says where answers come from.
    """

    keeps_log = False
    learns = True  # from the GM's answers

    def __init__(self, rules: Any, position: P_co) -> None:
        self.rules = rules  # The `RuleSet`. It is defined later, in terms of this class.
        self.schema: Schema = rules.schema
        self.position = position
        self.log: list[Phrase | Rolled] = []

    def looking(self) -> Runner[P_co]:
        """Return a runner at the same position that cannot roll, ask or change this one."""
        return Runner(self.rules, self.position)

    # Asking

    def roll(self, roll: Roll) -> int:
        raise Unknowable

    def roll_extra_dice(self, dice: list[tuple[Roll, int]]) -> int:
        """Roll the dice that modifiers add to a roll, each with its sign, and return their sum."""
        return sum([sign * self.roll(roll) for roll, sign in dice])

    def begin_part(self, name: str) -> None:
        """Say that the questions from here on belong to one part of a move, with its own dice."""

    def ask(self, question: Choice | Query) -> int:
        raise Unknowable

    def put_to(self, trial: CombinedRoll) -> bool:
        return trial.thrown(self)

    def of_each(self, holds: Sequence[Hold], find: Callable[[Any], T]) -> list[T]:
        """For questions to the GM about many holds, where every yes favours the same side."""
        return [find(hold) for hold in holds]

    def granted(self, roll: Roll) -> int | None:
        """A result to take as a success without rolling, for odds "if it hits"."""
        return None

    # Telling

    def note(self, *phrase: object) -> None:
        """Say what happened, as a key of the phrase table and what fills its blanks."""
        if self.keeps_log:
            self.log.append(phrase)

    def consult(self, field: Field) -> None:
        """Say that a value of the declaration counts here, so that a preview can offer it."""

    def meet_unknown(self, numbers: list[tuple[int, str]], comparison: Phrase | None) -> None:
        """Say that these numbers, by fighter and name, count here, perhaps only as a comparison."""

    def interrupt(self, words: str) -> None:
        """Say that what follows is a story of its own, which endings name and do not go into."""

    # Changing

    def set(self, **values: Data) -> None:
        self.position = replace(self.position, **values)

    def change(self, fighter_id: int, **values: Data) -> None:
        position = self.position
        fighters = [replace(f, **values) if f.id == fighter_id else f for f in position.fighters]
        self.position = replace(position, fighters=tuple(fighters))

    def lose(self, who: int, meter: Meter, amount: int) -> None:
        fighters = [meter.losing(f, amount) if f.id == who else f for f in self.position.fighters]
        self.set(fighters=tuple(fighters))

    def lose_by_dice(self, who: int, meter: Meter, roll: Roll, plus: int) -> int:
        """At least 1. The rule may tell of the amount, and must let nothing else turn on it."""
        amount = max(1, self.roll(roll) + plus)
        self.lose(who, meter, amount)
        return amount

    def pin_down(
        self, amount: int, sides: int, verdict: Callable[[int, int], object] | None
    ) -> int:
        """The last `lose_by_dice` exactly, for a rule that takes it off the very next die.

        Faces and amounts with one `verdict` play out alike. Give None if that cannot be told.
        """
        return amount

    def learn(self, bound: Bound) -> None:
        others = [other for other in self.position.bounds if other.key != bound.key]
        self.set(bounds=tuple(others[1 - MOST_BOUNDS :] + [bound]))

    def put_hold(self, hold: Hold) -> None:
        """Add a hold, or put it in the place of the one between the same two fighters."""
        holds = self.position.holds
        old = self.position.hold(hold.holder, hold.victim)
        self.set(holds=tuple([hold if h is old else h for h in holds]) if old else holds + (hold,))

    def take_hold(self, hold: Hold) -> None:
        """Put a new hold, and say what ends with the one that it replaces."""
        position = self.position
        old = position.hold(hold.holder, hold.victim)
        ended = [trait for trait in old.traits() if trait not in hold.traits()] if old else []
        if ended:
            names = (position.fighter(hold.holder).name, position.fighter(hold.victim).name)
            self.note("replaces", names[0], names[1], " and ".join(ended))
        self.put_hold(hold)

    def end_hold(self, holder: int, victim: int, why: str) -> None:
        """End a hold if there is one. The phrase `why` is given the holder's and victim's names."""
        position = self.position
        ended = position.hold(holder, victim)
        if ended is None:
            return
        self.set(holds=tuple([hold for hold in position.holds if hold is not ended]))
        held = position.fighter(victim)
        self.note(why, position.fighter(holder).name, held.name)
        if held.marks:
            kept = [m for m in held.marks if m.source != holder or m.end != WITH_THE_HOLD]
            self.change(victim, marks=tuple(kept))

    def end_holds_by(self, holder: int, why: str) -> None:
        for hold in self.position.holds_by(holder):
            self.end_hold(holder, hold.victim, why)

    def end_holds_of(self, fighter_id: int, why: str) -> None:
        for hold in self.position.holds:
            if fighter_id in (hold.holder, hold.victim):
                self.end_hold(hold.holder, hold.victim, why)


AnyRunner: TypeAlias = Runner[AnyPosition]
