"""JSON that is checked against limits before parsing, and written alike by both interpreters."""

import json
import sys

from rules.engine import Data
from rules.errors import Invalid

DEEPEST = 20
_LONGEST_NUMBER = 30
_AS_UTF8: dict[str, Data] = (
    {} if sys.implementation.name == "micropython" else {"ensure_ascii": False}
)


def dumps(data: object) -> str:
    """Return compact JSON in which characters outside ASCII are not escaped."""
    return json.dumps(data, separators=(",", ":"), **_AS_UTF8)


def loads(text: str) -> Data:
    """Parse JSON, or raise Invalid if it is malformed, too deep or holds too long a number."""
    _check_bounds(text)
    try:
        return json.loads(text)
    except ValueError as error:
        raise Invalid(f"this is not JSON ({error})")


def _check_bounds(text: str) -> None:
    """Raise Invalid if JSON text is nested too deeply or holds a very long number.

    Deep nesting would overflow a stack, and a very long number takes minutes to parse.
    """
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    skeleton = outside_strings.replace("{", "[").replace("}", "]")
    depth = -1  # The first piece comes before any bracket.
    for piece in skeleton.split("["):
        depth += 1
        if depth > DEEPEST:
            raise Invalid(f"this is nested more than {DEEPEST} deep")
        depth -= piece.count("]")
    for digit in "123456789":
        skeleton = skeleton.replace(digit, "0")
    if "0" * _LONGEST_NUMBER in skeleton:
        raise Invalid("this holds a number that is far too long")
