"""Stands in for `dataclasses` on MicroPython.

The build makes each dataclass a subclass of `Record`, and writes its `__init__`. Nothing here stops
a frozen dataclass from being changed: the tests catch that on CPython.
"""

from typing import Any


class Record:
    """The base of every dataclass, which compares and prints it by its fields."""

    def __eq__(self, other: Any) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def __repr__(self) -> str:
        return repr(self.__dict__)


def replace(record: Any, **changes: Any) -> Any:
    """Return a copy of a dataclass with some of its fields changed."""
    return type(record)(**(record.__dict__ | changes))
