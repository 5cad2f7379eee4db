"""The "What do I want?" dialog, which ranks the ways to an aim by their chance or their speed."""

from __future__ import annotations

from rules.engine import FREED, Aim
from rules.text.options import aims_in_reach
from rules.text.ways import RESISTED_ASSUMES, Way, ways_to
from web.app.fight.chances import figure_bar, figure_html
from web.app.fight.controls import Controls
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.icons import icon
from web.app.shell.screens import Dialog
from web.app.shell.widgets import segments

_ORDERS = [("chance", "Likeliest first"), ("time", "Quickest first")]
_FINE = 10**9  # Chances are ranked to one part in this many.


def _likeliest_aim(controls: Controls, aims: list[Aim]) -> Aim:
    """Return the aim to show first: freedom if held, or else the first that is not met yet."""
    position, who, target = controls.position(), controls.who(), controls.target()
    unmet = [aim for aim in aims if target and not aim.is_met(position, who, target)]
    return FREED if FREED in aims else (unmet or aims)[0]


class Aims(Dialog):
    title = "What do I want?"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls
        self._order = "chance"
        self._aims = aims_in_reach(controls.ruleset, controls.position(), controls.who())
        self._aim = _likeliest_aim(controls, self._aims)

    def body(self) -> object:
        """Show the moves that lead to the chosen aim, with pickers for their order and the aim."""
        return [
            segments("Aim", [(aim, aim.label) for aim in self._aims], self._aim, self._set_aim),
            # This is always one element, or a redraw would move the focus to another button.
            html('<div id="ways"><h3>{}</h3>{}</div>', self._aim.label, self._ways()),
            segments("Order", _ORDERS, self._order, self._set_order),
        ]

    def _ways(self) -> Html:
        """Draw the ranked moves that lead to the aim, or say why there are none to show."""
        controls, aim = self._controls, self._aim
        ruleset, position, who, target = (
            controls.ruleset,
            controls.position(),
            controls.who(),
            controls.target(),
        )
        if not target:
            return html("<p>Choose somebody to act against first.</p>")
        state = aim.words.format(position.fighter(who).name, position.fighter(target).name)
        if aim.is_met(position, who, target):
            return html("<p>{} already.</p>", state)
        key = f"ways {aim.label} {who} {target}"
        _, ways = self.app.figures.get(
            position, key, lambda: ways_to(ruleset, position, who, target, aim)
        )
        if ways is None:
            return html('<p aria-busy="true">Working it out…</p>')
        ranked = sorted([self._rank(way) + (place,) for place, way in enumerate(ways)])
        return html(
            '<div class="options ways">{}</div><p class="small">Each figure is the chance that '
            "{}, however that comes about. {}</p>",
            [self._row(ways[rank[-1]]) for rank in ranked]
            or html("<p>Nothing leads there from this position.</p>"),
            state,
            RESISTED_ASSUMES,
        )

    def _rank(self, way: Way) -> tuple[int, ...]:
        """Return the sort key of a way, in the order that the user has chosen."""
        odds, turns = -way.figure.odds.high.scaled(_FINE), way.option.turns
        return (odds, turns) if self._order == "chance" else (turns, odds)

    def _row(self, way: Way) -> Html:
        """Draw a button for one move that leads to the aim, with its chance of getting there."""
        return html(
            '<button type="button" data-tap="{}">{}<b>{}</b> <strong>{}</strong> <small>{}</small>'
            "{}</button>",
            on(self._choose, way),
            icon(way.option.icon),
            way.option.label,
            figure_html(way.figure),
            way.caption,
            figure_bar(way.figure),
        )

    def _set_aim(self, aim: Aim) -> None:
        self._aim = aim

    def _set_order(self, order: str) -> None:
        """Set how the moves that lead to the aim are sorted."""
        self._order = order

    def _choose(self, way: Way) -> None:
        """Close the dialog, and choose this way's move on the fight screen."""
        self.close()
        self._controls.choose(way.option.declared)
