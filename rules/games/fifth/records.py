"""The fifth edition sheet, its weapons, and the numbers that follow from others."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

from rules.engine.definitions.actions import ASK
from rules.engine.definitions.ruleset import Derived
from rules.engine.state.schema import FLAG
from rules.engine.values.kinds import Field, Many, Maybe, Number, OneOf, Secret, Shape, capital
from rules.games.common.turns import round_records
from rules.games.d20 import records
from rules.games.d20.records import (
    FOLLOWS,
    UNARMED,
    Fighter,
    ability_modifier,
    bare_hands,
)
from rules.games.d20.schema import (
    DEXTERITY,
    HANDS,
    SIZE_LIMIT,
    STRENGTH,
    TOTAL,
    formula_for,
    schema,
    total,
    weapon_shape,
)

DC_BASE = 8
MOST_ATTACKS = 12
_THAT_MATTER = "grappled prone restrained"
_OTHERS = "blinded charmed deafened exhaustion frightened incapacitated invisible paralyzed"
CONDITIONS = tuple(f"{_THAT_MATTER} {_OTHERS} petrified poisoned stunned unconscious".split())


@dataclass(frozen=True)
class Grab:
    dc: int | None = 0  # with none, the holder's own
    restrains: bool = False
    size: str = ""  # the largest that it takes, if there is a limit


@dataclass(frozen=True)
class Weapon(records.Weapon):
    hands: int = 1
    grab: Grab | None = None

    def hands_used(self) -> int:
        return self.hands


@dataclass(frozen=True)
class Sheet(records.Sheet):
    strength: int | None = 10
    dexterity: int | None = 10
    proficiency: int | None = 2
    athletics: int | None = FOLLOWS
    acrobatics: int | None = FOLLOWS
    strength_save: int | None = FOLLOWS
    dexterity_save: int | None = FOLLOWS
    grapple_dc: int | None = FOLLOWS
    attacks: int | None = 1
    immune: tuple[str, ...] = ()

    def fists(self) -> Weapon:
        damage = bare_hands(0, self.strength, 1)
        damage = replace(damage, plus=damage.plus and max(0, damage.plus))
        return Weapon(UNARMED, self.unarmed, damage, natural=True)


@dataclass(frozen=True)
class House(round_records.House):
    edition: str = "2024"


@dataclass(frozen=True)
class Declaration(records.Declaration):
    advantage: int = 0
    their_advantage: int = 0
    defence: str = ""  # the better one


class Bout(records.Bout):
    declared: Declaration

    def weapon(self) -> Weapon:
        return cast("Weapon", super().weapon())

    def is_2014(self) -> bool:
        return cast("House", self.at.house).edition == "2014"


def sheet_of(fighter: Fighter) -> Sheet:
    return cast("Sheet", fighter.sheet)


_EDGE = OneOf((0, 1, -1), ("Neither", "Advantage", "Disadvantage"))
ADVANTAGE = Field("advantage", _EDGE, "Your roll has")
THEIR_ADVANTAGE = Field("their_advantage", _EDGE, "Their roll has")
_GRAB = Shape(
    Grab, (Field("dc", TOTAL, "Escape DC"), Field("restrains", FLAG), Field("size", SIZE_LIMIT))
)

SCHEMA = schema(
    (
        Sheet,
        (
            replace(STRENGTH, is_main=True),
            replace(DEXTERITY, is_main=True),
            Field("proficiency", Secret(Number(0, 20)), "Proficiency bonus", is_main=True),
            total("athletics", "Athletics", True),
            total("acrobatics", "Acrobatics"),
            total("strength_save", "Strength save"),
            total("dexterity_save", "Dexterity save"),
            total("grapple_dc", "Grapple and escape DC"),
            total("unarmed", "Unarmed attack bonus"),
            Field("attacks", Secret(Number(1, MOST_ATTACKS)), "Attacks a turn"),
            Field("immune", Many(OneOf(CONDITIONS), len(CONDITIONS)), "Immune to"),
        ),
    ),
    weapon_shape(Weapon, HANDS, Field("grab", Maybe(_GRAB))),
    ("grappler",),
    (
        Declaration,
        (ADVANTAGE, THEIR_ADVANTAGE, Field("defence", OneOf(("", "strength", "dexterity", ASK)))),
    ),
    ("attacks", "immune"),
    House,
    (Field("edition", OneOf(("2024", "2014")), "Edition"),),
)


def _modifier_of(name: str, score: str) -> Derived:
    return formula_for(name, f"the {capital(score)} modifier", score, ability_modifier)


def _proficient(name: str, base: int) -> Derived:
    return formula_for(
        name,
        "Strength modifier + proficiency bonus" + (f" + {base}" if base else ""),
        "strength proficiency",
        lambda strength, proficiency: base + ability_modifier(strength) + proficiency,
    )


DERIVED = (
    _modifier_of("athletics", "strength"),
    _modifier_of("acrobatics", "dexterity"),
    _modifier_of("strength_save", "strength"),
    _modifier_of("dexterity_save", "dexterity"),
    _proficient("unarmed", 0),
    _proficient("grapple_dc", DC_BASE),
)
