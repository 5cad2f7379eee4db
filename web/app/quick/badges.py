"""The card of a fighter in a fight, which a tap on one of their badges opens."""

from __future__ import annotations

from rules.engine import Declaration
from rules.games.common import cards
from rules.games.common.cards import Row
from rules.text import status
from web.app.fight.controls import Controls
from web.app.fight.modes import Choosing
from web.app.quick.card import button_row, card_html, plain_row
from web.app.shell.app import App
from web.app.shell.html import Html, on
from web.app.shell.screens import Dialog


class FightersCard(Dialog):
    def __init__(self, app: App, controls: Controls, who: int) -> None:
        super().__init__(app)
        self._controls, self._who = controls, who
        position, setup = controls.position(), controls.session.about.setup()
        fighter = position.fighter(who)
        self.title = (
            f"{fighter.name}: {', '.join(status.badges(controls.ruleset, position, fighter))}"
        )
        self._sections = cards.of_a_fighter(setup, position, who)

    def body(self) -> Html:
        """Show what the fighter's conditions do, and any ways out of a hold."""
        return card_html(self._sections, self._row, 3)

    def _row(self, row: Row) -> Html:
        """Draw a move, which can be started if the fighter is choosing one now."""
        controls = self._controls
        can_start = isinstance(controls.mode(), Choosing) and controls.who() == self._who
        return button_row(row, on(self._start, row.declared)) if can_start else plain_row(row)

    def _start(self, declared: Declaration) -> None:
        self.close()
        self._controls.choose(declared)
