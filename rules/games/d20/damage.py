"""Damage as the d20 games print it: a sum of dice and a number."""

from __future__ import annotations

from dataclasses import dataclass

from rules.engine.errors import Invalid, quoted
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import Data, DiceKind, Kind, Number, tidy, whole_number

_MOST_GROUPS = 4
_PLUS = Number(-999, 999)


@dataclass(frozen=True)
class Damage:
    dice: tuple[Dice, ...] = ()
    plus: int | None = 0  # None if only the GM knows any of it

    def __str__(self) -> str:
        if self.plus is None or not self.dice:
            return "?" if self.plus is None else str(self.plus)
        first = Dice(self.dice[0].count, self.dice[0].sides, self.plus)
        return "+".join([str(dice) for dice in (first,) + self.dice[1:]])

    def multiplied(self, times: int) -> Damage:
        """Its first dice and its number. Extra dice never are."""
        first = tuple([Dice(dice.count * times, dice.sides) for dice in self.dice[:1]])
        return Damage(first + self.dice[1:], self.plus and self.plus * times)

    def with_dice_doubled(self) -> Damage:
        return Damage(tuple([Dice(2 * dice.count, dice.sides) for dice in self.dice]), self.plus)


UNKNOWN_DAMAGE = Damage((), None)


class DamageKind(Kind):
    def __init__(self, unknown: Damage | None = UNKNOWN_DAMAGE) -> None:
        self.unknown = unknown

    def read(self, plain: Data) -> Data:
        text = tidy(str(plain)).lower().replace(" ", "") if type(plain) in (str, int) else ""
        if text == "?" and self.unknown:
            return self.unknown
        pieces = text[:60].replace("-", "+-").lstrip("+").split("+")
        numbers = [whole_number(piece) for piece in pieces if "d" not in piece]
        dice = [piece for piece in pieces if "d" in piece]
        if None in numbers or len(dice) > _MOST_GROUPS or len(text) > 60:
            raise Invalid(f"{quoted(plain)} is not damage such as 1d8+2 or 2d6+4+1d6")
        plus = _PLUS.read(sum([number or 0 for number in numbers]))
        return Damage(tuple([DiceKind().read(piece) for piece in dice]), plus)

    def write(self, value: Data) -> Data:
        return str(value)

    def known(self) -> Kind:
        return DamageKind(None) if self.unknown else self

    def hides(self, value: Data) -> bool:
        return value.plus is None


DAMAGE = DamageKind()
