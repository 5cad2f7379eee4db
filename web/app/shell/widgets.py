"""Small pieces of HTML that several screens use. A `handler` is a number that `on()` returned."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from web.app.shell.html import Html, boolean, html, on, when

_LONGEST_BRIEF = 20
STAND_IN = html(' <span class="mark">stand-in</span>')

_LONGEST_WORD = 16  # the most letters that fit in one segment on a small screen


def button(label: str, handler: int, style: str = "", name: str = "") -> Html:
    """Draw a button. `name` is what a screen reader says, if the label alone is not enough."""
    named = when(name, ' aria-label="{}"', name)
    template = '<button type="button" class="{}" data-tap="{}"{}>{}</button>'
    return html(template, style, handler, named, label)


def repeating_button(label: str, handler: int, style: str = "", name: str = "") -> Html:
    """Draw a button that is meant to be tapped repeatedly, so that a double tap counts twice."""
    named = when(name, ' aria-label="{}"', name)
    template = '<button type="button" class="{}" data-tap="{}" data-repeats{}>{}</button>'
    return html(template, style, handler, named, label)


def toggle(label: str, is_on: bool, handler: int) -> Html:
    """Draw a button that shows as pressed when `is_on` is true."""
    template = '<button type="button" aria-pressed="{}" data-tap="{}">{}</button>'
    return html(template, boolean(is_on), handler, label)


def row_button(title: str, caption: str | Html, handler: int, picture: Html | None = None) -> Html:
    """Draw a full-width button for a list, with a title, a caption and an optional icon."""
    return html(
        '<button type="button" class="row" data-tap="{}">{}<b>{}</b> {}</button>',
        handler,
        picture,
        title,
        when(caption, "<small>{}</small>", caption),
    )


def segments(
    legend: str,
    choices: list[tuple[Any, str]],
    chosen: object,
    choose: Callable[[Any], object],
    look: str = "segments",
) -> Html:
    """Draw a row of buttons for picking one of the (value, label) `choices`.

    A tap calls `choose` with the value. The look "chips" suits many labels, and is always used if a
    label has a word too long for a segment.
    """
    if any([len(word) > _LONGEST_WORD for _, label in choices for word in label.split()]):
        look = "chips"
    buttons = [toggle(label, value == chosen, on(choose, value)) for value, label in choices]
    return html('<div class="{}" role="group" aria-label="{}">{}</div>', look, legend, buttons)


def checkbox(label: str, is_checked: bool, handler: int) -> Html:
    template = '<label class="check"><input type="checkbox" data-input="{}"{}> {}</label>'
    return html(template, handler, when(is_checked, " checked"), label)


def options(choices: list[tuple[str, str]], chosen: str) -> list[Html]:
    """Draw an `<option>` for each (value, label) choice, with the `chosen` value selected."""
    template = '<option value="{}"{}>{}</option>'
    return [html(template, v, when(v == chosen, " selected"), label) for v, label in choices]


def select(label: str, choices: list[tuple[str, str]], chosen: str, handler: int) -> Html:
    """Draw a labelled drop-down list of (value, label) choices."""
    return html(
        '<div class="field"><label for="pick-{0}">{1}</label>'
        '<select id="pick-{0}" data-input="{2}">{3}</select></div>',
        label.replace(" ", "-"),
        label,
        handler,
        options(choices, chosen),
    )


def search_box(label: str, typed: str, handler: int) -> Html:
    template = (
        '<input inputmode="search" aria-label="{0}" placeholder="{0}" value="{1}" data-input="{2}" '
        'autocomplete="off">'
    )
    return html(template, label, typed, handler)


def file_button(
    label: str, most_bytes: int, handler: int, refused: int, in_pieces: bool = False
) -> Html:
    """Draw a button for choosing a text file of at most `most_bytes`.

    `handler` is given the file's text. With `in_pieces` it is given "" instead, and must fetch the
    text a piece at a time. If the file cannot be used, the handler `refused` is given the reason.
    """
    return html(
        '<label class="button">{}<input type="file" class="unseen" data-most="{}" data-file="{}" '
        'data-refused="{}"{}></label>',
        label,
        most_bytes,
        handler,
        refused,
        when(in_pieces, " data-in-pieces"),
    )


def error_line(message: str) -> Html:
    """Draw an error message, or nothing if the message is empty."""
    return when(message, '<p class="error" role="alert">{}</p>', message)


def bar(percent: int) -> Html:
    """Draw a horizontal bar that is filled to `percent`."""
    template = '<svg class="bar" aria-hidden="true"><rect width="{}%" height="100%"/></svg>'
    return html(template, percent)


def top_bar(title: str, subtitle: str, back: int, actions: object = None) -> Html:
    """Draw a screen's header: a Back button with the handler `back`, titles, and `actions`."""
    return html(
        '<header class="top"><button type="button" class="icon" aria-label="Back" data-tap="{}">‹'
        '</button><div class="titles"><h1 tabindex="-1"{}>{}</h1>{}</div>{}</header>',
        back,
        when(not isinstance(actions, list), " data-focus"),
        title,
        when(subtitle, "<p>{}</p>", subtitle),
        actions,
    )


def boxes(numbers: list[tuple[str, str]]) -> Html:
    """Draw each (label, value) in a box of its own."""
    cells = [html("<span><small>{}</small> <b>{}</b></span> ", *pair) for pair in numbers]
    return html('<span class="boxes">{}</span>', cells)


def brief(name: str) -> str:
    """Return a name that is short enough for a heading, which must leave room for the moves."""
    return name if len(name) <= _LONGEST_BRIEF else f"{name[: _LONGEST_BRIEF - 4]}…{name[-3:]}"
