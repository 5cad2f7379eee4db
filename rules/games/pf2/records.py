"""The PF2 sheet, its weapons and its types of bonus."""

from dataclasses import dataclass
from typing import Any, cast

from rules.engine import (
    FLAG,
    ID,
    NAME,
    BonusType,
    Dice,
    Many,
    Maybe,
    Number,
    OneOf,
    OrUnknown,
    Row,
    Shape,
    public,
    stored,
)
from rules.games.common.round_records import ROUND
from rules.games.d20 import records
from rules.games.d20.notation import Ability
from rules.games.d20.records import (
    DAMAGE,
    TOTAL,
    UNARMED,
    Position,
    schema,
    total,
)
from rules.games.d20.tags import OWN_SAVES, d20_modifiers

TRAITS = ("grapple", "trip", "shove", "disarm", "grab", "improved-grab", "knockdown", "push")
FIST = Dice(1, 4)


@dataclass(frozen=True)
class Weapon(records.Weapon):
    hands: int = public(Number(1, 2), 1, "Hands that it takes")
    agile: bool = public(FLAG, False, "It is agile")
    traits: tuple[str, ...] = public(Many(OneOf(TRAITS), len(TRAITS)), (), "Its traits")

    def hands_used(self) -> int:
        return self.hands

    def grabs(self) -> bool:
        """Say whether the weapon has Grab or Improved Grab, so that a hit can start a grapple."""
        return "grab" in self.traits or "improved-grab" in self.traits


@dataclass(frozen=True)
class Constrict:
    """A monster's Constrict ability: its damage, and the DC of the save against it."""

    damage: Dice | None = stored(DAMAGE)
    dc: int | None = stored(TOTAL, 15)


@dataclass(frozen=True)
class Sheet(records.Sheet):
    athletics: int | None = total("Athletics", is_main=True)
    fortitude: int | None = total("Fortitude save", is_main=True)
    reflex: int | None = total("Reflex save", is_main=True)
    acrobatics: int | None = total("Acrobatics")
    unarmed: int | None = total("Unarmed attack modifier")
    assurance: int | None = stored(
        OrUnknown(Number(0, 60)), 0, "Assurance in Athletics", "Its fixed result, or 0."
    )
    constrict: Constrict | None = public(
        Ability(Shape(Constrict)), None, "Constricts for", "Damage and a DC, such as: 1d8+4 dc 18"
    )

    def fists(self) -> Weapon:
        """Return the agile unarmed strike that every fighter has."""
        return Weapon(UNARMED, self.unarmed, FIST, True, agile=True)


@dataclass(frozen=True)
class Fighter(records.Fighter):
    # If their last Strike hit, this has its target, its weapon, the round and the actions spent.
    struck: tuple[int, str, int, int] | None = public(
        Maybe(Row(ID, NAME, ROUND, Number(0, 200))), None
    )


@dataclass(frozen=True)
class Declaration(records.Declaration):
    assurance: bool = public(FLAG, False)


class ActionContext(records.ActionContext):
    declared: Declaration

    def weapon(self) -> Weapon:
        """Return the declared weapon, or else the actor's first usable one."""
        return cast("Weapon", super().weapon())

    def ready(self) -> list[Weapon]:
        """Return the actor's usable weapons: the one in hand, natural ones and fists."""
        return cast("list[Weapon]", self.actor.ready())

    def sheet(self) -> Sheet:
        """Return the actor's sheet."""
        return cast("Sheet", self.actor.sheet)


def last_strike(position: Position, who: int) -> tuple[int, str] | None:
    """Return the target and weapon of a fighter's last action, if it is a hit to follow up."""
    struck = cast("Fighter", position.fighter(who)).struck
    is_last = (
        struck and struck[2:] == (position.round, len(position.spent)) and position.find(struck[0])
    )
    return struck[:2] if struck and is_last else None


def _best_and_worst(amounts: list[Any]) -> list[int]:
    """Return the indexes of the best bonus, the worst penalty and all that are not numbers."""
    numbers = [amount for amount in amounts if isinstance(amount, int)] + [0]
    kept = [amounts.index(amount) for amount in (max(numbers), min(numbers)) if amount]
    return kept + [place for place, amount in enumerate(amounts) if not isinstance(amount, int)]


CIRCUMSTANCE, STATUS, ITEM = [
    BonusType(name, _best_and_worst, is_printed=True) for name in ("circumstance", "status", "item")
]
SCHEMA = schema(
    Sheet,
    Weapon,
    ("titan-wrestler",),
    fighter=Fighter,
    declaration=Declaration,
    modifier=d20_modifiers((OWN_SAVES,), (CIRCUMSTANCE, STATUS, ITEM)),
)
