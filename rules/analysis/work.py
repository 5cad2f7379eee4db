"""Slow work is a generator that yields now and then, so that a page can do it in slices."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar, cast

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]


def finished(work: Work[T]) -> T:
    """Run slow work to its end without pausing, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return cast("T", stop.value)
