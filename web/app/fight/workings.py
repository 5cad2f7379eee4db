"""The HTML for phrases, and for the numbers behind a roll."""

from __future__ import annotations

from rules.engine import Phrase, Term
from rules.text.narration import term_value
from rules.text.phrases import Wording
from web.app.shell.html import Html, html, when
from web.app.shell.widgets import STAND_IN

_WHAT_A_STAND_IN_IS = "“Stand-in” marks Clinch’s guess at the book’s table. The GM may overrule it."


def stand_in_key(wording: Wording, phrases: list[Phrase]) -> str:
    """Return a sentence on what a stand-in is, if any of the phrases is marked as one."""
    is_marked = any(["stand-in" in wording.styles(phrase) for phrase in phrases])
    return _WHAT_A_STAND_IN_IS if is_marked else ""


def phrase_html(wording: Wording, phrase: Phrase) -> Html:
    """Draw a phrase of the log, in bold if it is good or bad, or else marked if a stand-in."""
    text, styles = wording.text(phrase), wording.styles(phrase)
    if "good" in styles or "bad" in styles:
        return html('<b class="{}">{}</b> ', styles[0], text)
    return html("{}{} ", text, STAND_IN if "stand-in" in styles else None)


def terms_table(wording: Wording, terms: tuple[Term, ...], total_label: str, total: str) -> Html:
    """Draw the terms of a roll, each with its source, above a last row for the total."""
    row = "<div><dt>{}</dt><dd>{}</dd></div>"
    rows = [html(row, phrase_html(wording, term[1]), term_value(wording, term)) for term in terms]
    words = stand_in_key(wording, [source for _, source in terms])
    key = when(words, '<p class="small">{}</p>', words)
    return html('<dl class="terms">{}{}</dl>{}', rows, html(row, total_label, total), key)
