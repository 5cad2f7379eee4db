"""What an old-school fight is made of."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from rules.engine.running import context as bout
from rules.engine.running import runner as play
from rules.engine.state import declarations, position
from rules.engine.values.dice import Dice
from rules.games.common.turns import round_records

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
LIMBS = ("weapon-arm", "off-arm", "leg")
DESCENDING_FROM = 19  # ascending armor class is this less descending; a bonus, this less THAC0
HOLDS = (
    ("grab", "{0} has hold of {1}"),
    ("pin-limb", "{0} pins {1}’s {2}"),
    ("takedown", "{0} holds {1} down"),
    ("bearhug", "{0} has {1} in a bearhug"),
    ("choke", "{0} is choking {1}"),
)

Comparison: TypeAlias = tuple[str, str]  # an ability of mine against one of theirs


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: Dice = Dice(1, 6)
    flail: bool | None = None  # None only until the name has been looked at
    natural: bool = False
    grabs: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Sheet(position.Sheet):
    weapon: Weapon | None = None
    strength: int | None = 10
    dexterity: int | None = 10
    constitution: int | None = 10
    intelligence: int | None = 10
    wisdom: int | None = 10
    charisma: int | None = 10
    hp: int | None = 6
    ac: int | None = 10
    attack_bonus: int | None = 0
    attacks: int | None = 1
    crush: Dice | None = None
    resists: int | None = 0
    spares: tuple[Weapon, ...] = ()


@dataclass(frozen=True)
class Fighter(round_records.Fighter):
    sheet: Sheet
    weapon: Weapon | None = None
    out_in: int = 0  # the round in which they went out

    def on_going_out(self, time: int) -> dict[str, object]:
        return {} if self.out else {"out_in": time}


@dataclass(frozen=True)
class Hold(position.Hold):
    kind: str = "grab"
    pins_arms: bool = False

    def words(self) -> str:
        return dict(HOLDS)[self.kind]

    def traits(self) -> list[str]:
        if self.kind == "pin-limb":
            return [self.part.replace("-", " ") + " pin"]
        if self.kind == "grab":
            return ["arm pin"] if self.pins_arms else []
        return [self.kind]

    def upkeep(self) -> str:
        return self.kind if self.kind in ("bearhug", "choke") else ""

    def grip(self) -> tuple[str, tuple[str, ...]]:
        arms = ("off-arm",) if self.kind in ("grab", "pin-limb") else LIMBS[:2]
        return "neck" if self.kind == "choke" else self.part, arms

    def holds_down(self) -> bool:
        return self.kind == "takedown"

    def report(self) -> dict[str, str]:
        return {"part": self.part, "kind": self.kind}


@dataclass(frozen=True)
class Invented:
    """A manoeuvre that the table has made up."""

    name: str
    resembles: str
    edge: Comparison | None = None


@dataclass(frozen=True)
class House(round_records.House):
    armor: str = "ascending"
    attack: str = "bonus"
    naturals: bool = True
    prone: int = 2
    held_target: int = 0
    opposed_escape: bool = True
    contact_skips_attack: bool = False
    manoeuvres: tuple[Invented, ...] = ()
    pile_on: bool = False

    def armor_class(self, ascending: int) -> int:
        """As this table's books print it."""
        return DESCENDING_FROM - ascending if self.armor == "descending" else ascending


@dataclass(frozen=True)
class Position(round_records.Position[Fighter, Hold]):
    house: House
    crushed: tuple[tuple[int, int], ...] = ()  # holder and victim, this round
    # The GM's answers as format version 1 kept them: who, ability, whom, ability, is it higher.
    learned: tuple[tuple[int, str, int, str, bool], ...] = ()

    def on_new_round(self) -> dict[str, object]:
        return {"crushed": ()}

    def can_be_lost(self, weapon: object) -> bool:
        return isinstance(weapon, Weapon) and not weapon.natural

    def forgetting(self, who: int, numbers: list[str] | None = None) -> position.AnyPosition:
        gone = [(who, name) for name in (ABILITIES if numbers is None else numbers)]
        kept = [fact for fact in self.learned if fact[:2] not in gone and fact[2:4] not in gone]
        return position.Position.forgetting(replace(self, learned=tuple(kept)), who, numbers)

    def has_arms_pinned(self, who: int) -> bool:
        return any([hold.pins_arms for hold in self.holds_on(who)])

    def has_pinned(self, who: int, limb: str) -> bool:
        return any([hold.part == limb for hold in self.holds_on(who)])

    def wielded(self, who: int) -> Weapon | None:
        """The weapon that a fighter can swing."""
        return None if self.has_pinned(who, "weapon-arm") else self.fighter(who).weapon


@dataclass(frozen=True)
class Declaration(declarations.Declaration):
    edge: Comparison | None = None
    note: str = ""


Play: TypeAlias = play.Play[Position]


class Bout(bout.Bout[Position, Fighter, Declaration]):
    shaken: tuple[Hold, ...] = ()  # the holds that a shake-off's die has beaten
