"""A card as HTML. The app draws it with buttons, and the build with links."""

from __future__ import annotations

from collections.abc import Callable

from rules.games.common.cards import Row, Section
from web.app.shell.html import Html, html, when
from web.app.shell.icons import icon


def card_html(sections: list[Section], draw_row: Callable[[Row], Html], level: int = 2) -> Html:
    """Draw a card's sections under headings of this level. `draw_row` draws each of its moves."""
    parts = [
        html(
            "<section><h{0}>{1}</h{0}>{2}{3}</section>",
            level,
            section.heading,
            when(section.facts, '<ul class="card facts">{}</ul>', _items(section.facts)),
            when(
                section.rows,
                '<div class="card list">{}</div>',
                [draw_row(row) if row.declared else plain_row(row) for row in section.rows],
            ),
        )
        for section in sections
    ]
    return html('<div class="columns">{}</div>', parts)


def _items(facts: tuple[str, ...]) -> list[Html]:
    return [html("<li>{}</li>", fact) for fact in facts]


def row_contents(row: Row) -> Html:
    """Draw a row's icon, label and caption."""
    return html("{}<b>{}</b> <small>{}</small>", icon(row.icon), row.label, row.caption)


def plain_row(row: Row) -> Html:
    """Draw a row that cannot be tapped."""
    return html('<div class="row">{}</div>', row_contents(row))


def button_row(row: Row, handler: int) -> Html:
    """Draw a row that starts its move."""
    template = '<button type="button" class="row leads" data-tap="{}">{}</button>'
    return html(template, handler, row_contents(row))
