"""Hit points and their like: a full value on the sheet, and a count of what has been lost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeVar

from rules.engine.state.position import Fighter
from rules.engine.values.kinds import MOST_DAMAGE, Data

F = TypeVar("F", bound=Fighter)


@dataclass(frozen=True)
class Meter:
    name: str  # the field of the sheet; the fighter's own is this with "_lost"
    label: str
    when_empty: str  # how a fighter goes out at 0
    is_a_tally: bool = False  # it counts up beside the others, and shows only once it has begun

    def full(self, fighter: Fighter) -> int | None:
        return fighter.sheet.number(self.name)

    def lost(self, fighter: Fighter) -> int:
        lost: int = getattr(fighter, self.name + "_lost")
        return lost

    def left(self, fighter: Fighter) -> int | None:
        full = self.full(fighter)
        return None if full is None else max(0, full - self.lost(fighter))

    def thresholds(self, fighter: Fighter) -> list[int]:
        """The least losses that do more than move the number."""
        return [self.left(fighter) or 0]

    def reading(self, fighter: Fighter) -> int | None:
        return self.lost(fighter) if self.is_a_tally else self.left(fighter)

    def losing(self, fighter: F, amount: int) -> F:
        """The fighter after losing `amount`, or after healing if that is negative."""
        most = self.full(fighter) or MOST_DAMAGE
        lost = max(0, min(most, min(most, self.lost(fighter)) + amount))
        change: dict[str, Data] = {self.name + "_lost": lost}
        return replace(fighter, **change)
