"""Records on MicroPython. The build writes each one's `__init__`; CPython enforces frozenness."""

from typing import Any


class Record:
    def __eq__(self, other: Any) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def __repr__(self) -> str:
        return repr(self.__dict__)


def replace(record: Any, **changes: Any) -> Any:
    return type(record)(**(record.__dict__ | changes))
