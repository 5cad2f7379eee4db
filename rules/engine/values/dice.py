"""Dice expressions, and counting the ways in which dice can fall."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return "?"
        return f"{self.count}d{self.sides}" + (f"{self.plus:+d}" if self.plus else "")


UNKNOWN_DICE = Dice(0, 0)


def _binomial(n: int, k: int) -> int:
    result = 1
    for i in range(min(k, n - k)):
        result = result * (n - i) // (i + 1)
    return result


def ways_at_most(count: int, sides: int, total: int) -> int:
    """How many of the sides**count falls sum to `total` or less, by inclusion and exclusion."""
    if total >= count * sides:
        return int(sides**count)
    ways = 0
    for too_high in range((total - count) // sides + 1):
        term = _binomial(count, too_high) * _binomial(total - too_high * sides, count)
        ways += -term if too_high % 2 else term
    return ways
