"""Conditions. Each has a source, a value and an end, wherever it is kept."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar, cast

from rules.engine.errors import NotAllowed
from rules.engine.running.runner import AnyPlay
from rules.engine.state.position import NOBODY, WITH_THE_HOLD, AnyPosition, End, Fighter, Hold, Mark
from rules.engine.values.kinds import Data

H = TypeVar("H", bound=Hold)


class Condition:
    """One that is kept among a fighter's marks, as any new one should be.

    `words` say that a fighter has it. One that is not `shown` is neither reported nor a badge,
    and the GM cannot set one that is not `settable`.
    """

    means_held = False  # so that no other badge need say so

    def __init__(
        self, name: str, words: str = "", shown: bool = True, settable: bool = True
    ) -> None:
        self.name = name
        self.label = name.replace("-", " ")
        self.words = words or "{0} is " + self.label
        self.shown = shown
        self.settable = settable

    def marks(self, at: AnyPosition, fighter: Fighter) -> list[Mark]:
        return [mark for mark in fighter.marks if mark.condition == self.name]

    def value(self, at: AnyPosition, fighter: Fighter) -> int:
        """The highest from any source, and 0 for one who does not have it."""
        return max([0] + [mark.value for mark in self.marks(at, fighter)])

    def put(
        self, play: AnyPlay, who: int, source: int = NOBODY, value: int = 1, end: End | None = None
    ) -> None:
        """It replaces an earlier one from the same source."""
        marks = play.at.fighter(who).marks
        others = [mark for mark in marks if (mark.condition, mark.source) != (self.name, source)]
        play.change(who, marks=tuple(others + [Mark(self.name, source, value, end)]))

    def lift(self, play: AnyPlay, who: int) -> None:
        marks = play.at.fighter(who).marks
        play.change(who, marks=tuple([mark for mark in marks if mark.condition != self.name]))


class InField(Condition):
    """One that is kept in a field of the fighter, and lasts until a rule clears it."""

    def marks(self, at: AnyPosition, fighter: Fighter) -> list[Mark]:
        value = getattr(fighter, self.name)
        return [Mark(self.name, NOBODY, int(value))] if value else []

    def put(
        self, play: AnyPlay, who: int, source: int = NOBODY, value: int = 1, end: End | None = None
    ) -> None:
        play.change(who, **{self.name: True})

    def lift(self, play: AnyPlay, who: int) -> None:
        play.change(who, **{self.name: False})


class InHold(Condition, Generic[H]):
    """One that is kept in a field of a hold on the fighter, so that it cannot outlive the hold."""

    def __init__(
        self,
        name: str,
        field: str,
        words: str = "",
        shown: bool = True,
        settable: bool = True,
        fits: Callable[[H], bool] = bool,  # which hold the GM's word goes to, of several
        then: Callable[[AnyPlay, int], None] | None = None,  # what follows for the victim
    ) -> None:
        super().__init__(name, words, shown, settable)
        self._field = field
        self._fits = fits
        self._then = then

    def marks(self, at: AnyPosition, fighter: Fighter) -> list[Mark]:
        return [
            Mark(self.name, hold.holder, int(getattr(hold, self._field)), WITH_THE_HOLD)
            for hold in at.holds
            if hold.victim == fighter.id and getattr(hold, self._field)
        ]

    def put(
        self, play: AnyPlay, who: int, source: int = NOBODY, value: int = 1, end: End | None = None
    ) -> None:
        holds = [hold for hold in play.at.holds_on(who) if source in (NOBODY, hold.holder)]
        if not holds:
            raise NotAllowed(f"It takes a hold to be marked “{self.label}”: make a hold first")
        fitting = [hold for hold in holds if self._fits(cast("H", hold))]
        self._set(play, (fitting or holds)[0], True)
        if self._then:
            self._then(play, who)

    def lift(self, play: AnyPlay, who: int) -> None:
        for hold in play.at.holds_on(who):
            self._set(play, hold, False)

    def _set(self, play: AnyPlay, hold: Hold, on: bool) -> None:
        change: dict[str, Data] = {self._field: on}
        play.put_hold(replace(hold, **change))


PRONE = InField("prone")
TAG = "#"  # begins the name of a condition that the table has made up


def lift_ended(play: AnyPlay, has_come: Callable[[End], bool]) -> None:
    """Lift the holds and the marks whose end on the clock has come."""
    for hold in play.at.holds:
        end, eased = hold.ends(), hold.eased()
        if end and has_come(end) and eased:
            names = [play.at.fighter(who).name for who in (hold.holder, hold.victim)]
            play.note("hold-eases", names[0], names[1], hold.traits()[0])
            play.put_hold(eased)
        elif end and has_come(end):
            play.end_hold(hold.holder, hold.victim, "hold-lapses")
    for fighter in play.at.fighters:
        for mark in fighter.marks:
            if mark.end and mark.end != WITH_THE_HOLD and has_come(mark.end):
                marks = play.at.fighter(fighter.id).marks
                play.change(
                    fighter.id, marks=tuple([other for other in marks if other is not mark])
                )
                if mark.condition.startswith(TAG):
                    play.note("tag-ends", fighter.name, mark.condition[1:])
                else:
                    play.note("condition-ends", fighter.name, mark.condition.replace("-", " "))


def tags_of(fighter: Fighter) -> list[Mark]:
    return [mark for mark in fighter.marks if mark.condition.startswith(TAG)]
