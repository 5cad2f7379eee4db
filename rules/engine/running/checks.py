"""A roll against a number, whether or not all of that number is known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from rules.engine.running.questions import ON_THE_DC, Choice, Phrase, Roll, Term
from rules.engine.running.runner import AnyRunner
from rules.engine.running.unknowns import Amount, Unknown, decide, known_value, span
from rules.engine.state.position import NOBODY
from rules.engine.values.text import distinct, either, signed

Factor: TypeAlias = tuple[Amount, Phrase]  # A factor is a term whose number may be unknown.


@dataclass(frozen=True)
class Check:
    """A roll that succeeds or fails against a number.

    By default the dice must show the sum of `factors` or less. If it `rolls_high`, the first factor
    is the number to reach, and the others are added to the dice.
    """

    who: str
    purpose: Phrase
    count: int
    sides: int
    factors: Sequence[Factor]
    rolls_high: bool = False
    naturals: bool = False  # When rolling high, the top face always succeeds and a 1 never does.
    is_percentile: bool = False  # The number that it needs is kept within 0 to 100.
    cuts: tuple[int, ...] | None = ()  # These are added to the cuts of its Roll.
    digits: tuple[int, ...] = ()
    keeps: int = 0
    attacks: str = ""  # This is the name of its target, if it is an attack roll.
    # This words the GM's question in a table's own terms, given the dice and the known terms.
    question: Callable[[int, tuple[Term, ...]], Phrase] | None = None
    shown: int = 0  # The dice showed this in an earlier roll, which counts for this check too.
    on_success: str = "It succeeded"  # The GM says this of their own roll.
    on_top_face: str = ""  # They say this, such as "Critical hit", if it counts as the top face.

    def as_roll(self, runner: AnyRunner, margins: tuple[int, ...] = (0,)) -> Roll:
        """Return the Roll for this check. `margins` are the leads at which its result changes."""
        low, high = span(runner, self._amounts())
        if self.is_percentile:
            low, high = max(0, min(100, low)), max(0, min(100, high))
        tops = [low, high]
        if self.rolls_high:
            tops = [need + margin - 1 for need in tops for margin in margins]
        natural_need = 0
        if self.naturals:
            tops = [max(1, min(self.sides - 1, top)) for top in tops]
            natural_need = tops[0] + 1 if low == high != tops[0] + 1 else 0
        return Roll(
            self.who,
            self.purpose,
            self.count,
            self.sides,
            None if self.cuts is None else tuple(sorted(set(tops + list(self.cuts)))),
            low if low == high else None,
            terms_of(runner, self.factors),
            self.digits,
            self.rolls_high,
            self.keeps,
            low != high,
            natural_need=natural_need,
            is_blind=low != high and has_own_unknown(runner, self.who, self.factors),
        )

    def made(self, runner: AnyRunner) -> tuple[bool, int]:
        """Roll the check, and return whether it succeeded and what the dice showed."""
        roll = self.as_roll(runner)
        if self._is_the_gms(runner):
            return self._reported(runner, roll)
        result, need = self.shown or runner.roll(roll), roll.need
        if runner.is_overruled() and not self.shown:
            return True, result

        def meets(need: int) -> bool:
            return result >= need if self.rolls_high else result <= need

        if self.naturals and result in (1, self.sides):
            if need is None or meets(need) != (result > 1):
                runner.note("natural-roll", self.who, result)
            return result > 1, result
        if need is None:
            question = (self.question or self._question)(result, roll.terms)
            return decide(runner, self._amounts(), meets, question), result
        return meets(need), result

    def graded(
        self, runner: AnyRunner, margins: tuple[int, ...], grade: Callable[[int, int], str]
    ) -> tuple[str, int]:
        """Roll a check that rolls high and has degrees of success. Return the grade and the die.

        `grade` is given the die and how far it is past the number needed. Its result may change
        only on reaching one of `margins`, and at a natural 1 or top face.
        """
        roll = replace(self, cuts=(1, self.sides - 1), naturals=False).as_roll(runner, margins)
        need = roll.need
        if self._is_the_gms(runner):
            grades = distinct([grade(self.sides // 2, n) for n in (margins[0] - 1,) + margins])
            return grades[runner.ask(Choice(NOBODY, self._how_it_goes(roll), tuple(grades)))], 0
        if need is not None:
            cuts = [n for n in roll.cuts or () if grade(n, n - need) != grade(n + 1, n + 1 - need)]
            successes = (grade(self.sides // 2, 0), grade(self.sides // 2, margins[-1]))
            firsts = [1] + [cut + 1 for cut in cuts if 0 < cut < self.sides]
            lowest = next((n for n in firsts if grade(n, n - need) in successes), need)
            roll = replace(roll, cuts=tuple(cuts), natural_need=0 if lowest == need else lowest)
        result = runner.roll(roll)
        if runner.is_overruled():
            return grade(self.sides // 2, 0), result
        added, changes = _added_and_on_the_dc(roll.terms)
        bonus, left = known_and_unknown(added)
        total = result + bonus
        facts: Phrase = ("rolled-making" if left else "rolled-in-all", self.who, result, total)
        facts = _naming_penalties(facts, added)
        if changes:
            facts = ("against-changed", facts, _changed(roll.terms[0][1], changes))
        question = ("ask-outcome", facts)
        lead = [-amount for amount in self._amounts()]
        return decide(runner, lead, lambda total: grade(result, result + total), question), result

    def _is_the_gms(self, runner: AnyRunner) -> bool:
        """Say whether the GM makes this roll unseen, and only says how it goes."""
        return not self.shown and is_the_gms(runner, self.who, self.factors)

    def _reported(self, runner: AnyRunner, roll: Roll) -> tuple[bool, int]:
        """Ask the GM whether their own roll succeeds. Return that, and a face that fits it."""
        labels = ["Miss", "Hit"] if self.attacks else ["It failed", self.on_success]
        labels += [f"Hit, ending in {either(list(map(str, self.digits)))}"] if self.digits else []
        labels += [self.on_top_face] if self.on_top_face else []
        answer = runner.ask(Choice(NOBODY, self._how_it_goes(roll), tuple(labels)))
        if answer > 1:
            return True, self.digits[-1] if self.digits else self.sides
        return answer > 0, 0 if self.rolls_high else 1

    def _how_it_goes(self, roll: Roll) -> Phrase:
        """Return the question that asks the GM how their own roll goes."""
        need = roll.dc()
        if need is None:
            return ("ask-roll", self.purpose, self.who)
        added, _ = known_and_unknown(_added_and_on_the_dc(roll.terms)[0])
        if added:
            return ("ask-roll-adding", self.purpose, self.who, need, signed(added))
        return ("ask-roll-against", self.purpose, self.who, need)

    def _amounts(self) -> list[Amount]:
        """Return the amounts that add up to the number that the dice need."""
        amounts = [amount for amount, _ in self.factors]
        return amounts[:1] + [-bonus for bonus in amounts[1:]] if self.rolls_high else amounts

    def _question(self, result: int, terms: tuple[Term, ...]) -> Phrase:
        """Return the question that asks the GM whether a roll succeeded.

        It gives every known term, since the answer is kept as a bound.
        """
        if self.rolls_high:
            (need, _), (added, changes) = terms[0], _added_and_on_the_dc(terms)
            on_the_dc = [term for term in added if term[0] is None and term[1][-1] == ON_THE_DC]
            on_the_dc = [] if need is None else on_the_dc
            bonus, left = known_and_unknown([term for term in added if term not in on_the_dc])
            if need is None and self.attacks and not left:
                foe = _changed(self.attacks, changes, "number-changed")
                return ("ask-total", result + bonus, ("on-the-armor", foe) if changes else foe)
            facts: Phrase = ("rolled", self.who, result)
            if any([value for value, _ in added]):
                making = "rolled-making" if left else "rolled-in-all"
                facts = _naming_penalties((making, self.who, result, result + bonus), added)
            if need is None:
                target: object = _changed(sum_words(terms[:1]), changes)
            else:
                target = need - known_and_unknown(changes)[0]
            for _, source in on_the_dc:
                target = ("plus", target, source)
            facts = ("still-to-count", facts, left) if left else facts
            facts = ("needs-at-least", facts, target)
        else:
            facts = ("rolled-under", self.who, result, sum_words(terms))
        return ("ask-die", facts, self.attacks) if self.attacks else ("ask-success", facts)


def has_own_unknown(runner: AnyRunner, roller: str, factors: Sequence[Factor]) -> bool:
    """Say whether one of a roll's factors is an unknown number of the fighter who rolls."""
    unknown = [amount for amount, _ in factors if isinstance(amount, Unknown)]
    return any(
        [runner.position.fighter(n.who).name == roller and n.worths(runner)[1:] for n in unknown]
    )


def is_the_gms(runner: AnyRunner, roller: str, factors: Sequence[Factor]) -> bool:
    """Say whether a roll is the GM's own, whose die nobody is asked for."""
    return runner.leaves_to_the_gm(roller, has_own_unknown(runner, roller, factors))


def _added_and_on_the_dc(terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """Part the terms after a roll's first: the known ones that change its DC come second."""
    changes = [term for term in terms[1:] if term[0] and term[1][-1] == ON_THE_DC]
    return [term for term in terms[1:] if term not in changes], changes


def _changed(dc: Phrase | str, changes: Sequence[Term], key: str = "dc-changed") -> Phrase | str:
    """Return the words for a DC, followed by each change that the GM is to make to it."""
    for value, source in changes:
        dc = (key, dc, signed(-(value or 0)), source)
    return dc


def _naming_penalties(total: Phrase, terms: Sequence[Term]) -> Phrase:
    """Return the words for a total, followed by each term that has been taken off it."""
    key = "counting"
    for value, source in terms:
        if value and value < 0:
            total, key = (key, total, signed(value), source), "counting-too"
    return total


def known_and_unknown(terms: Sequence[Term]) -> tuple[int, Phrase]:
    """Return the sum of the known terms, and one phrase that names any unknown ones."""
    left: Phrase = ()
    for value, source in terms:
        if value is None:
            left = ("and-also", left, source) if left else source
    return sum([value or 0 for value, _ in terms]), left


def sum_words(terms: Sequence[Term]) -> Phrase:
    """Return a phrase that tells the GM how to finish a sum in which some terms are unknown."""
    known, left = known_and_unknown(terms)
    if terms[0][0] is not None:
        return ("known-so-far", known, left)
    if not known:
        return ("gm-sum", left)
    return ("gm-sum-plus", left, known) if known > 0 else ("gm-sum-less", left, -known)


def terms_of(runner: AnyRunner, factors: Sequence[Factor]) -> tuple[Term, ...]:
    """Return factors as terms to show, with None for an unknown number.

    Any that comes to 0 is left out, unless it is the first.
    """
    terms: list[Term] = []
    for amount, source in factors:
        value = known_value(runner, amount)
        if value != 0 or not terms:
            terms.append((value, source))
    return tuple(terms)
