"""The Bash: a d10 and Vigor, read on a table."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import Effect, Outcome, effect
from rules.engine.running.checks import Factor, shown, sum_words
from rules.engine.running.consequences import fall
from rules.engine.running.questions import Roll
from rules.engine.running.unknowns import decide, number, span
from rules.games.common.tables import band_of, is_edited
from rules.games.mists import tables
from rules.games.mists.records import Bout
from rules.games.mists.rolls import BASH_DIGITS

BASH_DIE = 10
_FLOORING = ("down", "stunned")


def _result(row: str, words: str, phrase: str, spends: bool) -> tuple[str, Effect[Bout]]:
    def suffer(bout: Bout) -> None:
        bout.play.note(phrase, bout.target.name)
        if spends:
            bout.play.change(bout.whom, spent=True)
        if row in _FLOORING:
            fall(bout.play, bout.whom)

    return row, Effect("{target} " + words, suffer)


_RESULTS = (
    _result("down", "is knocked down", "knocked-down", spends=False),
    _result("stunned", "is knocked down and spends a blow", "stunned", spends=True),
    _result("staggered", "spends a blow", "staggered", spends=True),
    _result("no-effect", "shrugs it off", "no-effect", spends=False),
)


def _named(row: str) -> str:
    return f"“{row.replace('-', ' ')}”"


def bash_outcomes(*then: Effect[Bout]) -> tuple[Outcome[Bout], ...]:
    """For an action whose goal is that its Bash floors the target."""
    return tuple([Outcome(_named(row), e, *then, is_goal=row in _FLOORING) for row, e in _RESULTS])


def roll_bash(bout: Bout, bonus: Factor | None = None, is_to_floor: bool = True) -> str:
    """The name of an outcome."""
    play, house, target = bout.play, bout.at.house, bout.target.name
    factors = [(number(bout.actor, "vigor"), ("vigor",))] + ([bonus] if bonus else [])
    amounts, rows = [amount for amount, _ in factors], tables.bands(house, "bash")
    purpose = ("own-bash" if house.cells and is_edited(house, "bash") else "bash", target)
    added, most = span(play, amounts)
    terms, tops = shown(play, factors), [high for _, _, high in rows[:-1]]
    cuts = tuple(sorted({top - extreme for top in tops for extreme in (added, most)}))
    roll = Roll(bout.actor.name, purpose, 1, BASH_DIE, cuts, None, terms, is_open=added != most)
    if added == most:
        table = tuple(zip(cuts + (BASH_DIE,), [row.replace("-", " ") for row, _, _ in rows]))
        has_need = is_to_floor and sorted([row for row, _, _ in rows[-2:]]) == list(_FLOORING)
        need = rows[-2][1] - added if has_need else None
        roll = replace(roll, need=need, rolls_high=True, rows=table)
    die = play.roll(roll)
    question = ("ask-bash", target, die, sum_words(terms))
    return decide(play, amounts, lambda total: _named(band_of(rows, die + total)), question)


_PLAIN = bash_outcomes()


def bash(bout: Bout, whom: int, bonus: Factor | None = None) -> None:
    """At the actor's Vigor."""
    if not bout.at.fighter(whom).out:
        bashing = bout.between(bout.who, whom)
        name = roll_bash(bashing, bonus, is_to_floor=False)
        next(outcome for outcome in _PLAIN if outcome.name == name).bring_about(bashing)


@effect(f"a roll ending in {' or '.join(map(str, BASH_DIGITS))} also Bashes")
def bash_by_the_roll(bout: Bout) -> None:
    if bout.face % 10 in BASH_DIGITS:
        bash(bout, bout.whom)


def bashes(both: bool, bonus: int = 0) -> Effect[Bout]:
    """The target first, and then the actor; or the actor alone."""

    def apply(bout: Bout) -> None:
        for whom in (bout.whom, bout.who) if both else (bout.who,):
            bash(bout, whom, momentum(bonus))

    words = ("both are Bashed" if both else "{actor} is Bashed") + (
        f" at +{bonus}" if bonus else ""
    )
    return Effect(words, apply, risk="risks a fall")


def momentum(bonus: int) -> Factor:
    return bonus, ("momentum",)
