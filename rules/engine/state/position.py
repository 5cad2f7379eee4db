"""A fight at one moment. Rule sets extend these records with fields of their own."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

from rules.engine.errors import NotAllowed
from rules.engine.values.kinds import Data

NOBODY = 0
MOST_FIGHTERS = 100
LONGEST_NAME = 60
WAYS_OUT = ("fled", "surrendered", "bound", "unconscious", "down", "dead")  # mildest first


Weapon: TypeAlias = object  # each rule set has its own, which `str` names


@dataclass(frozen=True)
class Sheet:
    """A fighter's numbers. None is one that only the GM knows."""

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

    def has_learned(self, skill: str) -> bool:
        return self.knows is None or skill in self.knows


@dataclass(frozen=True)
class End:
    """When a condition lifts: with its source's "hold", or at the "start" or "end" of a turn."""

    moment: str
    who: int = NOBODY
    time: int = 0


WITH_THE_HOLD = End("hold")


@dataclass(frozen=True)
class Mark:
    """One condition on one fighter."""

    condition: str
    source: int = NOBODY
    value: int = 1
    end: End | None = None


@dataclass(frozen=True)
class Fighter:
    id: int
    name: str
    side: str
    sheet: Sheet
    weapon: Weapon | None = None
    out: str = ""
    prone: bool = False
    last_target: int = NOBODY
    carried: tuple[Weapon, ...] = ()
    marks: tuple[Mark, ...] = ()
    uncounted: tuple[int, ...] = ()  # for each meter, the losses that the players are not told of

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
    holder: int
    victim: int
    part: str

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

    def is_due(self, time: int) -> bool:
        end = self.ends()
        return end is not None and end.time <= time

    def eased(self) -> Hold | None:
        """What is left of it when its time is up."""
        return None

    def without_secrets(self, at: AnyPosition) -> Hold:
        """Return the hold as it looks to those who do not know its holder's numbers."""
        return self

    def with_secrets(self, at: AnyPosition) -> Hold:
        """Undo `without_secrets`, in a position where the holder's numbers are known."""
        return self

    def report(self) -> dict[str, str]:
        return {"part": self.part}


@dataclass(frozen=True)
class Cell:
    """One value of a table that the GM has typed in."""

    table: str
    row: str
    column: str
    value: int | str


@dataclass(frozen=True)
class House:
    """The house rules in force."""

    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Bound:
    """What the GM's answers have shown of an unknown number, or of a sum of several."""

    key: str
    low: int
    high: int


F_co = TypeVar("F_co", bound=Fighter, covariant=True)
H_co = TypeVar("H_co", bound=Hold, covariant=True)


@dataclass(frozen=True)
class Position(Generic[F_co, H_co]):
    house: House
    fighters: tuple[F_co, ...] = ()
    holds: tuple[H_co, ...] = ()
    ground: tuple[Weapon, ...] = ()
    actor: int = NOBODY
    ended: bool = False
    bounds: tuple[Bound, ...] = ()
    emptied_sides: tuple[str, ...] = ()  # whose last fighter was removed, or went over
    decided_at: int | None = None  # the clock runs on past the deciding blow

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


def distinct(names: list[str]) -> list[str]:
    kept: list[str] = []
    for name in names:
        if name not in kept:
            kept.append(name)
    return kept


def unused_name(name: str, taken: list[str], numbered: bool = False) -> str:
    """`name` if it is free and need not be numbered; else it with a number past all in use."""
    if not numbered and name not in taken:
        return name
    stem = name_stem(name)[: LONGEST_NAME - 5].rstrip()
    highest = 1 if stem in taken else 0
    for other in taken:
        head, _, tail = other.rpartition(" ")
        if head == stem and _is_number(tail):
            highest = max(highest, int(tail))
    while f"{stem} {highest + 1}" in taken:
        highest += 1
    return f"{stem} {highest + 1}"


def name_stem(name: str) -> str:
    """Without the number that tells one of a mob from another."""
    head, _, tail = name.rpartition(" ")
    return head if head and _is_number(tail) else name


def _is_number(text: str) -> bool:
    return 0 < len(text) < 4 and not text.strip("0123456789")
