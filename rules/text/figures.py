"""Odds as they are printed, with whatever can still be said where numbers are unknown."""

from dataclasses import dataclass

from rules.analysis.odds import goal_odds, is_met_unrolled
from rules.analysis.work import Work
from rules.engine import ALWAYS, AnyPosition, Declaration, Odds, RuleSet

_TELLING_WITHIN = 25  # Odds that span more points than this say less than those "if it hits".


@dataclass(frozen=True)
class Figure:
    """The odds on a button, with any proviso that they depend on, such as "if it hits"."""

    odds: Odds
    proviso: str = ""

    def words(self) -> str:
        """Return the odds as a percentage, after any proviso such as "if it hits"."""
        return f"{self.proviso}: {self.odds.percent()}" if self.proviso else self.odds.percent()


def figure(ruleset: RuleSet, position: AnyPosition, declared: Declaration) -> Work[Figure]:
    """Work out the odds that a button shows for an allowed declaration's goal."""
    if is_met_unrolled(ruleset, position, declared):
        return Figure(Odds(ALWAYS, ALWAYS))
    odds = yield from goal_odds(ruleset, position, declared)
    if odds.is_exact() or (position.bounds and odds.spread() <= _TELLING_WITHIN):
        return Figure(odds)
    if_it_hits = yield from goal_odds(ruleset, position, declared, if_it_hits=True)
    says_more = if_it_hits.high.scaled(100) < 100 and if_it_hits != odds
    return Figure(if_it_hits, "if it hits") if says_more else Figure(odds)


def shares(all_odds: list[Odds]) -> list[str]:
    """Return odds as percentages that add up to 100, if the odds are all exact.

    The first is rounded as it would be if it stood alone.
    """
    if not all([odds.is_exact() for odds in all_odds]):
        return [odds.percent() for odds in all_odds]
    chances = [odds.low for odds in all_odds]
    whole = [chances[0].scaled(100)] + [100 * c.ways // c.total for c in chances[1:]]
    rests = [(-(10**6 * c.ways // c.total % 10**4), n) for n, c in enumerate(chances) if n]
    for _, place in sorted(rests)[: max(0, 100 - sum(whole))]:
        whole[place] += 1
    return [chance.percent(rounded) for chance, rounded in zip(chances, whole)]
