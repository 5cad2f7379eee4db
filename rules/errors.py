"""The ways in which the rules say no. Their messages are written for players."""


class Refusal(Exception):
    """Something was turned down, and nothing has changed."""


class Invalid(Refusal):
    """A value that makes no sense in any position."""


class NotAllowed(Refusal):
    """A move that the rules do not allow in this position."""


class Unknowable(Exception):
    """Something turns on a number that only the GM knows, and the GM cannot be asked."""


def quoted(value: object) -> str:
    """Outside data, made short and safe enough to stand in a message."""
    if isinstance(value, str):
        shown = "".join(c if " " <= c < "\u3000" or c.isalpha() else _plain(c) for c in value[:60])
        return f"“{shown}…”" if len(value) > 60 else f"“{shown}”"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return str(value)[:20]
    if value is None:
        return "null"
    return "an object" if isinstance(value, dict) else "a list"


def _plain(character: str) -> str:
    return "?" if character < " " or 0xD800 <= ord(character) <= 0xDFFF else character
