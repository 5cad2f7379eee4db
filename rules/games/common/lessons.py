"""The record of a guided fight, which teaches a rule set to a new player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

LEARNER, TEACHER = 1, 2  # These are fighters' ids. The app plays the teacher.


@dataclass(frozen=True)
class Lesson:
    """A guided fight's goal, moves and hints. Each hint has a test for when it is due."""

    introduction: tuple[tuple[str, str], ...]  # Each is a heading and a paragraph.
    goal: str
    moves: tuple[str, ...]  # Only the actions of these names are shown. The rest are under More.
    hints: tuple[tuple[Callable[[Any], object], str], ...]  # The first hint that is due is shown.
    style: str = "strike"  # The app plays the teacher in this style.
