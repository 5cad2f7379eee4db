"""The exceptions that the rules raise. Their messages are written for players."""


class Refusal(Exception):
    """A request was turned down, and nothing has changed."""


class Invalid(Refusal):
    """A value makes no sense, whatever the position."""


class NotAllowed(Refusal):
    """The rules do not allow a move in this position."""


class Unknowable(Exception):
    """A rule needs a roll or an answer, such as an unknown number, and nobody can be asked."""


def quoted(value: object) -> str:
    """Return a short, safe description of a value from outside, for use in an error message."""
    if isinstance(value, str):
        shown = "".join("?" if c < " " or 0xD800 <= ord(c) <= 0xDFFF else c for c in value[:60])
        return f"“{shown}…”" if len(value) > 60 else f"“{shown}”"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return str(value)[:20]
    if value is None:
        return "null"
    return "an object" if isinstance(value, dict) else "a list"
