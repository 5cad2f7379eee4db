"""What the fight screen is doing. It is in one mode at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from rules.engine import NOBODY, Declaration
from web.app.fight.plan import Plan


@dataclass(frozen=True)
class Choosing:
    """The mode in which the options are shown, below the last result."""

    target: int = NOBODY  # This is set once a target has been picked.
    planner: int = NOBODY  # This fighter is declaring ahead of their turn.


@dataclass(frozen=True)
class Previewing:
    """The mode in which a plan is shown before it is played."""

    plan: Plan
    back: Choosing | None  # It is None for the next step of a tactic, or for a commitment.
    is_bound: bool = False
    reason: str = ""  # This says why the app chose the move, if it did.


@dataclass(frozen=True)
class Thinking:
    """The mode in which the app chooses a fighter's move, or their defence against `declared`."""

    who: int
    declared: Declaration | None = None
    back: Choosing | None = None


@dataclass(frozen=True)
class Answering:
    """The mode in which a question is waiting, with what has been typed so far."""

    typed: str = ""
    error: str = ""


@dataclass(frozen=True)
class Finished:
    verdict: str


class Waiting:
    """The mode in which a player has yet to pick a seat, or waits for somebody else to act."""


Mode: TypeAlias = Choosing | Previewing | Thinking | Answering | Finished | Waiting
