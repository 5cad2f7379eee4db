"""A page of the rulebook as HTML."""

from __future__ import annotations

from rules.text.rulebook import KEY, MARKS, Page
from web.app.shell.html import Html, html, when

_MOST_ROOMY_COLUMNS = 6


def marked(text: str) -> Html:
    """Escape rulebook text, and turn its [R] and [S] marks into "ruling" and "stand-in" badges."""
    escaped = html("{}", text).text
    for mark, word in MARKS:
        escaped = escaped.replace(mark, html('<span class="mark">{}</span>', word).text)
    return Html(escaped)


def _table(title: str, rows: tuple[tuple[str, ...], ...]) -> Html:
    """Draw a table whose first row and first column are headings."""
    head = [
        html('<th scope="col">{}</th>', cell) if cell else html("<td></td>") for cell in rows[0]
    ]
    body = [
        html(
            '<tr><th scope="row">{}</th>{}</tr>',
            row[0],
            [html("<td>{}</td>", marked(c)) for c in row[1:]],
        )
        for row in rows[1:]
    ]
    return html(
        '<div class="table{}" tabindex="0" role="group" aria-label="{}">'
        "<table><tr>{}</tr>{}</table></div>",
        " dense" * (len(rows[0]) > _MOST_ROOMY_COLUMNS),
        title,
        head,
        body,
    )


def page_html(page: Page) -> Html:
    """Draw a page, followed by the key to its badges if it has any."""
    blocks = [
        html("<p>{}</p>", marked(block)) if isinstance(block, str) else _table(page.title, block)
        for block in page.blocks
    ]
    key = when(page.has_marks(), '<p class="small">{}</p>', marked(KEY))
    return html('<section class="page"><h3>{}</h3>{}</section>{}', page.title, blocks, key)
