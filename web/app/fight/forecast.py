"""The "Who wins?" dialog, in which the players' side tries each style against the foes' best."""

from __future__ import annotations

from rules.analysis.opponent import BEST, STYLES
from rules.analysis.simulation import Forecast
from rules.analysis.work import Work
from rules.engine import NOBODY, AnyPosition, CarryOn, RuleSet, counted
from rules.errors import NotAllowed, Unknowable
from rules.text.forecasts import estimate, length_words
from rules.text.reasons import STYLE_NAMES
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import Html, html, when
from web.app.shell.screens import Dialog
from web.app.shell.widgets import segments

_ENOUGH = 400  # This many fights in each style give a margin of about 5 points.
_TOO_FEW = 4  # No estimate is shown from this many fights or fewer.
_BATCH_MS = 700
_FILL_IN = "Edit the sheet to see who wins"


class WhoWins(Dialog):
    title = "Who wins?"

    def __init__(
        self,
        app: App,
        ruleset: RuleSet,
        position: AnyPosition,
        players_side: str,
        surprised: str = "",
    ) -> None:
        super().__init__(app)
        self._ruleset, self._position, self._style = ruleset, position, BEST
        # The table names the side that it is about, so the first can stand in for the players'.
        self._side = players_side if players_side in position.sides() else position.sides()[0]
        if position.ended or len(position.sides_left()) < 2:
            raise NotAllowed("It takes two sides that are still in the fight")
        foes, start = dict.fromkeys(position.sides(), BEST), CarryOn(NOBODY, surprised)
        try:
            self._forecasts = {
                style: Forecast(
                    ruleset, position, foes | {self._side: style}, browser.roll_die, start
                )
                for style in STYLES
            }
        except Unknowable as missing:
            raise NotAllowed(f"{missing}. {_FILL_IN}")
        self._missing = ""  # This says which number stopped the simulation, if one has.
        self._under_way: Work[None] | None = None
        self._key = browser.random_id(6)
        self._batches = 0

    def _batch(self) -> Work[None]:
        """Simulate fights for a short while.

        An interrupted fight is taken up again, or else long fights would go uncounted.
        """
        began = browser.milliseconds()
        while self._next() and browser.milliseconds() - began < _BATCH_MS:
            self._under_way = self._under_way or self._next()[0].play_one()
            try:
                for _ in self._under_way:
                    yield
            except Unknowable as missing:
                self._missing = str(missing) or "Some numbers are unknown"
                return
            self._under_way = None
        self._batches += 1

    def _next(self) -> list[Forecast]:
        """Return the forecast that most needs another fight, in a list that is empty if none does.

        The style on show gets twice as many fights as each of the others.
        """
        wanted = [
            (f.fights // (1 + (s == self._style)), s)
            for s, f in self._forecasts.items()
            if f.fights < _ENOUGH
        ]
        return [self._forecasts[min(wanted)[1]]] if wanted else []

    def body(self) -> object:
        """Show the simulated chances of each side and fighter, and queue more fights if needed."""
        if self._missing:
            return html("<p>{}. {}.</p>", self._missing, _FILL_IN)
        if self._next():
            self.app.figures.get(
                self._position, f"forecast {self._key} {self._batches}", self._batch
            )
        shown, sides = self._forecasts[self._style], self._position.sides_left()
        by_style = [
            (
                STYLE_NAMES[style],
                [
                    _estimate(self._forecasts[style].wins[side], self._forecasts[style].fights)
                    for side in sides
                ],
            )
            for style in STYLES
        ]
        by_fighter = [
            (
                f.name,
                [_estimate(counts[f.id], shown.fights) for counts in (shown.fallen, shown.taken)],
            )
            for f in self._position.standing()
        ]
        undecided = _estimate(shown.undecided(), shown.fights)
        return html(
            '{}{}<p>{}{}</p>{}<p class="small" id="fights">An estimate from {} by the '
            "same rules{}. Foes do their best, and nobody casts spells or runs away.</p>",
            _table(f"If {self._side} tries", [f"{side} win" for side in sides], by_style),
            segments("Style", [(s, STYLE_NAMES[s]) for s in STYLES], self._style, self._set_style),
            length_words(self._ruleset, shown) if shown.fights > _TOO_FEW else "",
            when(shown.undecided(), " Nobody wins in {}.", undecided),
            _table("Who", ["Falls", "Is taken"], by_fighter),
            counted(shown.fights, "fight"),
            " so far" if shown.fights < _ENOUGH else "",
        )

    def _set_style(self, style: str) -> None:
        """Choose the style of play whose detailed results are shown."""
        self._style = style


def _estimate(count: int, fights: int) -> str:
    """Return `count` out of `fights` as an estimated chance, or "…" if there are too few fights."""
    return estimate(count, fights) if fights > _TOO_FEW else "…"


def _table(corner: str, headings: list[str], rows: list[tuple[str, list[str]]]) -> Html:
    """Draw a table of (name, cells) rows, with `corner` as the heading over the names."""
    return html(
        '<table class="figures"><tr>{}</tr>{}</table>',
        [html('<th scope="col">{}</th>', heading) for heading in [corner] + headings],
        [
            html(
                '<tr><th scope="row">{}</th>{}</tr>', name, [html("<td>{}</td>", c) for c in cells]
            )
            for name, cells in rows
        ],
    )
