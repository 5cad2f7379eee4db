"""Which unknown numbers decide whether a declaration works, found by running its rule."""

from typing import TypeAlias, cast

from rules.analysis.branches import Branch, World, odds_range
from rules.analysis.odds import all_branches
from rules.analysis.work import Work
from rules.engine import AnyPosition, Chance, Declaration, Odds, RuleSet, distinct

Need: TypeAlias = tuple[int, str]  # This is a fighter, and the path of a number on their sheet.


class _Listing(Branch):
    """A branch that lists the unknown numbers that it meets before the outcome is known."""

    needs: tuple[Need, ...] = ()

    def meet_unknown(self, numbers: list[Need]) -> None:
        """Add unknown numbers to `needs`, if they are met before the outcome is known."""
        if not (self.decided or self.outcome):
            self.needs += tuple([need for need in numbers if need not in self.needs])


class _Scouting(_Listing):
    """A listing that strays from the first result at one fork at most, so that runs are few."""

    def _follow(self) -> int:
        if any([fork.taken for fork in self.path[: self.depth]]):
            self.path[self.depth].bands = self.path[self.depth].bands[:1]
        return super()._follow()


def needs_of(ruleset: RuleSet, position: AnyPosition, declared: Declaration) -> list[Need]:
    """List the unknown numbers that a declaration's goal depends on, without working out odds."""
    runs = all_branches(_Scouting, ruleset, position, declared)
    return distinct([need for branch, _ in runs for need in cast("_Listing", branch).needs])


def odds_and_needs(
    ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Work[tuple[Odds, list[Need]]]:
    """Work out the odds of a declaration's goal, and the unknown numbers that they depend on."""
    parts: list[tuple[World, Chance]] = []
    needs: list[Need] = []
    for branch, shares in all_branches(_Listing, ruleset, position, declared):
        parts += shares.counted(branch.is_won()) if shares else []
        needs += cast("_Listing", branch).needs
        yield
    return odds_range(parts), distinct(needs)
