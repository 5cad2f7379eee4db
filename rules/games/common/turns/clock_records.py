"""What a fight on the clock of blows is made of. A rule set extends these records."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.engine.state import moves, position
from rules.engine.state.position import NOBODY, Hold
from rules.engine.values.kinds import ID, Number
from rules.engine.values.records import public

# Time is counted in ticks. Every number of blows from 1 to 20 divides a turn's, so it stays exact.
TURN = 232_792_560
TURN_SECONDS = 20
SECOND = TURN // TURN_SECONDS
LAST_TICK = 1_000_000 * TURN


@dataclass(frozen=True)
class Declaration(moves.Declaration):
    to: Declaration | None = None  # what a commitment is to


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
    now: int = public(Number(0, LAST_TICK), 0)
    lead: int = public(ID, NOBODY)  # on paper, the one fighter whose blows are played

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
