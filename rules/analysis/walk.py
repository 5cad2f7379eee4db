"""Walks the positions that a fight can come to, step by step, and merges those that are the same.

All odds that span more than one step come from a `Walk`, and `position_key` alone says which
positions are the same. An analysis that cares about less of a position simplifies it first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from rules.analysis.branches import Branch, World, branches
from rules.analysis.losses import Losses
from rules.engine import ALWAYS, NEVER, AnyPosition, Chance, RuleSet, changes_between

B = TypeVar("B", bound=Branch)
T = TypeVar("T")
W = TypeVar("W", "Shares", Losses)


def position_key(origin: AnyPosition, position: AnyPosition) -> str:
    """Return text that is equal for equal positions. It is short if they are near `origin`."""
    return repr(changes_between(origin, position))


class Shares:
    """The chance of reaching a position, under each thing supposed of the unknown numbers."""

    def __init__(self, parts: list[tuple[World, Chance]]) -> None:
        self.parts = parts

    def __add__(self, other: Shares) -> Shares:
        parts, worlds = list(self.parts), [world for world, _ in self.parts]
        for world, share in other.parts:
            if world in worlds:
                parts[worlds.index(world)] = (world, parts[worlds.index(world)][1] + share)
            else:
                parts.append((world, share))
        return Shares(parts)

    def along(self, branch: Branch) -> Shares:
        """Return these probabilities, each multiplied by the chance of taking `branch`."""
        chance = branch.chance()
        return Shares([(world + branch.world, share * chance) for world, share in self.parts])

    def counted(self, counts: bool) -> list[tuple[World, Chance]]:
        """Return the parts for `odds_range`, which needs even those that count for nothing."""
        return self.parts if counts else [(world, NEVER) for world, _ in self.parts]

    def total(self) -> Chance:
        """Return the whole chance, for a walk in which nothing was supposed."""
        return sum([share for _, share in self.parts], NEVER)


CERTAIN = Shares([((), ALWAYS)])


class Walk(Generic[W]):
    """The positions that are waiting for their next step, each with its weight."""

    def __init__(self, ruleset: RuleSet, *waiting: tuple[AnyPosition, W]) -> None:
        self._ruleset = ruleset
        self.waiting: list[tuple[AnyPosition, W]] = list(waiting)
        self._places: dict[str, int] = {}
        self._origin: AnyPosition | None = None

    def add(self, position: AnyPosition, weight: W, simplified: AnyPosition | None = None) -> None:
        """Queue a position for the next step, or add its weight to an equal one that is queued."""
        compared = simplified or position
        self._origin = self._origin or compared
        place = self._places.setdefault(position_key(self._origin, compared), len(self.waiting))
        if place == len(self.waiting):
            self.waiting.append((position, weight))
        else:
            self.waiting[place] = (self.waiting[place][0], self.waiting[place][1] + weight)

    def step(self, kind: type[B], run: Callable[[B], T]) -> Iterator[tuple[B, T, W]]:
        """Yield each branch of `run` from each waiting position, with its result and that weight.

        The queue is emptied first, so the caller adds the positions that are to go on.
        """
        waiting, self.waiting, self._places, self._origin = self.waiting, [], {}, None
        for position, weight in waiting:
            for branch, result in branches(kind, self._ruleset, position, run):
                yield branch, result, weight
