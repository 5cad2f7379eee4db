"""The odds that a button shows."""

from __future__ import annotations

from rules.engine import AnyPosition, Declaration, RuleSet
from rules.text.figures import Figure, figure
from web.app.shell.app import App
from web.app.shell.html import Html, html, when

WAITING = "…"


def figure_of(
    app: App, ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Figure | None:
    """Return the odds of an allowed declaration's goal, or None while they are worked out."""
    return app.figures.get(position, repr(declared), lambda: figure(ruleset, position, declared))[1]


def busy(found: object) -> Html:
    """Return the attribute that marks an element as busy, if `found` is still None."""
    return when(found is None, ' aria-busy="true"')


def figure_html(found: Figure | None) -> Html:
    """Draw a chance as a percentage after any proviso, or a placeholder if it is None."""
    if found is None:
        return html("{}", WAITING)
    proviso = when(found.proviso, "<small>{}:</small> ", found.proviso)
    return html("{}{}", proviso, found.odds.percent())
