"""The question of the foe's weapon, in a game where each weapon has numbers of its own."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import capital
from rules.games.common.cards import FOE
from web.app.quick.grapple import Grapple
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button


class FoesWeapon(Dialog):
    """The dialog that asks what the foe fights with, and then calls `go_on`."""

    title = "What does your foe fight with?"

    def __init__(self, app: App, grapple: Grapple, go_on: Callable[[], None]) -> None:
        super().__init__(app)
        self._grapple, self._go_on = grapple, go_on

    def body(self) -> Html:
        """Show a button for bare hands, and one for each of the game's weapons."""
        weapons = self._grapple.fighters.weapons()
        choices = [("", "bare hands")] + [(name, weapons.label(name)) for name in weapons.options]
        return html(
            "<p>In a full fight your foe can attack you, so Clinch needs to know their weapon.</p>"
            '<div class="chips pills">{}</div>',
            [button(capital(label), on(self._choose, name)) for name, label in choices],
        )

    def _choose(self, weapon: str) -> None:
        """Give the foe this weapon, or none if it is "", and go on."""
        self._grapple.fighters.form(FOE).set("weapon", weapon)
        self._grapple.follow_fighters()
        self.close()
        self._go_on()
