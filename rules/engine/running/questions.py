"""What a rule can ask: a roll, a fighter's choice, or something that only the GM knows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.engine.state.modifiers import MOST_MODIFIERS
from rules.engine.state.position import MOST_MARKS, NOBODY
from rules.engine.values.chance import Chance
from rules.engine.values.dice import ways_at_most
from rules.engine.values.kinds import ANY_NUMBER, FLAG, NAME, Many, Maybe, Number, PerGame, Row
from rules.engine.values.records import public, stored
from rules.errors import Invalid, quoted

Phrase: TypeAlias = tuple[object, ...]  # a key of the phrase table, then what fills its blanks
Term: TypeAlias = tuple[int | None, Phrase]  # a number that counts towards a roll, and its source
Band: TypeAlias = tuple[int, int]  # one result that stands for its band, and the ways to the band

PHRASE = PerGame("phrase")
MOST_FACES = 10
MOST_TERMS = 2 * MOST_MARKS * MOST_MODIFIERS
HIGHEST, LOWEST = 1, -1
YES_OR_NO = ("No", "Yes")


_BANDS_KEPT = 400
_known_bands: dict[tuple[object, ...], tuple[Band, ...]] = {}


@dataclass(frozen=True)
class Roll:
    """Dice to be thrown, and summed unless one is kept.

    Results play out alike unless a cut lies between them: each of `cuts` is the top of a band, in
    rising order, and None makes every result its own. Results that end in one of `digits` are set
    apart within their band (where there is a `need`, only those that meet it).
    """

    who: str
    purpose: Phrase
    count: int
    sides: int
    cuts: tuple[int, ...] | None = None
    need: int | None = None
    terms: tuple[Term, ...] = ()
    digits: tuple[int, ...] = ()
    rolls_high: bool = False
    keeps: int = 0  # HIGHEST or LOWEST
    is_open: bool = False  # what it needs turns on an unknown number
    rows: tuple[tuple[int, str], ...] = ()  # of a table that it is read on: each one's top and name
    against: tuple[Roll, ...] = ()  # those that it must beat
    natural_need: int = 0  # the lowest face that succeeds, where a natural makes it not `need`

    def dice(self) -> str:
        return f"{self.count}d{self.sides}"

    def limits(self) -> tuple[int, int]:
        return (1, self.sides) if self.keeps else (self.count, self.count * self.sides)

    def signature(self) -> str:
        return f"{self.dice()} {self.purpose[0]}"

    def check(self, result: object) -> None:
        lowest, highest = self.limits()
        if type(result) is not int or not lowest <= result <= highest:
            shows = f"it shows {lowest} to {highest}"
            raise Invalid(f"{self.dice()} cannot show {quoted(result)}: {shows}")

    def result_of(self, faces: list[int]) -> int:
        return max(faces) if self.keeps == HIGHEST else min(faces) if self.keeps else sum(faces)

    def matters(self) -> bool:
        if self.cuts is None or self.is_open:
            return self.sides > 1
        return len(self.bands()) > 1

    def bands(self) -> tuple[Band, ...]:
        key = (self.count, self.sides, self.cuts, self.digits, self.need, self.keeps)
        bands = _known_bands.get(key)
        if bands is None:
            if len(_known_bands) >= _BANDS_KEPT:
                _known_bands.clear()
            bands = _known_bands[key] = tuple(self._count_bands())
        return bands

    def between_cuts(self, result: int) -> tuple[int, int]:
        """The lowest and the highest result that no cut parts from this one."""
        if self.cuts is None:
            return result, result
        lowest, highest = self.limits()
        lows = [lowest] + [cut + 1 for cut in self.cuts if cut < result]
        return max(lows), min([highest] + [cut for cut in self.cuts if cut >= result])

    def chance(self) -> Chance | None:
        """The chance of meeting `need`, naturals aside."""
        if self.need is None:
            return None
        top = self.need - 1 if self.rolls_high else self.need
        low = Chance(self._ways_at_most(top), self.sides**self.count)
        return low.opposite() if self.rolls_high else low

    def _ways_at_most(self, top: int) -> int:
        if not self.keeps:
            return ways_at_most(self.count, self.sides, top)
        top = max(0, min(self.sides, top))
        all_above = (self.sides - top) ** self.count
        return int(top**self.count if self.keeps == HIGHEST else self.sides**self.count - all_above)

    def _count_bands(self) -> list[Band]:
        low, highest = self.limits()
        cuts = range(low, highest) if self.cuts is None else self.cuts
        bands: list[Band] = []
        below = 0
        for top in [cut for cut in cuts if cut < highest] + [highest]:
            if top < low:
                continue
            upto = self._ways_at_most(top)
            if self.digits and (self.need is None or top <= self.need):
                marked = [face for face in range(low, top + 1) if face % 10 in self.digits]
                plain = [face for face in range(low, top + 1) if face % 10 not in self.digits]
                bands += [(faces[0], len(faces)) for faces in (plain, marked) if faces]
            else:
                bands.append((low, upto - below))
            low, below = top + 1, upto
        return bands


@dataclass(frozen=True)
class Choice:
    """A question put to a fighter, or to the GM if to nobody. The answer is an option's place."""

    who: int
    purpose: Phrase
    options: tuple[str, ...] = YES_OR_NO
    default: int = 0  # what scripts and the chance on a button assume
    resisting: int = 0  # what is assumed of one who fights back in every way
    is_moot: bool = False  # no other answer can gain anything, so nobody need be asked
    detail: str = ""

    def signature(self) -> str:
        return str(self.purpose[0])

    def answers(self) -> Sequence[int]:
        return range(len(self.options))

    def check(self, answer: object) -> None:
        if type(answer) is not int or not 0 <= answer < len(self.options):
            raise Invalid(f"{quoted(answer)} is not one of the {len(self.options)} answers")

    def matters(self) -> bool:
        return not self.is_moot


@dataclass(frozen=True)
class Query:
    """A number that the GM is asked for."""

    purpose: Phrase
    values: Sequence[int]  # that it can be, in rising order
    who: int = NOBODY

    def signature(self) -> str:
        return str(self.purpose[0])

    def answers(self) -> Sequence[int]:
        return self.values

    def check(self, answer: object) -> None:
        if type(answer) is not int or answer not in self.values:
            lowest, highest = self.values[0], self.values[-1]
            raise Invalid(f"It cannot be {quoted(answer)}: it is from {lowest} to {highest}")

    def matters(self) -> bool:
        return True


Question: TypeAlias = Roll | Choice | Query


@dataclass(frozen=True)
class Rolled:
    """A roll as the log keeps it. What it needed is hidden, as that tells of a foe's numbers."""

    who: str = public(NAME)
    purpose: Phrase = public(PHRASE)
    count: int = public(Number(1, 2000))
    sides: int = public(Number(1, 100))
    result: int = public(ANY_NUMBER)
    need: int | None = stored(Maybe(ANY_NUMBER), None)
    rolls_high: bool = public(FLAG, False)
    terms: tuple[Term, ...] = stored(Many(Row(Maybe(ANY_NUMBER), PHRASE), MOST_TERMS), ())
    is_on_table: bool = public(FLAG, False, since=2)
    keeps: int = public(Number(-1, 1), 0, since=2)
    # These are the faces of several dice, if the app rolled them.
    faces: tuple[int, ...] = public(Many(Number(1, 100), MOST_FACES), (), since=2)
    natural_need: int = stored(Number(0, 100), 0, since=2)


Log: TypeAlias = tuple[Phrase | Rolled, ...]
