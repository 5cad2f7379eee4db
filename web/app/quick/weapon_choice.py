"""The question of a fighter's weapon, in a game where each weapon has numbers of its own."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import capital
from rules.games.common.cards import ME
from web.app.quick.grapple import Grapple
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button


class WeaponChoice(Dialog):
    """The dialog that asks what My character or the foe fights with, and then calls `go_on`."""

    def __init__(self, app: App, grapple: Grapple, who: int, go_on: Callable[[], None]) -> None:
        super().__init__(app)
        self.title = "What do you fight with?" if who == ME else "What does your foe fight with?"
        self._grapple, self._who, self._go_on = grapple, who, go_on

    def body(self) -> Html:
        """Show a button for bare hands, and one for each of the game's weapons."""
        weapons = self._grapple.fighters.weapons()
        choices = [("", "bare hands")] + [(name, weapons.label(name)) for name in weapons.options]
        return html(
            '<p>{}</p><div class="chips pills">{}</div>',
            "Choose the weapon that your own character has in hand."
            if self._who == ME
            else "Your foe can attack you in a full fight, so Clinch needs to know their weapon.",
            [button(capital(label), on(self._choose, name)) for name, label in choices],
        )

    def _choose(self, weapon: str) -> None:
        """Give the fighter this weapon, or none if it is "", and go on."""
        self._grapple.fighters.form(self._who).set("weapon", weapon)
        self._grapple.follow_fighters()
        self.close()
        self._go_on()
