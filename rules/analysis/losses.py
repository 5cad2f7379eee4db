"""The chance of each amount of damage, kept outside positions so that there are fewer of them."""

from __future__ import annotations

from rules.analysis.work import Work
from rules.engine import Chance, Dice, gcd


class Losses:
    """A distribution of damage: `ways[n]` out of `total` is the chance of losing `least + n`."""

    def __init__(self, least: int, ways: list[int], total: int) -> None:
        self.least = least
        self.ways = ways
        self.total = total

    def chance(self) -> Chance:
        """Return the chance of all the amounts together."""
        return Chance(sum(self.ways), self.total)

    def mean(self) -> Chance:
        """Return the sum of each amount times its chance, which is not divided by `chance()`."""
        return Chance(sum([n * ways for n, ways in enumerate(self.ways, self.least)]), self.total)

    def times(self, chance: Chance) -> Losses:
        """Return these losses with every chance multiplied by `chance`."""
        ways = self.ways if chance.ways == 1 else [ways * chance.ways for ways in self.ways]
        return Losses(self.least, ways, self.total * chance.total)

    def __add__(self, other: Losses) -> Losses:
        shared, least = gcd(self.total, other.total), min(self.least, other.least)
        ways = [0] * (max(self.least + len(self.ways), other.least + len(other.ways)) - least)
        for part, factor in ((self, other.total // shared), (other, self.total // shared)):
            for place, count in enumerate(part.ways, part.least - least):
                ways[place] += count * factor
        return Losses(least, ways, self.total // shared * other.total)

    def more(self, amount: int, limit: int) -> Losses:
        """Add a fixed amount, and keep the totals that are below `limit`."""
        least = self.least + amount
        return Losses(least, self.ways[: max(0, limit - least)], self.total)

    def after(self, dice: Dice, limit: int) -> Work[Losses]:
        """Add a roll of dice, which counts as at least 1, and keep the totals below `limit`."""
        if dice.count + dice.plus >= 1:
            return (yield from self._after_all(dice, limit))
        alone = yield from Losses(0, [1], 1)._after_all(dice, limit)
        too_low = 2 - alone.least
        results = [sum(alone.ways[:too_low])] + alone.ways[too_low:]
        total = Losses(self.least, [], self.total * alone.total)
        for amount, ways in enumerate(results, 1):
            total += self.more(amount, limit).times(Chance(ways, alone.total))
            yield
        return total

    def _after_all(self, dice: Dice, limit: int) -> Work[Losses]:
        """Do as `after` does, without raising a low roll to 1."""
        losses = self.more(dice.count + dice.plus, limit)
        for _ in range(dice.count if losses.ways else 0):
            losses = losses.spread_by(dice.sides, limit)
            yield
        return losses

    def spread_by(self, sides: int, limit: int) -> Losses:
        """Add a die numbered from 0, as a sliding sum. Keep the amounts below `limit`."""
        before, ways, window = self.ways, [], 0
        for place in range(min(len(before) + sides - 1, limit - self.least)):
            if place < len(before):
                window += before[place]
            if place >= sides:
                window -= before[place - sides]
            ways.append(window)
        return Losses(self.least, ways, self.total * sides)
