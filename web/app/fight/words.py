"""The game's own terms, which can be tapped for an explanation."""

from __future__ import annotations

from rules.engine import House, RuleSet
from rules.text.status import terms
from web.app.shell.app import App
from web.app.shell.html import Html, html, on


def with_terms(app: App, ruleset: RuleSet, house: House, text: str) -> Html:
    """Draw text in which the first use of each term is a button that explains it.

    The button takes in any ending of the word, as in "Bashed".
    """
    found = []
    for term, sentence in terms(ruleset, house, text):
        start = end = f" {text}".find(f" {term}")
        if start >= 0:
            end += len(term)
            while text[end : end + 1].isalpha():
                end += 1
            found.append((start, end, sentence))
    pieces, done = [], 0
    for start, end, sentence in sorted(found):
        if start >= done:
            template = '{}<button type="button" class="term" data-tap="{}">{}</button>'
            pieces.append(
                html(template, text[done:start], on(app.notices.say, sentence), text[start:end])
            )
            done = end
    return html("{}{}", pieces, text[done:])
