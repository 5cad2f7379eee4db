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

# A phrase is a key of the phrase table, followed by what fills its blanks.
Phrase: TypeAlias = tuple[object, ...]
# A term is a number that counts towards a roll, and its source.
Term: TypeAlias = tuple[int | None, Phrase]
# A band is a set of results that play out alike. It is held as one of those results and the number
# of ways to roll any of them.
Band: TypeAlias = tuple[int, int]

PHRASE = PerGame("phrase")
MOST_FACES = 10
MOST_TERMS = 2 * MOST_MARKS * MOST_MODIFIERS
HIGHEST, LOWEST = 1, -1
# A term whose phrase ends with this counts towards the roll, but at the table it changes the DC.
ON_THE_DC = "(DC)"
YES_OR_NO = ("No", "Yes")


_BANDS_KEPT = 400
_known_bands: dict[tuple[object, ...], tuple[Band, ...]] = {}


@dataclass(frozen=True)
class Roll:
    """A question that dice answer. They are added up, unless only one of them is kept.

    For the odds, results that play out alike are grouped into bands. Each of `cuts` is the top of a
    band, in rising order, and None gives every result a band of its own. Results that end in one of
    `digits` are set apart within their band (where there is a `need`, only those that meet it).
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
    keeps: int = 0  # This is HIGHEST or LOWEST if only one die is kept.
    is_open: bool = False  # What the roll needs depends on an unknown number.
    # If the roll is read on a table, these are the top result and the name of each row.
    rows: tuple[tuple[int, str], ...] = ()
    against: tuple[Roll, ...] = ()  # It must beat these rolls.
    # This is the lowest face that succeeds, if a natural makes that differ from `need`.
    natural_need: int = 0
    is_blind: bool = False  # One of the roller's own numbers is unknown.
    is_opposed: bool = False  # It is one side of a contest, so no term is a number to reach.
    plus: int = 0  # This is added to the dice of a damage roll.

    def dice(self) -> str:
        """Return the dice as text, such as "2d6"."""
        return f"{self.count}d{self.sides}"

    def limits(self) -> tuple[int, int]:
        """Return the lowest and the highest possible result."""
        return (1, self.sides) if self.keeps else (self.count, self.count * self.sides)

    def signature(self) -> str:
        """Return a key that matches a recorded answer to this question."""
        return f"{self.dice()} {self.purpose[0]}"

    def check(self, result: object) -> None:
        """Raise Invalid unless the dice can show this result."""
        lowest, highest = self.limits()
        if type(result) is not int or not lowest <= result <= highest:
            shows = f"it shows {lowest} to {highest}"
            raise Invalid(f"{self.dice()} cannot show {quoted(result)}: {shows}")

    def bonus(self) -> int | None:
        """Return what a player adds to the dice to make a total, or None if that is unknown."""
        terms = self.terms if self.is_opposed else self.terms[1:] if self.rolls_high else ()
        added = [value for value, source in terms if source[-1] != ON_THE_DC]
        return None if None in added else self.plus + sum([value or 0 for value in added])

    def dc(self) -> int | None:
        """Return the total that a check must reach, or None if it is unknown or there is none."""
        if self.is_opposed or (self.rows and self.need is None):
            return None
        if not (self.rolls_high and self.terms):
            return None
        eased = [value for value, source in self.terms[1:] if source[-1] == ON_THE_DC]
        base = self.terms[0][0]
        return None if base is None or None in eased else base - sum([n or 0 for n in eased])

    def result_of(self, faces: list[int]) -> int:
        """Return the result that these faces give: the one that is kept, or else their sum."""
        return max(faces) if self.keeps == HIGHEST else min(faces) if self.keeps else sum(faces)

    def matters(self) -> bool:
        """Say whether different results can play out differently, if only in a table's words."""
        if self.cuts is None or self.is_open or (self.rows and not self.cuts):
            return self.sides > 1
        return len(self.bands()) > 1

    def bands(self) -> tuple[Band, ...]:
        """Return the groups of results that play out alike, with the ways to roll each."""
        key = (self.count, self.sides, self.cuts, self.digits, self.need, self.keeps)
        bands = _known_bands.get(key)
        if bands is None:
            if len(_known_bands) >= _BANDS_KEPT:
                _known_bands.clear()
            bands = _known_bands[key] = tuple(self._count_bands())
        return bands

    def between_cuts(self, result: int) -> tuple[int, int]:
        """Return the lowest and the highest result that lie between the same cuts as `result`."""
        if self.cuts is None:
            return result, result
        lowest, highest = self.limits()
        lows = [lowest] + [cut + 1 for cut in self.cuts if cut < result]
        return max(lows), min([highest] + [cut for cut in self.cuts if cut >= result])

    def chance(self) -> Chance | None:
        """Return the chance of meeting `need`, ignoring naturals, or None if there is no need."""
        if self.need is None:
            return None
        top = self.need - 1 if self.rolls_high else self.need
        low = Chance(self._ways_at_most(top), self.sides**self.count)
        return low.opposite() if self.rolls_high else low

    def _ways_at_most(self, top: int) -> int:
        """Count the ways for the dice to fall that give a result of `top` or less."""
        if not self.keeps:
            return ways_at_most(self.count, self.sides, top)
        top = max(0, min(self.sides, top))
        all_above = (self.sides - top) ** self.count
        return int(top**self.count if self.keeps == HIGHEST else self.sides**self.count - all_above)

    def _count_bands(self) -> list[Band]:
        """Group the results that play out alike, and count the ways to roll each group."""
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
    """A question with options, for a fighter or (if `who` is NOBODY) the GM.

    The answer is the index of an option.
    """

    who: int
    purpose: Phrase
    options: tuple[str, ...] = YES_OR_NO
    default: int = 0  # Scripts, and the chance on a button, assume this answer.
    resisting: int = 0  # A fighter who resists in every way is assumed to give this answer.
    is_moot: bool = False  # No other answer can gain anything, so nobody need be asked.
    detail: str = ""

    def signature(self) -> str:
        """Return a key that matches a recorded answer to this question."""
        return str(self.purpose[0])

    def answers(self) -> Sequence[int]:
        """Return the possible answers, which are the indexes of the options."""
        return range(len(self.options))

    def check(self, answer: object) -> None:
        """Raise Invalid unless the answer is the index of an option."""
        if type(answer) is not int or not 0 <= answer < len(self.options):
            raise Invalid(f"{quoted(answer)} is not one of the {len(self.options)} answers")

    def matters(self) -> bool:
        """Say whether the question is worth asking."""
        return not self.is_moot


@dataclass(frozen=True)
class Query:
    """A question that asks the GM for a number."""

    purpose: Phrase
    values: Sequence[int]  # These are the possible answers, in rising order.
    who: int = NOBODY

    def signature(self) -> str:
        """Return a key that matches a recorded answer to this question."""
        return str(self.purpose[0])

    def answers(self) -> Sequence[int]:
        """Return the numbers that the GM may answer with."""
        return self.values

    def check(self, answer: object) -> None:
        """Raise Invalid unless the answer is one of the possible values."""
        if type(answer) is not int or answer not in self.values:
            lowest, highest = self.values[0], self.values[-1]
            raise Invalid(f"It cannot be {quoted(answer)}: it is from {lowest} to {highest}")

    def matters(self) -> bool:
        """Say that the question is worth asking, as one for a number always is."""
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
