"""Which unknown numbers decide whether a declaration works, found by running its rule."""

from dataclasses import dataclass
from typing import cast

from rules.analysis.branches import Branch
from rules.analysis.odds import all_branches
from rules.engine import AnyPosition, Declaration, Phrase, RuleSet


@dataclass(frozen=True)
class Need:
    """An unknown number, by fighter and name, or two of which it only matters which is higher."""

    numbers: tuple[tuple[int, str], ...]
    question: Phrase | None = None


class _Listing(Branch):
    """A branch that lists the unknown numbers that it meets before the outcome is known."""

    needs: tuple[Need, ...] = ()

    def meet_unknown(self, numbers: list[tuple[int, str]], comparison: Phrase | None) -> None:
        """Add unknown numbers to `needs`, if they are met before the outcome is known."""
        if self.decided or self.outcome:
            return
        if comparison and len({who for who, _ in numbers}) == 2:
            self.needs += (Need(tuple(numbers), comparison),)
        else:
            shown = [field.name for field in self.schema.sheet.fields if field.is_public]
            self.needs += tuple([Need((one,)) for one in numbers if one[1] not in shown])


def needs(ruleset: RuleSet, position: AnyPosition, declared: Declaration) -> list[Need]:
    """List the unknown numbers that decide whether a declaration works."""
    runs = all_branches(_Listing, ruleset, position, declared)
    met = [need for branch, _ in runs for need in cast("_Listing", branch).needs]
    return [need for place, need in enumerate(met) if met.index(need) == place]
