"""The records of a d20 fight. Each game extends the sheet and the weapon."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from rules import engine
from rules.engine import (
    AS_INHERITED,
    ASK,
    END,
    FLAG,
    LOSS,
    NAME,
    WEAPON_KIND,
    WORD,
    DamageKind,
    Data,
    Derived,
    Dice,
    DiceSum,
    End,
    Many,
    Maybe,
    Number,
    OneOf,
    OrUnknown,
    PerGame,
    Schema,
    Shape,
    WeaponList,
    amounts_on,
    public,
    stored,
    weapon_damage,
)
from rules.games.common import round_records
from rules.games.common.round_records import ROUND
from rules.games.d20.notation import Ability, SheetShape
from rules.games.d20.tags import SIZE, d20_modifiers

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
UNARMED = "unarmed strike"
GRAPPLED, PINNED, RESTRAINED, SWALLOWED = "grappled", "pinned", "restrained", "swallowed"
# Each row has a kind of hold, its words, and a noun for what it does beyond holding.
HOLDS = (
    (GRAPPLED, "{0} has hold of {1}", ""),
    (PINNED, "{0} pins {1}", "pin"),
    (RESTRAINED, "{0} restrains {1}", "restraint"),
    (SWALLOWED, "{0} has swallowed {1}", "digestion"),
)


MOST_LISTED_WEAPONS = 12
_RANGE = Number(-30, 120)
TOTAL = OrUnknown(_RANGE)  # This is the kind of any bonus, DC or armor class.
SCORE = OrUnknown(Number(0, 80))
SIZE_LIMIT = OneOf(("",) + SIZES)
DAMAGE = DamageKind(DiceSum())
_WEAPONS = WeaponList(WEAPON_KIND, MOST_LISTED_WEAPONS)


def total(label: str, follows: Derived | None = None, is_main: bool = False) -> Data:
    """Declare a field for a printed total. Left out, it follows its formula, or else is 0."""
    return stored(TOTAL, None if follows else 0, label, is_main=is_main, follows=follows)


def formula_for(words: str, sources: str, work: Callable[..., int]) -> Derived:
    """Return the formula for a total. `sources` names the fields that `work` is given."""

    def within_range(house: object, *values: object) -> int:
        return max(_RANGE.low, min(_RANGE.high, work(*values)))

    return Derived(words, tuple(sources.split()), within_range)


def ability_modifier(score: int) -> int:
    return score // 2 - 5


@dataclass(frozen=True)
class Weapon:
    name: str = public(NAME, label="Weapon in hand", is_main=True)
    bonus: int | None = total("Its attack bonus", is_main=True)
    damage: Dice | None = stored(DAMAGE, Dice(1, 6), "Its damage", is_main=True)
    natural: bool = public(FLAG, False)

    def __str__(self) -> str:
        return self.name

    def hands_used(self) -> int:
        return 1

    def grabs(self) -> bool:
        """Say whether a hit with this weapon can start a grapple."""
        return False


def bare_hands(sides: int, strength: int | None) -> Dice | None:
    """Return the damage of a fist: one die, plus the Strength modifier."""
    return None if strength is None else Dice(1, sides, ability_modifier(strength))


@dataclass(frozen=True)
class Swallow:
    """A monster's ability to swallow a victim whole."""

    damage: Dice | None = stored(DAMAGE, Dice(1, 6))  # It is dealt each round.
    # This is the largest size that fits. If it is empty, the victim must be a size smaller.
    size: str = public(SIZE_LIMIT, "")
    ac: int | None = stored(TOTAL, 0)  # This is the armor class of the inside, or 0 if the same.
    # This is the damage from inside that gets a victim out, or 0 if none does.
    cut: int | None = stored(OrUnknown(Number(0, 999)), 0)


@dataclass(frozen=True)
class Sheet(engine.Sheet):
    size: str = public(OneOf(SIZES), "medium", "Size", is_main=True)
    hp: int | None = stored(OrUnknown(Number(1, 9999)), 10, "Hit points", is_main=True)
    ac: int | None = stored(TOTAL, 10, "Armor class", is_main=True)
    weapon: Weapon | None = public(Maybe(WEAPON_KIND), None)
    naturals: tuple[Weapon, ...] = public(_WEAPONS, ())
    spares: tuple[Weapon, ...] = public(_WEAPONS, ())
    initiative: int | None = total("Initiative")
    feats: tuple[str, ...] = public(PerGame("feats"), (), "Feats")
    holds: int | None = public(
        OrUnknown(Number(0, 12)), 0, "Victims at once", "For tentacles. With 0, hands decide."
    )
    swallow: Swallow | None = public(
        Ability(Shape(Swallow)),
        None,
        "Swallows whole",
        "Damage a round, then any of: large (the most that fits), ac 15, cut 25.",
    )
    derived: tuple[str, ...] = public(Many(NAME, 20), ())
    token: str = public(WORD, "")
    unarmed: int | None = None  # Each game declares this, with its own formula.

    def natural_weapons(self) -> tuple[Weapon, ...]:
        return self.naturals

    def fists(self) -> Weapon:
        """Return the unarmed strike that the fighter has without listing it as a weapon."""
        raise NotImplementedError

    def is_bare(self, weapon: Weapon) -> bool:
        """Say whether a weapon is plain fists, and not an unarmed strike that the sheet lists."""
        return weapon.name == UNARMED and weapon == self.fists()


@dataclass(frozen=True)
class Fighter(round_records.Fighter):
    sheet: Sheet = AS_INHERITED
    weapon: Weapon | None = None
    carried: tuple[Weapon, ...] = ()
    # This is their initiative result, when the order is rolled.
    count: int | None = public(Maybe(Number(-99, 199)), None)
    reactions: int = public(Number(0, 99), 0)  # This counts those used since their turn began.
    nonlethal_lost: int = public(LOSS, 0)

    def has(self, feat: str) -> bool:
        """Say whether the fighter has a feat."""
        return feat in self.sheet.feats

    def ready(self) -> list[Weapon]:
        """Return the usable weapons: the one in hand, the natural ones, and an unarmed strike."""
        weapons = ([self.weapon] if self.weapon else []) + list(self.sheet.naturals)
        return weapons if UNARMED in map(str, weapons) else weapons + [self.sheet.fists()]

    def wielding(self, name: str) -> Weapon | None:
        """Return the usable weapon that has this name, or None."""
        if self.weapon and self.weapon.name == name:
            return self.weapon
        return next((weapon for weapon in self.ready() if weapon.name == name), None)


@dataclass(frozen=True)
class Hold(engine.Hold):
    kind: str = public(OneOf(tuple([hold[0] for hold in HOLDS])), GRAPPLED)
    weapon: str = public(WORD, "")  # This names the natural weapon that holds, or is "" for a hand.
    since: int = public(ROUND, 0)  # This is the round in which the hold was made.
    end: End | None = public(Maybe(END), None)
    # A holder who uses one limb alone does not count as grappling.
    by_limb: bool = public(FLAG, False, since=2)
    cut: int = public(LOSS, 0, since=2)  # This is the damage dealt from inside.

    def words(self) -> str:
        """Return a sentence about this kind of hold, with blanks for the holder and victim."""
        return next(words for kind, words, _ in HOLDS if kind == self.kind)

    def traits(self) -> list[str]:
        """Return a noun for what this kind of hold does beyond holding, if anything."""
        return [trait for kind, _, trait in HOLDS if kind == self.kind and trait]

    def upkeep(self) -> str:
        """Return the trait that goes on by itself each turn, which only swallowing has, or ""."""
        return self.traits()[0] if self.kind == SWALLOWED else ""

    def grip(self) -> tuple[str, tuple[str, ...]]:
        """Return, for the picture, the part held and the arms that hold it."""
        return self.part, ("off-arm",) if self.kind == GRAPPLED else ("weapon-arm", "off-arm")

    def ends(self) -> End | None:
        """Return when the hold's time is up, or None if it has no time limit."""
        return self.end

    def without_times(self) -> Hold:
        """Return the hold without its dates and counts, so that like holds compare as equal."""
        return replace(self, since=0, cut=0, end=self.end and End(self.end.moment))

    def eased(self) -> Hold | None:
        """Return the grapple that a pin leaves if it runs out as a turn starts, or else None."""
        is_timed_pin = self.end and self.end.moment == "start" and self.kind == PINNED
        return replace(self, kind=GRAPPLED, end=None) if is_timed_pin else None

    def report(self) -> dict[str, str]:
        """Return no extra facts about the hold for a script's JSON report."""
        return {}


@dataclass(frozen=True)
class Position(round_records.Position[Fighter, Hold]):
    # This lists the kind of each action taken so far this turn.
    spent: tuple[str, ...] = public(Many(WORD, 200), ())

    def held_as(self, who: int, *kinds: str) -> Hold | None:
        """Return a hold of one of these kinds that is on a fighter, or None."""
        return next((hold for hold in self.holds_on(who) if hold.kind in kinds), None)

    def holding_as(self, who: int, *kinds: str) -> Hold | None:
        """Return a hold of one of these kinds that a fighter has on another, or None."""
        return next((hold for hold in self.holds_by(who) if hold.kind in kinds), None)

    def can_be_lost(self, weapon: object) -> bool:
        """Say whether `weapon` can be dropped or taken, which a natural weapon cannot."""
        return isinstance(weapon, Weapon) and not weapon.natural


@dataclass(frozen=True)
class House(round_records.House):
    initiative: str = public(
        OneOf(("list", "rolled", "table"), ("In list order", "Rolled, on a d20", "Kept on paper")),
        "list",
        "Who goes when",
        "On paper, no actions are counted, anyone may act, and you say when a round ends.",
    )


class _Reaction(OneOf):
    """The kind of an opponent's choice of reaction. A script may give it as true or false."""

    def read(self, plain: Data) -> Data:
        """Read a choice of reaction, taking true as the default choice and false as "no"."""
        return ("" if plain else "no") if isinstance(plain, bool) else super().read(plain)


@dataclass(frozen=True)
class Declaration(engine.Declaration):
    nth: int = public(
        OneOf((1, 2, 3, 4), ("The first", "The second", "The third", "The fourth")),
        1,
        "Which attack of the turn?",
    )
    # If this is left out, the opponent makes their best choice.
    reaction: str = public(_Reaction(("", "no", ASK, "grab")), "")


Runner: TypeAlias = engine.Runner[Position]


class ActionContext(engine.ActionContext[Position, Fighter, Declaration]):
    def size(self, fighter: Fighter) -> str:
        """Return a fighter's size, after any lasting effect that changes it."""
        place = SIZES.index(fighter.sheet.size) + sum(amounts_on(self.runner, fighter.id, SIZE))
        return SIZES[max(0, min(len(SIZES) - 1, place))]

    def sizes_above(self, one: Fighter, other: Fighter) -> int:
        """Return by how many sizes one fighter is larger than another."""
        return SIZES.index(self.size(one)) - SIZES.index(self.size(other))

    def target_fits(self, largest: str) -> bool:
        """Say whether the target is no larger than a size."""
        return SIZES.index(self.size(self.target)) <= SIZES.index(largest)

    def damage(self) -> Dice | None:
        """Return the damage of the weapon in use, with whatever conditions add to it."""
        return weapon_damage(self, self.weapon().damage)

    def weapon(self) -> Weapon:
        """Return the declared weapon, or else the actor's first usable one."""
        me, name = self.actor, self.declared.weapon
        return (name and me.wielding(name)) or me.weapon or me.ready()[0]


def schema(
    sheet: type,
    weapon: type,
    feats: tuple[str, ...],
    by_manoeuvre: tuple[str, ...] = (),
    **own: Any,
) -> Schema:
    """Return the schema of a d20 game. `own` replaces any other argument of `Schema`.

    `by_manoeuvre` names the totals that a script may give for each manoeuvre, such as "cmb".
    """
    kinds = {"weapon": Shape(weapon), "feats": Many(OneOf(feats), len(feats))}
    own = (
        {"position": Position, "fighter": Fighter, "hold": Hold, "house": House}
        | {"modifier": d20_modifiers()}
        | own
    )
    shape = SheetShape(sheet, kinds, by_manoeuvre)
    return round_records.schema(shape, kinds["weapon"], armor=("ac", (12, 15, 18, 21, 24)), **own)
