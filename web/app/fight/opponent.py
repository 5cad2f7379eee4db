"""The dialog that lets the app play fighters, and the task that chooses their moves."""

from __future__ import annotations

from rules.analysis.opponent import STYLES, choose_defence, choose_move
from rules.engine import Declaration, Fighter
from rules.text.reasons import STYLE_NAMES, defence_reason, move_reason
from web.app.fight.autoplay import hand_over, style_of
from web.app.fight.controls import Controls
from web.app.fight.modes import Thinking
from web.app.shell.app import App
from web.app.shell.figures import in_slices
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button, segments

_PLAYERS = [("", "A person")] + [(style, STYLE_NAMES[style]) for style in STYLES]


async def think(app: App, controls: Controls, mode: Thinking) -> None:
    """Choose a move unless one is declared, then an app-played target's defence, and preview it."""
    ruleset, fight, position = controls.ruleset, controls.session.fight, controls.position()
    declared: Declaration | None = mode.declared
    reasons = []
    if declared is None:
        style = style_of(fight, mode.who)
        pick = await in_slices(choose_move(ruleset, position, mode.who, style))
        declared = pick.declared if pick else None
        reasons = [move_reason(ruleset, position, pick, style)] if pick else []
    if declared and style_of(fight, declared.target):
        met = await in_slices(
            choose_defence(ruleset, position, declared, style_of(fight, declared.target))
        )
        declared, reasons = met.declared, reasons + [defence_reason(ruleset, position, met)]
    controls.take_advice(mode, declared, " ".join(reasons).strip())


class HandOver(Dialog):
    title = "Let the app play"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls

    def body(self) -> object:
        """Show who plays each side and each fighter, a person or the app, with pickers."""
        position, parts = self._controls.position(), []
        for side in position.sides_left():
            members = [fighter for fighter in position.standing() if fighter.side == side]
            each = [html("<p>{}</p>{}", f.name, self._picker(f.name, [f])) for f in members]
            singly = when(members[1:], "<details><summary>One by one</summary>{}</details>", each)
            parts.append(html("<h3>{}</h3>{}{}", side, self._picker(side, members), singly))
        return html(
            '{}<p class="small">It picks a move and says why, and you roll it or pick another. It '
            "cannot see the other side’s numbers, and guesses that the sides are matched.</p>",
            parts,
        )

    def footer(self) -> object:
        return button("Done", on(self.app.close_dialogs), "primary")

    def _picker(self, name: str, fighters: list[Fighter]) -> Html:
        """Draw the choice of who plays these fighters: a person, or the app in some style."""
        fight = self._controls.session.fight
        styles = {style_of(fight, fighter.id) for fighter in fighters}

        def choose(style: str) -> None:
            hand_over(fight, [fighter.id for fighter in fighters], style)
            self._controls.follow()

        return segments(
            f"Who plays {name}", _PLAYERS, styles.pop() if len(styles) == 1 else None, choose
        )
