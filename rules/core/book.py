"""The rulebook, as the page shows it and the docs print it.

In its text, [R] follows a ruling and [S] a stand-in. A paragraph is a string; a table is a tuple of
rows, headings first.
"""

from __future__ import annotations

from dataclasses import dataclass

MARKS = (("[R]", "ruling"), ("[S]", "stand-in"))
KEY = (
    "Unmarked text is the author’s rule. [R] marks our ruling where the text is silent or can be "
    "read two ways. [S] marks our stand-in for a number or table that the source does not give."
)


@dataclass(frozen=True)
class Page:
    topic: str
    title: str
    blocks: tuple[str | tuple[tuple[str, ...], ...], ...]


@dataclass(frozen=True)
class Book:
    credit: str
    pages: tuple[Page, ...]


def page(topic: str, title: str, *blocks: str | tuple[tuple[str, ...], ...]) -> Page:
    return Page(topic, title, blocks)
