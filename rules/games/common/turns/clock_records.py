"""What a fight on the clock of blows is made of. A rule set extends these records."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.engine.state import declarations, position
from rules.engine.state.position import NOBODY, Hold

# Time is counted in ticks. Every number of blows from 1 to 20 divides a turn's, so it stays exact.
TURN = 232_792_560
TURN_SECONDS = 20
SECOND = TURN // TURN_SECONDS
LAST_TICK = 1_000_000 * TURN


@dataclass(frozen=True)
class Declaration(declarations.Declaration):
    to: Declaration | None = None  # what a commitment is to

    def as_planned(self) -> Declaration:
        """Without what is chosen only when the blow comes."""
        return replace(self, modifier=0, die_modifier=0)


@dataclass(frozen=True)
class Fighter(position.Fighter):
    """Their sheet has the number `blows`, which is 0 for one every other turn."""

    next_blow: int = 0
    spent: bool = False
    commitment: Declaration | None = None

    def on_going_out(self, time: int) -> dict[str, object]:
        return {"commitment": None, "spent": False}


@dataclass(frozen=True)
class House(position.House):
    on_paper: bool = False


F_co = TypeVar("F_co", bound=Fighter, covariant=True)
H_co = TypeVar("H_co", bound=Hold, covariant=True)


@dataclass(frozen=True)
class Position(position.Position[F_co, H_co], Generic[F_co, H_co]):
    house: House
    now: int = 0
    lead: int = 0  # on paper, the one fighter whose blows are played

    def time(self) -> int:
        return self.now

    def leader(self) -> int:
        """The lead, while there is one to skip ahead to."""
        lead = self.find(self.lead) if self.house.on_paper else None
        return lead.id if lead and not lead.out and not self.is_decided() else NOBODY


def seconds(ticks: int) -> str:
    """To a tenth, and never 0 for time that remains."""
    tenths = max((ticks * 10 + SECOND // 2) // SECOND, 1 if ticks > 0 else 0)
    return f"{tenths // 10}.{tenths % 10}" if tenths % 10 else str(tenths // 10)
