"""Every way in which a declaration can end, told apart by what has really changed."""

from __future__ import annotations

from dataclasses import dataclass

from rules.analysis.branches import Branch, close_up, weighed
from rules.analysis.differences import Difference, differences
from rules.analysis.odds import carried_through, goal_odds, is_met_unrolled
from rules.analysis.walk import Shares
from rules.analysis.work import Work
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.running.questions import Choice, Query
from rules.engine.state.moves import Declaration
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.chance import ALWAYS, Odds


@dataclass(frozen=True)
class Ending:
    works: bool
    differences: tuple[Difference, ...]  # of a failure
    odds: Odds
    is_untold: bool = False  # it stands for every failure, as only the GM could tell them apart


class _Exhaustive(Branch):
    """The extremes bound the chance of success, but an answer between them has its own endings."""

    def ask(self, question: Choice | Query) -> int:
        is_cut_short = len(question.answers()) > 2 or len(self.alike or ()) > 1
        if is_cut_short and not (self.decided or question.who):
            raise Unknowable
        return super().ask(question)


def endings(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> Work[list[Ending]]:
    """Success first, and then the failures, likeliest first but for those with a turn of events."""
    if is_met_unrolled(ruleset, at, declared):
        return [Ending(True, (), Odds(ALWAYS, ALWAYS))]
    try:
        return (yield from _told_apart(ruleset, at, declared))
    except Unknowable:
        pass
    odds = yield from goal_odds(ruleset, at, declared)
    both = [Ending(True, (), odds), Ending(False, (), odds.opposite(), is_untold=True)]
    return [ending for ending in both if ending.odds.high.ways]


def _told_apart(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> Work[list[Ending]]:
    """Work out the endings, with failures told apart by what they change."""
    at = close_up(at, declared.who, declared.target, declared.victim)
    found: list[tuple[Difference, ...] | None] = []  # None stands for success.
    runs: list[tuple[int, Shares]] = []
    for branch, shares in carried_through(
        _Exhaustive, ruleset, at, declared, lambda outcome: not outcome.is_goal
    ):
        if shares:
            ending = None if branch.is_won() else failure(ruleset, at, branch)
            if ending not in found:
                found.append(ending)
            runs.append((found.index(ending), shares))
        yield
    ranked = []
    for place, ending in enumerate(found):
        odds = weighed([part for n, shares in runs for part in shares.counted(n == place)])
        has_turn = any([difference.kind == "turn" for difference in ending or ()])
        rank = (ending is not None, has_turn, -odds.high.scaled(10**9), place)
        ranked.append((rank, Ending(ending is None, ending or (), odds)))
        yield
    return [ending for _, ending in sorted(ranked, key=lambda pair: pair[0])]


def failure(ruleset: RuleSet, start: AnyPosition, branch: Branch) -> tuple[Difference, ...]:
    found = differences(ruleset, start, branch.turned_at or branch.at)
    return found + (Difference("turn", NOBODY, branch.turn),) if branch.turn else found
