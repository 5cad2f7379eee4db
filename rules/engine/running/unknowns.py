"""Numbers that only the GM knows.

A rule reads a `number`, and hands it on without looking. Where it is unknown, the GM is asked no
more than the rule needs, and only what earlier answers leave open. Each answer is kept as a bound.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from rules.engine.running.questions import Choice, Phrase, Query
from rules.engine.running.runner import AnyRunner, Runner
from rules.engine.state.position import NOBODY, AnyPosition, Bound, Fighter
from rules.engine.values.text import distinct
from rules.errors import Unknowable

T = TypeVar("T")
P = TypeVar("P", bound=AnyPosition)
Verdict = TypeVar("Verdict", bool, int, str)
Worth: TypeAlias = Callable[[int], int]


class Unknown:
    """An unknown number of a fighter. `worth` turns its value into what a rule counts it as."""

    def __init__(self, who: int, name: str, worth: Worth, others: tuple[str, ...] = ()) -> None:
        self.who = who
        self.name = name
        self.worth = worth
        self.others = others  # It is the highest of these numbers and the one that it names.
        self.key = f"+{who}:{name}" + "".join([f".+{who}:{other}" for other in others])
        # This caches `worths`, with the bounds under which they were found.
        self._worths: tuple[object, list[int]] = (None, [])

    def __neg__(self) -> Unknown:
        return Unknown(self.who, self.name, lambda value: -self.worth(value), self.others)

    def values(self, runner: AnyRunner) -> range:
        """Return the values that the number can still have, given the GM's answers so far."""
        low, high = _within(runner, self.key, runner.schema.number_field(self.name).kind.limits())
        return range(low, high + 1)

    def worths(self, runner: AnyRunner) -> list[int]:
        """Return what the number can still be worth to the rule, in rising order."""
        if self._worths[0] is not runner.position.bounds:
            worths = sorted(set(map(self.worth, self.values(runner))))
            self._worths = (runner.position.bounds, worths)
        return self._worths[1]


Amount: TypeAlias = int | Unknown


def number(fighter: Fighter, name: str, worth: Worth | None = None) -> Amount:
    """Return a number from a fighter's sheet, or an Unknown if only the GM knows it.

    If `worth` is given, it is applied to the number, for example to take a quarter of it.
    """
    value = fighter.sheet.number(name)
    if value is None:
        return Unknown(fighter.id, name, worth or int)
    return worth(value) if worth else value


def best_of(
    runner: AnyRunner, fighter: Fighter, leads: list[tuple[str, int]], only_known: bool = False
) -> tuple[list[str], Amount]:
    """Return the names of a fighter's numbers that may be their best, and the best's amount.

    Each of `leads` is a name, and what counts in its favour. The earliest wins a tie. No person is
    asked: if it is not known which is best, the amount is unknown and the first name stands for
    it. With `only_known`, a known number is taken over any that is not.
    """
    names, amounts = [name for name, _ in leads], [number(fighter, name) for name, _ in leads]
    ranges = [[end + lead for end in span(runner, (n,))] for n, (_, lead) in zip(amounts, leads)]
    if any([low < high for low, high in ranges]):
        # Narrower bounds must not change the amount's key, or earlier answers would be forgotten.
        for place, (name, lead) in enumerate(leads):
            if isinstance(amounts[place], Unknown):
                limits = runner.schema.number_field(name).kind.limits()
                ranges[place] = [end + lead for end in limits]
    places = [n for n, (low, high) in enumerate(ranges) if low == high and only_known]
    places = places or list(range(len(leads)))
    surest = -max([(ranges[n][0], -n) for n in places])[1]
    floor = ranges[surest][0]
    rivals = [n for n in places if ranges[n][1] > floor or n == surest]
    if len(rivals) == 1:
        return [names[surest]], amounts[surest]
    if runner.asks_which_is_best and len({leads[n][1] for n in rivals}) > 1:
        name = _best_by_asking(runner, fighter, [leads[n] for n in rivals])
        return [name], number(fighter, name)
    unknown = [n for n in rivals if ranges[n][0] < ranges[n][1]]
    first = -max([(leads[n][1], -n) for n in unknown])[1]
    others = tuple([names[n] for n in rivals if n != first])
    least = floor - leads[first][1]
    best = Unknown(fighter.id, names[first], lambda value: max(value, least), others)
    return [best.name] + list(others), best


def _best_by_asking(runner: AnyRunner, fighter: Fighter, leads: list[tuple[str, int]]) -> str:
    """Return the name of the best of a fighter's numbers, by comparing each with the next."""
    best, best_lead = leads[0]
    for name, lead in leads[1:]:
        amounts = (number(fighter, name), -number(fighter, best), lead - best_lead)
        question = ("ask-better", fighter.name, name, best)
        if decide(runner, amounts, lambda ahead: ahead > 0, question):
            best, best_lead = name, lead
    return best


def span(runner: AnyRunner, amounts: Sequence[Amount]) -> tuple[int, int]:
    """Return the least and the most that a sum of amounts can be."""
    known, hidden = _parted(amounts)
    if not hidden:
        return known, known
    _meet(runner, hidden)
    totals = _totals(runner, hidden)
    return known + totals[0], known + totals[-1]


def known_value(runner: AnyRunner, amount: Amount) -> int | None:
    """Return an amount's value if that is known without asking the GM, or else None."""
    if isinstance(amount, int):
        return amount
    low, high = span(runner, (amount,))
    return low if low == high else None


def decide(
    runner: AnyRunner,
    amounts: Sequence[Amount],
    verdict: Callable[[int], Verdict],
    question: Phrase,
) -> Verdict:
    """Return `verdict` of the sum of `amounts`, and ask the GM if more than one is possible.

    The answer is kept as a bound.
    """
    known, hidden = _parted(amounts)
    if not hidden:
        return verdict(known)
    _meet(runner, hidden)
    totals = _totals(runner, hidden)
    verdicts = [verdict(known + total) for total in totals]
    given = _asked(runner, verdicts, question)
    if not runner.learns:
        return given
    fitting = [total for total, other in zip(totals, verdicts) if other == given]
    if len(fitting) < len(totals):
        _learn(runner, hidden, fitting[0], fitting[-1])
    return given


def value(runner: AnyRunner, amount: Amount, question: Phrase | None = None) -> int:
    """Return an amount's exact value, and ask the GM for it if it is unknown.

    Use this only for a number that the table would see anyway, such as a count of dice.
    """
    if isinstance(amount, int):
        return amount
    label = runner.schema.number_field(amount.name).label
    question = question or ("ask-number", runner.position.fighter(amount.who).name, label)
    return decide(runner, (amount,), int, question)


def exceeds(runner: AnyRunner, one: Amount, other: Amount, question: Phrase) -> bool:
    """Say whether one amount is higher than another, and ask the GM if that is not known."""
    return decide(runner, (one, -other), lambda lead: lead > 0, question)


def without_asking(runner: Runner[P], look: Callable[[Runner[P]], T]) -> T | None:
    """Return what `look` returns, or None if it would have to roll or ask a question."""
    try:
        return look(runner.looking())
    except Unknowable:
        return None


def _parted(amounts: Sequence[Amount]) -> tuple[int, list[Unknown]]:
    """Return the sum of the known amounts, and a list of the unknown ones."""
    hidden = [amount for amount in amounts if isinstance(amount, Unknown)]
    return sum([amount for amount in amounts if not isinstance(amount, Unknown)]), hidden


def _meet(runner: AnyRunner, hidden: list[Unknown]) -> None:
    """Tell the runner which of these unknown numbers can still affect the rule."""
    runner.meet_unknown([(h.who, h.name) for h in hidden if len(h.worths(runner)) > 1])


def _within(runner: AnyRunner, key: str, limits: tuple[int, int]) -> tuple[int, int]:
    """Return `limits`, narrowed by the bound that has this key.

    A bound that would leave no value, as one in a damaged save might, is ignored.
    """
    for bound in runner.position.bounds:
        if bound.key == key and max(limits[0], bound.low) <= min(limits[1], bound.high):
            return max(limits[0], bound.low), min(limits[1], bound.high)
    return limits


def _sum_key(runner: AnyRunner, hidden: list[Unknown]) -> tuple[str, int]:
    """Return a bound's key, which a sum shares with its negative, and the sum's sign under it.

    Each `worth` is identified by a checksum of its results, so no change of name or table can
    confuse two. Saves hold these keys, so a checksum must not change.
    """
    parts = []
    for one in hidden:
        field = runner.schema.number_field(one.name)
        low, high = field.kind.limits()
        # Plain weights would confuse a size's place in the list with 3.5's modifier for it.
        power = 2 if field.is_public else 1
        marks = [one.worth(n) * (n - low + 1) ** power for n in range(low, high + 1)]
        parts.append((one.key, sum(marks)))
    parts.sort()
    sign = -1 if parts[0][1] < 0 else 1
    return "".join([f"{key}*{sign * mark}" for key, mark in parts]), sign


def _totals(runner: AnyRunner, hidden: list[Unknown]) -> Sequence[int]:
    """Return the totals that a sum of unknown numbers can still have, in rising order."""
    worths = [one.worths(runner) for one in hidden]
    low, high = sum([each[0] for each in worths]), sum([each[-1] for each in worths])
    # A sum's key is slow to work out, so first look for a bound on any sum with this number.
    if any([f"{hidden[0].key}*" in bound.key for bound in runner.position.bounds]):
        key, sign = _sum_key(runner, hidden)
        low, high = _signed(sign, _within(runner, key, _signed(sign, (low, high))))
    only = [worth for worth in worths[0] if low <= worth <= high] if len(hidden) == 1 else []
    return only or range(low, high + 1)


def _signed(sign: int, limits: tuple[int, int]) -> tuple[int, int]:
    """Return the limits of a number after it is multiplied by `sign`."""
    return limits if sign > 0 else (-limits[1], -limits[0])


def _asked(runner: AnyRunner, verdicts: list[Verdict], question: Phrase) -> Verdict:
    """Return the verdict if all are the same, and otherwise ask the GM which is right."""
    options = distinct(verdicts)
    if len(options) == 1:
        return options[0]
    if type(options[0]) is str:
        return options[runner.ask(Choice(NOBODY, question, tuple(map(str, options))))]
    options.sort()
    if type(options[0]) is bool:
        return options[runner.ask(Choice(NOBODY, question))]
    values = list(map(int, options))
    return options[values.index(runner.ask(Query(question, values)))]


def _learn(runner: AnyRunner, hidden: list[Unknown], low: int, high: int) -> None:
    """Record that a sum of unknown numbers lies from `low` to `high`.

    Each number is narrowed as far as the others allow. If that loses some of what is known, a bound
    on the sum is kept too.
    """
    worths = [one.worths(runner) for one in hidden]
    least, most = sum([each[0] for each in worths]), sum([each[-1] for each in worths])
    for one, own in zip(hidden, worths):
        values = one.values(runner)
        fitting = [
            n for n in values if low - (most - own[-1]) <= one.worth(n) <= high - (least - own[0])
        ]
        if fitting and len(fitting) < len(values):
            runner.learn(Bound(one.key, fitting[0], fitting[-1]))
    totals = _totals(runner, hidden)
    if totals[0] < low or totals[-1] > high:
        key, sign = _sum_key(runner, hidden)
        runner.learn(Bound(key, *_signed(sign, (low, high))))


class Told(Runner[AnyPosition]):
    """A runner that gives one fixed answer, yes or no, to every question."""

    def __init__(self, rules: object, position: AnyPosition, answer: bool = False) -> None:
        super().__init__(rules, position)
        self._answer = int(answer)

    def ask(self, question: Choice | Query) -> int:
        """Return the one fixed answer, whatever the question."""
        return self._answer
