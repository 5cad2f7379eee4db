"""Their sheets, weapons and nonlethal damage."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.engine.running.checks import Factor
from rules.engine.state.meters import MOST_DAMAGE, Meter
from rules.engine.state.position import End
from rules.engine.state.schema import FLAG
from rules.engine.values.kinds import Field, Number, OneOf, Secret
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.d20 import records
from rules.games.d20.damage import DAMAGE, Damage
from rules.games.d20.notation import Ability
from rules.games.d20.records import FOLLOWS, SIZES, UNARMED, ability_modifier, bare_hands
from rules.games.d20.schema import DEXTERITY, STRENGTH, formula_for, total, weapon_shape

LIGHT, ONE_HANDED, TWO_HANDED = "light", "one-handed", "two-handed"
_TO_HIT = (8, 4, 2, 1, 0, -1, -2, -4, -8)  # by size
_FIST = (1, 1, 1, 2, 3, 4, 6, 8, 12)


def size_to_hit(size: str) -> int:
    return _TO_HIT[SIZES.index(size)]


@dataclass(frozen=True)
class Weapon(records.Weapon):
    grip: str = ONE_HANDED
    threat: int = 20
    multiplier: int = 2
    grab: bool = False
    trip: bool = False
    rake: bool = False
    count: int = 1  # of a natural one, how many attacks it makes in a full attack
    reach: str = ""  # the largest size that it grabs, where the sheet says

    def grabs(self) -> bool:
        return self.grab

    def is_light(self) -> bool:
        return self.natural or self.grip == LIGHT


@dataclass(frozen=True)
class Sheet(records.Sheet):
    bab: int | None = 0
    strength: int | None = 10
    dexterity: int | None = 10
    escape_artist: int | None = FOLLOWS
    concentration: int | None = 0
    constrict: Damage | None = None

    def fists(self) -> Weapon:
        damage = bare_hands(_FIST[SIZES.index(self.size)], self.strength)
        return Weapon(UNARMED, self.unarmed, damage, True)


@dataclass(frozen=True)
class Declaration(records.Declaration):
    harm: str = ""  # "lethal" or "nonlethal"
    grab: str = ""  # "limb", to hold with that alone
    spell_level: int = 1


class Bout(records.Bout):
    """Each game says how its conditions bear on an attack."""

    declared: Declaration
    land: Callable[[bool], int]  # deals the blow that has hit, lethally or not
    margin: int | None = None  # by which a manoeuvre has succeeded, if that is known
    grab_lead: int  # by how many sizes one who grabs on a hit must be the larger

    def weapon(self) -> Weapon:
        return cast("Weapon", super().weapon())

    def sheet(self) -> Sheet:
        return cast("Sheet", self.actor.sheet)

    def takes_weapon(self) -> bool:
        """Whether a disarm leaves it in the actor's hand."""
        return self.actor.ready()[0].name == UNARMED

    def has_room(self) -> bool:
        """For one more to grapple the target."""
        raise NotImplementedError

    def hold_end(self) -> End | None:
        """Of a grapple that the actor begins now."""
        return None

    def exposure(self) -> list[Factor]:
        """What is added to the target's armor class."""
        raise NotImplementedError

    def hindrance(self) -> list[Factor]:
        """What a grapple adds to the actor's attack."""
        raise NotImplementedError


class Nonlethal(Meter):
    """It fells a fighter once it is more than the hit points that they have left."""

    def full(self, fighter: Any) -> int | None:
        left = HIT_POINTS.left(fighter)
        return None if left is None else left + 1

    def thresholds(self, fighter: Any) -> list[int]:
        """One point short of felling, it staggers."""
        left = self.left(fighter) or 0
        return [left - 1, left]

    def losing(self, fighter: Any, amount: int) -> Any:
        lost = max(0, min(MOST_DAMAGE, self.lost(fighter) + amount))
        return replace(fighter, nonlethal_lost=lost)


NONLETHAL = Nonlethal("nonlethal", "nonlethal", "unconscious", True)

WEAPON = weapon_shape(
    Weapon,
    Field("grip", OneOf((LIGHT, ONE_HANDED, TWO_HANDED)), "Its grip"),
    Field("threat", Number(2, 20), "It threatens from"),
    Field("multiplier", Number(1, 6), "Its multiplier"),
    Field("grab", FLAG),
    Field("trip", FLAG, "It can trip"),
    Field("rake", FLAG),
    Field("count", Number(1, 12)),
    Field("reach", OneOf(("",) + SIZES)),
)
FIELDS = (
    Field("bab", Secret(Number(0, 60)), "Base attack bonus", is_main=True),
    replace(STRENGTH, is_main=True),
    replace(DEXTERITY, is_main=True),
    total("unarmed", "Melee attack bonus"),
    total("escape_artist", "Escape Artist"),
    total("concentration", "Concentration"),
    Field("constrict", Ability(DAMAGE), "Constricts for", "Damage, such as 1d8+4."),
)
SPELL_LEVEL = Field("spell_level", Number(0, 9), "Level of the spell", is_main=True)
DECLARATION = (
    Declaration,
    (
        Field("harm", OneOf(("", "lethal", "nonlethal"))),
        Field("grab", OneOf(("", "limb"))),
        SPELL_LEVEL,
    ),
)
DERIVED = (
    formula_for(
        "unarmed",
        "base attack bonus + Strength modifier + size modifier",
        "bab strength size",
        lambda bab, strength, size: bab + ability_modifier(strength) + size_to_hit(size),
    ),
    formula_for("escape_artist", "the Dexterity modifier", "dexterity", ability_modifier),
)
