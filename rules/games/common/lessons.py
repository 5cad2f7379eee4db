"""The record of a guided fight, which teaches a rule set to a new player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

LEARNER, TEACHER = 1, 2  # These are fighters' ids. The app plays the teacher.


@dataclass(frozen=True)
class Lesson:
    """A guided fight's goal, and its hints, each with a test of the position for when it is due."""

    goal: str
    hints: tuple[tuple[Callable[[Any], object], str], ...]  # The first hint that is due is shown.
    style: str = "strike"  # The app plays the teacher in this style.
