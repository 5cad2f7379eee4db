"""The picking of several fighters, and GM edits on all of them at once."""

from __future__ import annotations

from dataclasses import replace

from rules.engine import NOBODY, AnyPosition, ChangeMeter, SetCondition, Several
from rules.errors import NotAllowed
from web.app.fight.controls import Controls
from web.app.fight.harm import Harm
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button, toggle

_WAYS_OUT = (
    ("Sleep", "unconscious"),
    ("Surrender", "surrendered"),
    ("Tie up", "bound"),
    ("Flee", "fled"),
)


class Selection:
    """A set of fighters that the user picks by tapping their names."""

    def __init__(self, position: AnyPosition, picked: list[int]) -> None:
        self._position, self._picked = position, picked

    def ids(self) -> tuple[int, ...]:
        """Return the ids of the picked fighters, in the fight's order."""
        return tuple(
            [fighter.id for fighter in self._position.fighters if fighter.id in self._picked]
        )

    def draw(self) -> list[Html]:
        """Draw a row of toggles for each side: one for each fighter, and one for all of them."""
        rows = []
        for side in self._position.sides():
            members = [fighter for fighter in self._position.fighters if fighter.side == side]
            chips = [self._chip(f.name + (f" ({f.out})" if f.out else ""), [f.id]) for f in members]
            # With nobody standing, "All" picks those who can still be tied up or healed.
            able = [f.id for f in members if not f.out]
            able = able or [f.id for f in members if f.out not in ("fled", "dead")]
            whole = self._chip(f"All of {side}", able) if able[1:] else None
            rows.append(
                html(
                    '<div class="chips" role="group" aria-label="{}">{}{}</div>', side, whole, chips
                )
            )
        return rows

    def _chip(self, label: str, ids: list[int]) -> Html:
        """Draw a toggle that picks or unpicks all of these fighters."""
        is_on = all([who in self._picked for who in ids])
        return toggle(label, is_on, on(self._set, ids, not is_on))

    def _set(self, ids: list[int], is_on: bool) -> None:
        """Pick these fighters if `is_on`, or else unpick them."""
        self._picked = [who for who in self._picked if who not in ids] + (ids if is_on else [])


class SeveralAtOnce(Dialog):
    title = "Several at once"

    def __init__(self, app: App, controls: Controls, picked: list[int] | None = None) -> None:
        super().__init__(app)
        self._controls = controls
        self._selection = Selection(controls.position(), picked or [])
        self._harm = Harm(controls, self._make_edit)

    def body(self) -> object:
        """Show a picker for fighters, and controls to damage, heal or give them an effect."""
        giving = button("Give a lasting effect", on(self._give_effect), "link")
        return [self._selection.draw(), self._harm.draw(), giving]

    def footer(self) -> object:
        """Draw a button for each way to put the picked fighters out of the fight."""
        return [
            button(label, on(self._make_edit, SetCondition(NOBODY, how)))
            for label, how in _WAYS_OUT
        ]

    def _give_effect(self) -> None:
        """Switch to the dialog that gives a lasting effect, with the same fighters picked."""
        self.close()
        self.app.go("give-effect", self._controls, list(self._selection.ids()))

    def _make_edit(self, edit: ChangeMeter | SetCondition) -> None:
        """Make an edit on each of the fighters who are picked."""
        if not self._selection.ids():
            raise NotAllowed("Pick the fighters first")
        self._controls.play(Several(tuple([replace(edit, who=n) for n in self._selection.ids()])))
        self.app.close_dialogs()
