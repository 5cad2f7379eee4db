"""What the fight screen is doing. It is in one mode at a time."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from rules.engine import NOBODY, Declaration
from web.app.fight.plan import Plan


@dataclass(frozen=True)
class Choosing:
    """The last result is on show, above the options."""

    target: int = NOBODY  # if one has been picked
    planner: int = NOBODY  # who is declaring ahead of time


@dataclass(frozen=True)
class Previewing:
    plan: Plan
    back: Choosing | None  # None for the next step of a tactic, or a commitment
    is_bound: bool = False
    reason: str = ""  # for what the app has chosen


@dataclass(frozen=True)
class Thinking:
    """The app is choosing a fighter's move, or else their answer to the one that is declared."""

    who: int
    declared: Declaration | None = None
    back: Choosing | None = None


@dataclass(frozen=True)
class Answering:
    typed: str = ""
    error: str = ""


@dataclass(frozen=True)
class Finished:
    verdict: str


class Waiting:
    """Only in a player's view: for a seat to be picked, or for somebody else to act."""


Mode: TypeAlias = Choosing | Previewing | Thinking | Answering | Finished | Waiting
