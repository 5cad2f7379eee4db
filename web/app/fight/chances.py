"""The figure on a button."""

from __future__ import annotations

from rules.engine import AnyPosition, Declaration, RuleSet
from rules.text.figures import Figure, figure
from web.app.shell.app import App
from web.app.shell.html import Html, html, when

WAITING = "…"


def figure_of(
    app: App, ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Figure | None:
    """Of an allowed declaration that has a goal. None while it is being worked out."""
    return app.figures.get(position, repr(declared), lambda: figure(ruleset, position, declared))[1]


def busy(found: object) -> Html:
    return when(found is None, ' aria-busy="true"')


def figure_html(found: Figure | None) -> Html:
    if found is None:
        return html("{}", WAITING)
    proviso = when(found.proviso, "<small>{}:</small> ", found.proviso)
    return html("{}{}", proviso, found.odds.percent())
