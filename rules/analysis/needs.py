"""Which unknown numbers decide whether a declaration works, found by running its rule."""

from __future__ import annotations

from dataclasses import dataclass

from rules.analysis.branches import Branch, branches
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.running.questions import Choice, Phrase, Query
from rules.engine.running.runner import Play
from rules.engine.running.unknowns import exceeds, number
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import AnyPosition


@dataclass(frozen=True)
class Need:
    """One number, by fighter and name; or two, where all that counts is which is the higher."""

    numbers: tuple[tuple[int, str], ...]
    question: Phrase | None = None


class _Listing(Branch):
    needs: tuple[Need, ...] = ()

    def meet_unknown(self, numbers: list[tuple[int, str]], comparison: Phrase | None) -> None:
        if self.decided:
            return
        if comparison and len({who for who, _ in numbers}) == 2:
            self.needs += (Need(tuple(numbers), comparison),)
        else:
            self.needs += tuple(
                [Need((one,)) for one in numbers if one[1] not in self.schema.shown]
            )


def needs(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> list[Need]:
    found: list[Need] = []
    step: Declaration | None = declared

    def run(branch: _Listing) -> bool:
        bout, outcome = ruleset.resolved(branch, step or declared)
        branch.decided = True
        if outcome.goes_on:
            outcome.bring_about(bout)
        return outcome.goes_on

    while step:
        onwards = None
        for branch, goes_on in branches(_Listing, ruleset.schema, at, run):
            for need in branch.needs:
                found += [] if need in found else [need]
            onwards = onwards or (branch.at if goes_on else None)
        at, step = (onwards, ruleset.follow_up(onwards, declared)) if onwards else (at, None)
    return found


class _Told(Play[AnyPosition]):
    answer = 0

    def ask(self, question: Choice | Query) -> int:
        return self.answer


def with_answer(ruleset: RuleSet, at: AnyPosition, need: Need, is_higher: bool) -> AnyPosition:
    """The position once the GM has answered a comparison."""
    play = _Told(ruleset.schema, at)
    play.answer = int(is_higher)
    one, other = [number(at.fighter(who), name) for who, name in need.numbers]
    exceeds(play, one, other, ())
    return play.at
