"""The dialog for picking a target, which shows each fighter's life and holds."""

from __future__ import annotations

from rules.text import status
from web.app.fight.controls import Controls
from web.app.fight.fighters import token_icon
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import row_button


class Targets(Dialog):
    title = "Against whom?"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls

    def body(self) -> object:
        """Show a button to target each other fighter, with foes first and those out last."""
        ruleset, position, who = (
            self._controls.ruleset,
            self._controls.position(),
            self._controls.who(),
        )
        own_side = position.fighter(who).side
        ranked = sorted(
            [(bool(f.out), f.side == own_side, n) for n, f in enumerate(position.fighters)]
        )
        rows = []
        for fighter in [
            position.fighters[n] for _, _, n in ranked if position.fighters[n].id != who
        ]:
            facts = [fighter.side, status.life(ruleset, fighter)]
            facts += [
                badge for badge in status.badges(ruleset, position, fighter) if badge != "held"
            ]
            facts += [
                position.hold_words(h) for h in position.holds if fighter.id in (h.holder, h.victim)
            ]
            choose = on(self._choose, fighter.id)
            rows.append(
                row_button(fighter.name, " · ".join(facts), choose, token_icon(position, fighter))
            )
        return html('<div class="card list">{}</div>', rows)

    def _choose(self, fighter_id: int) -> None:
        """Close the dialog, and make this fighter the target."""
        self.close()
        self._controls.aim_at(fighter_id)
