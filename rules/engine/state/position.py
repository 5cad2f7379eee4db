"""A fight at one moment. Rule sets extend these records with fields of their own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar, cast

from rules.engine.state.modifiers import MODIFIERS, Modifier
from rules.engine.values.kinds import (
    ANY_NUMBER,
    FLAG,
    ID,
    LOSS,
    NAME,
    WORD,
    Data,
    Many,
    Maybe,
    Number,
    OneOf,
    PerGame,
    Scalar,
    Text,
)
from rules.engine.values.records import Shape, public, public_part, stored
from rules.engine.values.text import distinct
from rules.errors import NotAllowed

NOBODY = 0
MOST_FIGHTERS = 100
WAYS_OUT = ("fled", "surrendered", "bound", "unconscious", "down", "dead")  # mildest first


MOST_WEAPONS = 1000
MOST_SPARES = 5
MOST_BOUNDS = 400
MOST_MARKS = 1000
Weapon: TypeAlias = object  # Each rule set has its own type of weapon, and `str` gives its name.
WEAPON_KIND, PART_KIND = PerGame("weapon"), PerGame("part")
_TIME = Number(0, 10**15)


@dataclass(frozen=True)
class Sheet:
    """A fighter's numbers. A number that only the GM knows is None.

    A rule set declares again those of these fields that it stores.
    """

    weapon: Weapon | None = None  # the one that they bring
    token: str = ""  # the icon that stands for them, if one has been chosen
    derived: tuple[str, ...] = ()  # numbers that follow the others, as nobody typed over them
    spares: tuple[Weapon, ...] = ()  # the other weapons that they bring
    holds: int | None = 1  # victims at once, where it is not hands that decide
    knows: tuple[str, ...] | None = None  # None is everything

    def natural_weapons(self) -> tuple[Weapon, ...]:
        """Those that are always ready, beside the one in hand."""
        return ()

    def number(self, name: str) -> int | None:
        number: int | None = getattr(self, name)
        return number

    def is_immune_to(self, condition: str) -> bool:
        return False

    def has_learned(self, skill: str) -> bool:
        return self.knows is None or skill in self.knows


@dataclass(frozen=True)
class End:
    """When a condition lifts: with its source's "hold", or at the "start" or "end" of a turn."""

    moment: str = public(OneOf(("hold", "start", "end")))
    who: int = public(ID, NOBODY)
    time: int = public(_TIME, 0)


WITH_THE_HOLD = End("hold")
END = Shape(End)


@dataclass(frozen=True)
class Mark:
    """One condition on one fighter."""

    condition: str = public(NAME)
    source: int = public(ID, NOBODY)
    value: int = public(ANY_NUMBER, 1)
    end: End | None = public(Maybe(END), None)
    modifiers: tuple[Modifier, ...] = public(MODIFIERS, (), since=3)  # Those of a lasting effect.


@dataclass(frozen=True)
class Fighter:
    id: int = public(ID)
    name: str = public(NAME)
    side: str = public(NAME)
    sheet: Sheet = public(PerGame("sheet"))
    weapon: Weapon | None = public(Maybe(WEAPON_KIND), None)  # The weapon in their hand.
    out: str = public(OneOf(("",) + WAYS_OUT), "")
    prone: bool = public(FLAG, False)
    last_target: int = public(ID, NOBODY)
    marks: tuple[Mark, ...] = public(Many(PerGame("mark"), MOST_MARKS), (), since=2)
    carried: tuple[Weapon, ...] = public(Many(WEAPON_KIND, MOST_WEAPONS), (), since=2)
    # For each meter, this is how much of the fighter's losses the players are not told of.
    uncounted: tuple[int, ...] = stored(Many(LOSS, 10), (), since=3)

    def part_words(self, part: str) -> str:
        return part.replace("-", " ")

    def on_going_out(self, time: int) -> dict[str, object]:
        """New values for a rule set's own fields."""
        return {}

    def lasting_harm(self) -> dict[str, Data]:
        """Those of them that are carried into the next fight."""
        return {}


@dataclass(frozen=True)
class Hold:
    holder: int = public(ID)
    victim: int = public(ID)
    part: str = public(PART_KIND)

    def words(self) -> str:
        """With blanks for the holder, the victim and the part."""
        return "{0} holds {1}’s {2}"

    def traits(self) -> list[str]:
        """A noun for each thing that this hold does beyond holding."""
        return []

    def upkeep(self) -> str:
        """The one of those that goes on by itself, turn after turn."""
        return ""

    def grip(self) -> tuple[str, tuple[str, ...]]:
        """Where on the victim it is, which may also be the neck, and the arms that make it."""
        return self.part, ("off-arm",)

    def holds_down(self) -> bool:
        """Whether the holder must let go in order to stand up."""
        return False

    def ends(self) -> End | None:
        return None

    def without_times(self) -> Hold:
        """Return the hold without its dates and counts, so that like holds compare as equal."""
        return self

    def eased(self) -> Hold | None:
        """What is left of it when its time is up."""
        return None

    def for_players(self, position: AnyPosition) -> Hold:
        """Return the hold as it looks to those who do not know its holder's numbers."""
        return cast("Hold", public_part(self))

    def with_hidden_numbers(self, position: AnyPosition) -> Hold:
        """Undo `without_secrets`, in a position where the holder's numbers are known."""
        return self

    def report(self) -> dict[str, str]:
        return {"part": self.part}


@dataclass(frozen=True)
class Cell:
    """One value of a table that the GM has typed in."""

    table: str = public(NAME)
    row: str = public(NAME)
    column: str = public(NAME)
    value: int | str = public(Scalar(WORD))


CELLS = Many(Shape(Cell), 1200)


@dataclass(frozen=True)
class House:
    """The house rules in force."""

    cells: tuple[Cell, ...] = public(CELLS, ())


@dataclass(frozen=True)
class Bound:
    """What the GM's answers have shown of an unknown number, or of a sum of several."""

    key: str = public(Text(1000))
    low: int = public(ANY_NUMBER)
    high: int = public(ANY_NUMBER)


BOUNDS = Many(Shape(Bound), MOST_BOUNDS)


F_co = TypeVar("F_co", bound=Fighter, covariant=True)
H_co = TypeVar("H_co", bound=Hold, covariant=True)


@dataclass(frozen=True)
class Position(Generic[F_co, H_co]):
    house: House = public(PerGame("house"))
    fighters: tuple[F_co, ...] = public(Many(PerGame("fighter"), MOST_FIGHTERS), ())
    holds: tuple[H_co, ...] = public(Many(PerGame("hold"), 10 * MOST_FIGHTERS), ())
    ground: tuple[Weapon, ...] = public(Many(WEAPON_KIND, MOST_WEAPONS), ())
    actor: int = public(ID, NOBODY)  # The fighter whose turn it is.
    ended: bool = public(FLAG, False)  # The GM has ended the fight.
    # This is the time of the deciding blow, since the clock runs on past it.
    decided_at: int | None = public(Maybe(_TIME), None, since=2)
    # These are the sides whose last fighter was removed, or changed sides.
    emptied_sides: tuple[str, ...] = public(Many(NAME, MOST_FIGHTERS), (), since=2)
    bounds: tuple[Bound, ...] = public(BOUNDS, (), since=2)

    def time(self) -> int:
        """By the rule set's own clock."""
        raise NotImplementedError

    def find(self, fighter_id: int) -> F_co | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def fighter(self, fighter_id: int) -> F_co:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise NotAllowed("That fighter is not in the fight")

    def standing(self) -> list[F_co]:
        return [fighter for fighter in self.fighters if not fighter.out]

    def hold(self, holder: int, victim: int) -> H_co | None:
        for hold in self.holds:
            if hold.holder == holder and hold.victim == victim:
                return hold
        return None

    def holds_by(self, holder: int) -> list[H_co]:
        return [hold for hold in self.holds if hold.holder == holder]

    def holds_on(self, victim: int) -> list[H_co]:
        return [hold for hold in self.holds if hold.victim == victim]

    def in_holds_with(self, who: int) -> list[int]:
        others = [h.holder for h in self.holds_on(who)] + [h.victim for h in self.holds_by(who)]
        return [other for place, other in enumerate(others) if other not in others[:place]]

    def hold_words(self, hold: Hold) -> str:
        holder, victim = self.fighter(hold.holder), self.fighter(hold.victim)
        return hold.words().format(holder.name, victim.name, victim.part_words(hold.part))

    def sides(self) -> list[str]:
        """Every side, in the order that the roster first names them."""
        return distinct([fighter.side for fighter in self.fighters] + list(self.emptied_sides))

    def sides_left(self) -> list[str]:
        left = {fighter.side for fighter in self.fighters if not fighter.out}
        return [side for side in self.sides() if side in left]

    def is_decided(self) -> bool:
        return self.ended or len(self.sides_left()) < min(2, len(self.sides()) or 1)

    def default_target(self, who: int) -> int:
        """One's holder, else one's victim, else the last target, else the first enemy."""
        me = self.fighter(who)
        grappling = self.in_holds_with(who)
        if grappling:
            return grappling[0]
        last = self.find(me.last_target)
        if last and not last.out and last is not me:
            return last.id
        has_foes = len(self.sides()) > 1
        enemies = [f for f in self.fighters if (f.side != me.side if has_foes else f is not me)]
        likely = [enemy for enemy in enemies if not enemy.out] or enemies
        return likely[0].id if likely else NOBODY

    def can_be_lost(self, weapon: Weapon | None) -> bool:
        """Whether it is a weapon, and one that can be dropped or taken."""
        return weapon is not None

    def with_weapon_renamed(self, old: str, new: Weapon) -> AnyPosition:
        """Only where weapons are the rows of a table."""
        return self

    def forgetting(self, who: int, numbers: list[str] | None = None) -> AnyPosition:
        """Without what the GM has said of some numbers of a fighter, or of them all."""
        starts = [f"+{who}:"] if numbers is None else [f"+{who}:{name}" for name in numbers]
        kept = [b for b in self.bounds if not any([start in b.key for start in starts])]
        return replace(self, bounds=tuple(kept))


AnyPosition: TypeAlias = Position[Fighter, Hold]
