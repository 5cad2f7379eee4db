"""HTML templates that escape every value but `Html`, and the numbering of event handlers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, LiteralString


class Html:
    """Markup that is safe to put in the page, and so is not escaped again."""

    def __init__(self, text: str) -> None:
        self.text = text


NOTHING = Html("")


def html(template: LiteralString, *values: object) -> Html:
    """Fill a template's `{}` blanks with the values, escaping all but those that are `Html`.

    A value may be text, a number, `Html`, a list or tuple of those, or None or False for nothing.
    """
    return Html(template.format(*[_markup(value) for value in values]))


def _markup(value: Any) -> str:
    """Return the HTML text for one template value, escaped unless it is already `Html`."""
    kind = type(value)
    if kind is Html:
        return value.text  # type: ignore[no-any-return]
    if kind is list or kind is tuple:
        return "".join([_markup(item) for item in value])
    if value is None or value is False:
        return ""
    text = value if kind is str else str(value)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def when(condition: object, template: LiteralString, *values: object) -> Html:
    """Fill a template as `html` does if `condition` is true, or else return empty HTML."""
    return html(template, *values) if condition else NOTHING


def boolean(condition: object) -> str:
    """Return "true" or "false", for an ARIA attribute."""
    return "true" if condition else "false"


class Handlers:
    """The event handlers of the page's controls, which are numbered afresh on each full redraw."""

    def __init__(self) -> None:
        self.bound: list[tuple[Callable[..., object], tuple[object, ...]]] = []

    def __call__(self, handler: Callable[..., object], *arguments: object) -> int:
        """Register a handler with its arguments, and return the number that identifies it.

        An input's handler is also passed the input's value, as its last argument.
        """
        self.bound.append((handler, arguments))
        return len(self.bound) - 1


on = Handlers()
