"""The dialogs of detailed odds: how a declaration can end, and how soon a victim escapes."""

from __future__ import annotations

from rules.analysis.endings import Ending
from rules.analysis.escape import Escape, escape
from rules.analysis.resistance import way_out
from rules.engine import NEVER, NOBODY, Hold
from rules.text.figures import shares
from rules.text.ways import CROWD_ASSUMES, RESISTED_ASSUMES, ending_words, likely_endings, resisted
from web.app.fight.chances import busy, figure_html, figure_of
from web.app.fight.controls import Controls
from web.app.fight.plan import Plan
from web.app.shell.app import App
from web.app.shell.html import Html, html, when
from web.app.shell.screens import Dialog
from web.app.shell.widgets import segments

_HUES = 5  # Failures take this many colours in turn.


def not_yet(is_ready: bool) -> Html:
    """Draw why there are no odds: they are still being worked out, or they cannot be known."""
    if is_ready:
        return html(
            "<p>Clinch cannot work these odds out without numbers that only the GM knows.</p>"
        )
    return html('<p aria-busy="true">Working it out…</p>')


class HowItEnds(Dialog):
    def __init__(self, app: App, plan: Plan) -> None:
        super().__init__(app)
        self.title = plan.preview.title
        self._plan = plan

    def body(self) -> object:
        """Show the chance of each ending of the planned move, and its odds if it is resisted."""
        ruleset, position, declared = self._plan.ruleset, self._plan.position, self._plan.declared()
        get = self.app.figures.get
        is_ready, found = get(
            position, f"endings {declared!r}", lambda: likely_endings(ruleset, position, declared)
        )
        is_tried, best = get(
            position, f"resisted {declared!r}", lambda: resisted(ruleset, position, declared)
        )
        row = '<table class="figures"><tr><th scope="row">{}</th><td><b>{}</b></td></tr></table>'
        assumed = '<p class="small">This is against an average foe, with {}.</p>'
        return html(
            '<h3>How it can end</h3>{}<p class="small">With the choices as they stand, carried '
            "through while nobody interferes.</p><h3>Against a real opponent</h3>{}"
            '<p class="small">{}</p>',
            [when(found[1], assumed, found[1]), _endings(found[0])] if found else not_yet(is_ready),
            html(row, *best) if best else not_yet(is_tried),
            RESISTED_ASSUMES,
        )


def _endings(found: list[Ending]) -> Html:
    """Draw a table of endings and their chances, under a bar of them if all are exact."""
    pieces, rows, so_far = [], [], NEVER
    for place, percent in enumerate(shares([ending.odds for ending in found])):
        ending = found[place]
        hue = "works" if ending.works else f"fails-{place % _HUES}"
        start, so_far = so_far.scaled(1000), so_far + ending.odds.low
        piece = '<rect class="{}" x="{}" width="{}" height="100"/>'
        pieces.append(html(piece, hue, start, so_far.scaled(1000) - start))
        row = '<tr><th scope="row"><i class="swatch {}"></i>{}</th><td><b>{}</b></td></tr>'
        rows.append(html(row, hue, ending_words(ending), percent))
    chart = when(
        all([ending.odds.is_exact() for ending in found]),
        '<svg class="endings" viewBox="0 0 1000 100" role="img" aria-label="The endings below, '
        'as shares of one bar">{}</svg>',
        pieces,
    )
    return html('{}<table class="figures">{}</table>', chart, rows)


class GettingOut(Dialog):
    title = "Getting out"

    def __init__(self, app: App, controls: Controls, hold: Hold) -> None:
        super().__init__(app)
        self._controls, self._hold = controls, hold
        self._holder = hold.holder  # NOBODY stands for all of the holders.

    def body(self) -> object:
        """Show the held fighter's chance of being free as time passes, as a chart and a table."""
        controls, holder, victim = self._controls, self._holder, self._hold.victim
        ruleset, position = controls.ruleset, controls.position()
        key = f"escape {holder} {victim}"
        is_ready, rows = self.app.figures.get(
            position, key, lambda: escape(ruleset, position, holder, victim)
        )
        name, count = position.fighter(victim).name, len(position.holds_on(victim))
        owner = position.fighter(self._hold.holder)
        own = [hold.holder for hold in position.holds_on(victim)].count(owner.id)
        theirs = f"{owner.name}’s {own} holds" if own > 1 else "This hold"
        scopes = [(owner.id, theirs), (NOBODY, f"All {count} holds")]
        task = f"{name} must break {theirs if holder else 'every hold'}"
        assumed = html(
            '<p class="small">These odds assume that {} tries to break free {}, {}, and nobody '
            "else acts. Attacks, such as cutting a way out, are not counted.</p>",
            name,
            ruleset.turns.how_often(position),
            f"{owner.name} only holds on" if holder else CROWD_ASSUMES,
        )
        return html(
            "{}<p>{}.</p>{}",
            segments("Out of", scopes, holder, self._set_holder) if count > own else None,
            position.hold_words(self._hold) if holder and own == 1 else task,
            [_chart(rows), _table(rows), assumed]
            if rows
            else [not_yet(is_ready), is_ready and self._one_try()],
        )

    def _set_holder(self, holder: int) -> None:
        """Choose whose hold the escape odds are for. NOBODY means all the holds at once."""
        self._holder = holder

    def _one_try(self) -> Html:
        """Draw the odds of a single try at escape, for when the full table cannot be known."""
        ruleset, hold = self._controls.ruleset, self._hold
        declared = way_out(ruleset, self._controls.position(), hold.victim, hold.holder)
        if not self._holder or ruleset.obstacle(self._controls.position(), declared):
            return html("")
        found = figure_of(self.app, ruleset, self._controls.position(), declared)
        template = "<p{}>One try: <strong>{}</strong></p>"
        return when(not found or found.percent(), template, busy(found), figure_html(found))


def _chart(rows: list[Escape]) -> Html:
    """Draw a bar chart of the chance of being free by each point in time."""
    columns = []
    for place, row in enumerate(rows):
        height, left = row.free.scaled(100), 40 * place
        columns.append(
            html(
                '<rect class="track" x="{0}" y="16" width="32" height="100"/><rect class="works" '
                'x="{0}" y="{1}" width="32" height="{2}"/><text x="{3}" y="11">{4}</text>'
                '<text x="{3}" y="130">{5}</text>',
                left + 4,
                116 - height,
                height,
                left + 20,
                row.free.percent(),
                row.short_label,
            )
        )
    return html(
        '<svg class="chart" viewBox="0 0 {} 134" role="img" aria-label="The chance of being free, '
        'as in the table below">{}</svg>',
        40 * len(rows),
        columns,
    )


def _table(rows: list[Escape]) -> Html:
    """Draw a table of the chance of being free by each time, with any knockout risk and damage."""
    may_go_out, is_hurt = rows[-1].out.ways > 0, rows[-1].damage.ways > 0
    lines = [
        html(
            '<tr><th scope="row">{}</th><td>{}</td>{}{}</tr>',
            row.label,
            row.free.percent(),
            when(may_go_out, "<td>{}</td>", row.out.percent()),
            when(is_hurt, "<td>{}</td>", row.damage.decimal()),
        )
        for row in rows
    ]
    return html(
        '<table class="figures"><tr><th scope="col">By</th><th scope="col">Free</th>{}{}</tr>'
        "{}</table>",
        when(may_go_out, '<th scope="col">Out cold</th>'),
        when(is_hurt, '<th scope="col">Expected damage</th>'),
        lines,
    )
