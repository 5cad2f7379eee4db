"""JSON that is bounded before it is parsed, and written alike by both interpreters."""

from __future__ import annotations

import json
import sys

from rules.engine.errors import Invalid
from rules.engine.values.kinds import Data

DEEPEST = 20
_LONGEST_NUMBER = 30
_AS_UTF8: dict[str, Data] = (
    {} if sys.implementation.name == "micropython" else {"ensure_ascii": False}
)


def dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), **_AS_UTF8)


def loads(text: str) -> Data:
    _check_bounds(text)
    try:
        return json.loads(text)
    except ValueError as error:
        raise Invalid(f"this is not JSON ({error})")


def _check_bounds(text: str) -> None:
    """Deep nesting would overflow a stack, and a very long number takes minutes to parse."""
    outside_strings = "".join(_every_other(text.replace("\\\\", "").replace('\\"', "").split('"')))
    skeleton = outside_strings.replace("{", "[").replace("}", "]")
    depth = 0
    for piece in skeleton.split("["):
        depth += 1
        if depth > DEEPEST:
            raise Invalid(f"this is nested more than {DEEPEST} deep")
        depth -= piece.count("]")
    for digit in "123456789":
        skeleton = skeleton.replace(digit, "0")
    if "0" * _LONGEST_NUMBER in skeleton:
        raise Invalid("this holds a number that is far too long")


def _every_other(pieces: list[str]) -> list[str]:
    return [pieces[index] for index in range(0, len(pieces), 2)]
