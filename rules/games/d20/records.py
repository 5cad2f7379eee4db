"""What a d20 fight is made of. Each game extends the sheet and the weapon."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from rules.engine.running import context as bout
from rules.engine.running import runner as play
from rules.engine.state import declarations, position
from rules.engine.state.position import End
from rules.engine.values.dice import Dice
from rules.games.common.turns import round_records
from rules.games.d20.damage import UNKNOWN_DAMAGE, Damage

SIZES = (
    "fine",
    "diminutive",
    "tiny",
    "small",
    "medium",
    "large",
    "huge",
    "gargantuan",
    "colossal",
)
FOLLOWS = -30  # stands in a sheet only until a number that was not given has been derived
UNARMED = "unarmed strike"
GRAPPLED, PINNED, RESTRAINED, SWALLOWED = "grappled", "pinned", "restrained", "swallowed"
HOLDS = (  # a kind, its words, and a noun for what it does beyond holding
    (GRAPPLED, "{0} has hold of {1}", ""),
    (PINNED, "{0} pins {1}", "pin"),
    (RESTRAINED, "{0} restrains {1}", "restraint"),
    (SWALLOWED, "{0} has swallowed {1}", "digestion"),
)


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def steps_above_medium(size: str) -> int:
    return SIZES.index(size) - SIZES.index("medium")


@dataclass(frozen=True)
class Weapon:
    name: str
    bonus: int | None = 0
    damage: Damage = Damage((Dice(1, 6),))
    natural: bool = False

    def __str__(self) -> str:
        return self.name

    def hands_used(self) -> int:
        return 1

    def grabs(self) -> bool:
        return False


def bare_hands(sides: int, strength: int | None, plus: int = 0) -> Damage:
    """A die, if it has any sides, and the Strength modifier."""
    if strength is None:
        return UNKNOWN_DAMAGE
    return Damage((Dice(1, sides),) if sides else (), plus + ability_modifier(strength))


@dataclass(frozen=True)
class Swallow:
    damage: Damage = Damage((Dice(1, 6),))  # each round
    size: str = ""  # the largest that goes down, if it is not one size smaller
    ac: int | None = 0  # of the inside, if it differs
    cut: int | None = 0  # the damage from inside that gets a victim out, if any does


@dataclass(frozen=True)
class Sheet(position.Sheet):
    weapon: Weapon | None = None
    spares: tuple[Weapon, ...] = ()
    holds: int | None = 0  # with none, hands decide
    naturals: tuple[Weapon, ...] = ()
    size: str = "medium"
    hp: int | None = 10
    ac: int | None = 10
    initiative: int | None = 0
    unarmed: int | None = FOLLOWS
    feats: tuple[str, ...] = ()
    swallow: Swallow | None = None

    def natural_weapons(self) -> tuple[Weapon, ...]:
        return self.naturals

    def fists(self) -> Weapon:
        raise NotImplementedError

    def is_bare(self, weapon: Weapon) -> bool:
        """Of plain fists, and not an unarmed strike that is listed."""
        return weapon.name == UNARMED and weapon == self.fists()


@dataclass(frozen=True)
class Fighter(round_records.Fighter):
    sheet: Sheet
    weapon: Weapon | None = None
    carried: tuple[Weapon, ...] = ()
    count: int | None = None  # their place in a rolled order
    reactions: int = 0  # used since their turn began
    nonlethal_lost: int = 0

    def has(self, feat: str) -> bool:
        return feat in self.sheet.feats

    def sizes_above(self, other: Fighter) -> int:
        return SIZES.index(self.sheet.size) - SIZES.index(other.sheet.size)

    def ready(self) -> list[Weapon]:
        """The weapon in hand, the natural ones, and last an unarmed strike."""
        weapons = ([self.weapon] if self.weapon else []) + list(self.sheet.naturals)
        return weapons if UNARMED in map(str, weapons) else weapons + [self.sheet.fists()]

    def wielding(self, name: str) -> Weapon | None:
        if self.weapon and self.weapon.name == name:
            return self.weapon
        return next((weapon for weapon in self.ready() if weapon.name == name), None)


@dataclass(frozen=True)
class Hold(position.Hold):
    kind: str = GRAPPLED
    weapon: str = ""  # the natural one that made it, if it was not a hand
    since: int = 0  # the round in which it was made
    end: End | None = None
    by_limb: bool = False  # the holder does not count as grappling
    cut: int = 0  # damage dealt from inside

    def words(self) -> str:
        return next(words for kind, words, _ in HOLDS if kind == self.kind)

    def traits(self) -> list[str]:
        return [trait for kind, _, trait in HOLDS if kind == self.kind and trait]

    def upkeep(self) -> str:
        return self.traits()[0] if self.kind == SWALLOWED else ""

    def grip(self) -> tuple[str, tuple[str, ...]]:
        return self.part, ("off-arm",) if self.kind == GRAPPLED else ("weapon-arm", "off-arm")

    def ends(self) -> End | None:
        return self.end

    def eased(self) -> Hold | None:
        """A pin that runs out as a turn starts leaves a grapple."""
        is_timed_pin = self.end and self.end.moment == "start" and self.kind == PINNED
        return replace(self, kind=GRAPPLED, end=None) if is_timed_pin else None

    def report(self) -> dict[str, str]:
        return {}


@dataclass(frozen=True)
class Position(round_records.Position[Fighter, Hold]):
    spent: tuple[str, ...] = ()  # the kind of each action of this turn

    def held_as(self, who: int, *kinds: str) -> Hold | None:
        return next((hold for hold in self.holds_on(who) if hold.kind in kinds), None)

    def holding_as(self, who: int, *kinds: str) -> Hold | None:
        return next((hold for hold in self.holds_by(who) if hold.kind in kinds), None)

    def can_be_lost(self, weapon: object) -> bool:
        return isinstance(weapon, Weapon) and not weapon.natural


@dataclass(frozen=True)
class Declaration(declarations.Declaration):
    nth: int = 1
    reaction: str = ""  # the opponent's best


Play: TypeAlias = play.Play[Position]


class Bout(bout.Bout[Position, Fighter, Declaration]):
    def weapon(self) -> Weapon:
        """The one declared, or else the first that is ready."""
        me, name = self.actor, self.declared.weapon
        return (name and me.wielding(name)) or me.weapon or me.ready()[0]
