"""The PF2 sheet, its weapons and its conditions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from rules.engine.definitions.conditions import Condition
from rules.engine.state.schema import FLAG, ID, NAME
from rules.engine.values.dice import Dice
from rules.engine.values.kinds import Field, Many, Maybe, Number, OneOf, Row, Secret, Shape
from rules.games.common.turns.round_records import ROUND
from rules.games.d20 import records
from rules.games.d20.damage import DAMAGE, Damage
from rules.games.d20.notation import Ability
from rules.games.d20.records import GRAPPLED, RESTRAINED, SWALLOWED, UNARMED, Position
from rules.games.d20.schema import HANDS, TOTAL, schema, total, weapon_shape

TRAITS = ("grapple", "trip", "shove", "disarm", "grab", "improved-grab", "knockdown", "push")
FIST = Damage((Dice(1, 4),))

CAUGHT_OFF_GUARD = Condition("off-guard")
WEAK_GRIP = Condition("weak-grip", "{0}’s grip on the weapon is weakened")
STUCK = Condition("stuck", "{0} cannot try to Escape again this turn", settable=False)


@dataclass(frozen=True)
class Weapon(records.Weapon):
    hands: int = 1
    agile: bool = False
    traits: tuple[str, ...] = ()

    def hands_used(self) -> int:
        return self.hands

    def grabs(self) -> bool:
        return "grab" in self.traits or "improved-grab" in self.traits


@dataclass(frozen=True)
class Constrict:
    damage: Damage
    dc: int | None = 15


@dataclass(frozen=True)
class Sheet(records.Sheet):
    unarmed: int | None = 0
    athletics: int | None = 0
    acrobatics: int | None = 0
    fortitude: int | None = 0
    reflex: int | None = 0
    assurance: int | None = 0
    constrict: Constrict | None = None

    def fists(self) -> Weapon:
        return Weapon(UNARMED, self.unarmed, FIST, True, agile=True)


@dataclass(frozen=True)
class Fighter(records.Fighter):
    # Their last Strike, if it hit: the target, the weapon, the round and the actions spent.
    struck: tuple[int, str, int, int] | None = None


@dataclass(frozen=True)
class Declaration(records.Declaration):
    assurance: bool = False


class Bout(records.Bout):
    declared: Declaration

    def weapon(self) -> Weapon:
        return cast("Weapon", super().weapon())

    def ready(self) -> list[Weapon]:
        return cast("list[Weapon]", self.actor.ready())

    def sheet(self) -> Sheet:
        return cast("Sheet", self.actor.sheet)


def last_strike(at: Position, who: int) -> tuple[int, str] | None:
    """The target and the weapon, if the last action was a hit that can be followed up."""
    struck = cast("Fighter", at.fighter(who)).struck
    is_last = struck and struck[2:] == (at.round, len(at.spent)) and at.find(struck[0])
    return struck[:2] if struck and is_last else None


def is_off_guard(at: Position, fighter: records.Fighter) -> bool:
    return fighter.prone or bool(at.holds_on(fighter.id) or CAUGHT_OFF_GUARD.value(at, fighter))


def is_grabbed(at: Position, fighter: records.Fighter) -> bool:
    is_held = at.held_as(fighter.id, GRAPPLED, SWALLOWED)
    return is_held is not None and not at.held_as(fighter.id, RESTRAINED)


_CONSTRICT = Shape(Constrict, (Field("damage", DAMAGE), Field("dc", TOTAL)))
SCHEMA = schema(
    (
        Sheet,
        (
            total("athletics", "Athletics", True),
            total("fortitude", "Fortitude save", True),
            total("reflex", "Reflex save", True),
            total("acrobatics", "Acrobatics"),
            total("unarmed", "Unarmed attack modifier"),
            Field(
                "assurance",
                Secret(Number(0, 60)),
                "Assurance in Athletics",
                "Its fixed result, or 0.",
            ),
            Field(
                "constrict",
                Ability(_CONSTRICT),
                "Constricts for",
                "Damage and a DC, such as: 1d8+4 dc 18",
            ),
        ),
    ),
    weapon_shape(
        Weapon,
        HANDS,
        Field("agile", FLAG, "It is agile"),
        Field("traits", Many(OneOf(TRAITS), len(TRAITS)), "Its traits"),
    ),
    ("titan-wrestler",),
    (Declaration, (Field("assurance", FLAG),)),
    ("constrict",),
    fighter=(Fighter, (Field("struck", Maybe(Row(ID, NAME, ROUND, Number(0, 200)))),)),
)
