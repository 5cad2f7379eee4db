"""What a fight beyond the mists is made of."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from rules.engine.running import context as bout
from rules.engine.running import runner as play
from rules.engine.state import position
from rules.engine.state.meters import Meter
from rules.engine.values.kinds import ANY_OTHER
from rules.games.common.turns import clock_records
from rules.games.mists import tables

PARTS = ("body", "weapon-arm", "off-arm", "leg", "head")
ARMS = ("weapon-arm", "off-arm")
LIMBS = ("weapon-arm", "off-arm", "leg")
STYLES = ("grapple", "tackle", "brawl", "dodge")

STAMINA = Meter("stamina", "Stamina", "unconscious")
BODY = Meter("body", "Body", "dead")


@dataclass(frozen=True)
class Sheet(position.Sheet):
    """A 0 stands only until the value has been derived."""

    weapon: str | None = None
    strength: int | None = 12
    dexterity: int | None = 12
    constitution: int | None = 12
    charisma: int | None = 12
    combat: int | None = 0
    vigor: int | None = 0
    stamina: int | None = 0
    body: int | None = 0
    armor: int | None = 0
    blows: float | None = 0
    levels: tuple[tuple[str, int | None], ...] = ()
    critical_digits: tuple[int, ...] | None = (0,)
    spares: tuple[str, ...] = ()

    def number(self, name: str) -> int | None:
        """Also `levels.STYLE`, and `critical_digits.DIGIT` as 0 or 1. Half a blow is 0."""
        field, _, which = name.partition(".")
        value = getattr(self, field)
        if field == "levels":
            levels = dict(self.levels)
            return levels.get(which, levels.get(ANY_OTHER, 0))
        return None if value is None else int(int(which) in value if which else value)

    def has_learned(self, skill: str) -> bool:
        return skill in ("attack", "off-hand-attack") or super().has_learned(skill)


@dataclass(frozen=True)
class Declaration(clock_records.Declaration):
    hands: int = 0
    enter: bool = False
    defence: str = ""
    base: int | None = None
    to: Declaration | None = None

    def as_planned(self) -> Declaration:
        return replace(self, modifier=0, die_modifier=0, defence="", base=None)

    def tidied(self) -> Declaration:
        return replace(self, defence="") if self.defence == "none" else self


@dataclass(frozen=True)
class Fighter(clock_records.Fighter):
    sheet: Sheet
    weapon: str | None = None
    carried: tuple[str, ...] = ()
    stamina_lost: int = 0
    body_lost: int = 0
    kick_wait: int = 0  # blows until they may kick again
    disabled: tuple[str, ...] = ()
    commitment: Declaration | None = None

    def part_words(self, part: str) -> str:
        if part == "weapon-arm" and self.weapon in ("sword", "spear", "axe", "club", "dagger"):
            return f"{self.weapon} arm"
        return part.replace("-", " ")

    def on_going_out(self, time: int) -> dict[str, object]:
        return super().on_going_out(time) | {"kick_wait": 0}

    def lasting_harm(self) -> dict[str, object]:
        harm: dict[str, object] = {"disabled": self.disabled}
        if "weapon-arm" in self.disabled and self.sheet.weapon and not self.weapon:
            # It is theirs again, but that arm cannot hold it.
            harm.update({"weapon": None, "carried": (self.sheet.weapon,) + self.sheet.spares})
        return harm


@dataclass(frozen=True)
class Hold(position.Hold):
    """A tactic under way is part of its hold, so it cannot outlive it."""

    arms: tuple[str, ...] = ()  # the holder's, whose hands are in use
    secure_until: int = 0
    attempts: int = 0
    subdues: bool = False
    tactic: str = ""
    step: int = 0  # the tactic's next, counting its first blow as 1
    may_enter: bool = False  # fresh from a grapple-parry
    next_squeeze: int | None = None
    # While the holder's Vigor is unknown, this is when the hold was last made secure, and
    # `secure_until` is only as far as it is known to stay so.
    secured_at: int | None = None

    def without_secrets(self, at: position.AnyPosition) -> Hold:
        """The secure time is the holder's Vigor, so this keeps only whether it is up."""
        vigor = at.fighter(self.holder).sheet.number("vigor")
        if vigor is None:
            return self
        if self.secure_until <= at.time():
            return replace(self, secure_until=0, secured_at=None)
        start = max(0, self.secure_until - vigor * clock_records.SECOND)
        return replace(self, secure_until=at.time() + 1, secured_at=start)

    def with_secrets(self, at: position.AnyPosition) -> Hold:
        vigor = at.fighter(self.holder).sheet.number("vigor")
        if vigor is None or self.secured_at is None:
            return self
        until = self.secured_at + vigor * clock_records.SECOND
        return replace(self, secure_until=until, secured_at=None)

    def traits(self) -> list[str]:
        return [trait for trait in (self.tactic.replace("-", " "), self.upkeep()) if trait]

    def upkeep(self) -> str:
        return "" if self.next_squeeze is None else "squeeze"

    def grip(self) -> tuple[str, tuple[str, ...]]:
        return self.part, self.arms

    def holds_down(self) -> bool:
        return self.subdues


@dataclass(frozen=True)
class House(clock_records.House):
    test_die: int = 8
    round_up: bool = True
    subdued_target: int = 0
    prone: int = 20

    def divided(self, number: int, by: int) -> int:
        return (number + by - 1) // by if self.round_up else number // by


@dataclass(frozen=True)
class Position(clock_records.Position[Fighter, Hold]):
    house: House
    ground: tuple[str, ...] = ()

    def can_be_lost(self, weapon: object) -> bool:
        return isinstance(weapon, str) and not tables.weapon_value(self.house, weapon, "natural")

    def with_weapon_renamed(self, old: str, new: object) -> Position:
        def renamed(name: str) -> str:
            return str(new) if name == old else name

        fighters = []
        for f in self.fighters:
            levels = tuple(sorted([(renamed(style), n) for style, n in f.sheet.levels]))
            sheet = replace(
                f.sheet, weapon=f.sheet.weapon and renamed(f.sheet.weapon), levels=levels
            )
            sheet = replace(sheet, spares=tuple(map(renamed, sheet.spares)))
            plan = f.commitment and replace(f.commitment, weapon=renamed(f.commitment.weapon))
            held, carried = f.weapon and renamed(f.weapon), tuple(map(renamed, f.carried))
            fighters.append(replace(f, sheet=sheet, weapon=held, carried=carried, commitment=plan))
        return replace(self, fighters=tuple(fighters), ground=tuple(map(renamed, self.ground)))

    def is_subdued(self, who: int) -> bool:
        for hold in self.holds:
            if hold.subdues and hold.victim == who:
                return True
        return False

    def under_way(self, who: int) -> Hold | None:
        for hold in self.holds:
            if hold.tactic and hold.holder == who:
                return hold
        return None


Play: TypeAlias = play.Play[Position]


class Bout(bout.Bout[Position, Fighter, Declaration]):
    """What a first blow leaves for its effects."""

    arms: tuple[str, ...] = ()  # whose hands it takes
    limb = "weapon-arm"  # that a grapple-parry would catch
    defence = ""
    parrying_arm = ""  # if it is bare

    def hold(self) -> Hold:
        """For later steps, which run only while it stands."""
        hold = self.at.hold(self.who, self.whom)
        if hold is None:
            raise RuntimeError("The tactic has outlived its hold")
        return hold
