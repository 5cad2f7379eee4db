"""The odds that a button shows."""

from __future__ import annotations

from rules.engine import AnyPosition, Declaration, RuleSet, capital
from rules.text.figures import Figure, figure, guesses
from web.app.fight.plan import Plan
from web.app.shell.app import App
from web.app.shell.html import NOTHING, Html, html, when
from web.app.shell.widgets import bar

WAITING = "…"
_SCALED = "These foes are scaled to your own bonus, to suit your level."


def figure_of(
    app: App, ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Figure | None:
    """Return the odds of an allowed declaration's goal, or None while they are worked out."""
    return app.figures.get(position, repr(declared), lambda: figure(ruleset, position, declared))[1]


def busy(found: object) -> Html:
    """Return the attribute that marks an element as busy, if `found` is still None."""
    return when(found is None, ' aria-busy="true"')


def figure_html(found: Figure | None) -> Html:
    """Draw a chance as a percentage above any proviso, or a placeholder if it is None."""
    if found is None:
        return html("{}", WAITING)
    return html("{}{}", found.percent(), when(found.proviso, " <small>{}</small>", found.proviso))


def figure_bar(found: Figure | None) -> Html:
    """Draw a chance as a bar, which is empty while there is no chance to show."""
    return bar(found.odds.low.scaled(100) if found and found.percent() else 0)


def guesses_html(app: App, plan: Plan) -> Html:
    """Draw a plan's odds against a weak, an average and a strong foe, if the foe's are unknown."""
    ruleset, position, declared = plan.ruleset, plan.position, plan.declared()
    found = figure_of(app, ruleset, position, declared)
    if plan.lacks_own_number() or found and found.odds.is_exact() and not found.proviso:
        return NOTHING
    key = f"guesses {declared!r}"
    is_ready, rows = app.figures.get(position, key, lambda: guesses(ruleset, position, declared))
    if not rows:
        is_due = not is_ready and plan.turns_on_unknowns()
        return when(is_due, '<p class="guesses" aria-busy="true">{}</p>', WAITING)
    chances = [
        html(
            '<td><b>{}</b><svg aria-hidden="true"><rect y="{}%" width="100%" height="100%"/></svg>'
            "</td>",
            row.odds.percent(),
            100 - row.odds.low.scaled(100),
        )
        for row in rows
    ]
    assumed = [
        html(
            '<tr><th scope="row">Its {}</th>{}</tr>',
            label,
            [html("<td>{}</td>", dict(row.assumed).get(label, "")) for row in rows],
        )
        for label, _ in rows[0].assumed
    ]
    return html(
        '<table class="guesses"><tr><th scope="row">Your chance</th>{}</tr>'
        '<tr><th scope="row">If the foe is</th>{}</tr>{}</table>{}',
        chances,
        [html("<td><b>{}</b></td>", capital(row.strength)) for row in rows],
        assumed,
        when(rows[0].is_scaled, '<p class="small">{}</p>', _SCALED),
    )
