"""The GM's form for damaging or healing fighters."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import NOBODY, ChangeMeter, Field, Number
from web.app.fight.controls import Controls
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on
from web.app.shell.widgets import button


class Harm:
    """A form that damages or heals any meter by a typed amount."""

    def __init__(
        self, controls: Controls, make_edit: Callable[[ChangeMeter], None], who: int = NOBODY
    ) -> None:
        self._meters, self._make_edit, self._who = controls.ruleset.meters, make_edit, who
        self._amount = Form("harm", (Field("amount", Number(1, 9999), "Amount"),))
        self._amount.defaults["amount"] = "1"

    def draw(self) -> Html:
        """Draw the amount box, with Damage and Heal buttons for each meter, such as hit points."""
        buttons = []
        for meter in self._meters:
            of = f" {meter.label}" if len(self._meters) > 1 else ""
            buttons.append(button(f"Damage{of}", on(self._damage, meter.name, 1)))
            buttons.append(button(f"Heal{of}", on(self._damage, meter.name, -1)))
        return html(
            '<h3>Damage and healing</h3><div class="with-button">{}'
            '<div class="pairs">{}</div></div>',
            self._amount.draw(),
            buttons,
        )

    def _damage(self, meter: str, sign: int) -> None:
        """Damage the meter by the typed amount if `sign` is 1, or heal it if `sign` is -1."""
        plain = self._amount.checked()
        if plain is not None:
            self._make_edit(ChangeMeter(self._who, meter, sign * plain.get("amount", 1)))
