"""Dice expressions, and counting the ways in which dice can fall."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Dice:
    """Dice and a number to add up, such as 2d6+4+1d6. All damage has this type."""

    count: int = 0
    sides: int = 0
    plus: int = 0
    extra: tuple[Dice, ...] = ()  # These are any further groups of dice. They have no `plus`.

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        first = f"{self.count}d{self.sides}" + (f"{self.plus:+d}" if self.plus else "")
        return "+".join([first] + [str(group) for group in self.extra])

    def __add__(self, other: Dice) -> Dice:
        first, *extra = self.groups() + other.groups() or [NO_DICE]
        return Dice(first.count, first.sides, self.plus + other.plus, tuple(extra))

    def groups(self) -> list[Dice]:
        """Return each group of dice, without the number."""
        return [Dice(self.count, self.sides)] + list(self.extra) if self.count else []

    def multiplied(self, times: int) -> Dice:
        """Multiply the first group of dice and the number. Extra dice are never multiplied."""
        return Dice(self.count * times, self.sides, self.plus * times, self.extra)

    def with_dice_doubled(self) -> Dice:
        """Return twice as many of each die, with the added number unchanged."""
        return sum([group.multiplied(2) for group in self.groups()], Dice(plus=self.plus))


NO_DICE = Dice()


def dice_text(dice: Dice | None) -> str:
    """Return dice as they are printed, or a question mark if they are unknown."""
    return "?" if dice is None else str(dice)


def how_much(dice: Dice | None, share: str = "") -> str:
    """Return the words before "damage", such as "1d6", "double 1d6", or "some" if it is unknown."""
    return f"{share}{dice or ('the' if share else 'some')}"


def _binomial(n: int, k: int) -> int:
    """Count the ways to choose `k` things from `n`."""
    result = 1
    for i in range(min(k, n - k)):
        result = result * (n - i) // (i + 1)
    return result


def ways_at_most(count: int, sides: int, total: int) -> int:
    """Count the ways in which `count` dice can add up to `total` or less.

    The count is made by inclusion and exclusion.
    """
    if total >= count * sides:
        return int(sides**count)
    ways = 0
    for too_high in range((total - count) // sides + 1):
        term = _binomial(count, too_high) * _binomial(total - too_high * sides, count)
        ways += -term if too_high % 2 else term
    return ways
