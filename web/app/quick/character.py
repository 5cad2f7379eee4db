"""The dialog for My character, whose numbers every quick grapple uses."""

from __future__ import annotations

from rules.games.common.cards import ME
from rules.games.common.setup import Recruit
from web.app.quick.effects import MyEffects
from web.app.quick.fighters import QuickFighters
from web.app.shell import choices
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import boxes, button, row_button

_NO_NUMBERS = (
    "You need not fill in anything now. Each move asks for the number that it needs, once."
)


class MyCharacter(Dialog):
    title = "My character"

    def refresh(self) -> None:
        self._fighters = QuickFighters(choices.game())

    opened = refresh

    def body(self) -> object:
        """Show the numbers that have been given, the effects, and the ways to get another."""
        app, fighters = self.app, self._fighters
        known = fighters.form(ME).given_numbers()
        return [
            html("<h3>{}, in {}</h3>", fighters.name(ME), choices.chosen().name),
            boxes(known) if known else html("<p>{}</p>", _NO_NUMBERS),
            MyEffects(fighters.rules.rules()).draw(app),
            html(
                '<div class="card list">{}{}</div>',
                row_button(
                    "Import a character", "Paste a stat block, or open a file", on(self._import)
                ),
                row_button(
                    "Play someone else", "A saved fighter, or a new one", on(app.go, "corner", ME)
                ),
            ),
        ]

    def footer(self) -> object:
        return button("Edit the name and numbers", on(self._edit), "primary")

    def _edit(self) -> None:
        fighters = self._fighters

        def keep(recruit: Recruit, side: str) -> None:
            fighters.keep_edited(recruit)

        self.app.go("editor", fighters.rules, fighters.house, fighters.recruit(ME), "", keep, "me")

    def _import(self) -> None:
        """Open the importer, and make the first fighter that it reads My character."""
        rules = self._fighters.rules

        def take(found: list[tuple[Recruit, str]]) -> None:
            QuickFighters(rules, found[0][0]).pick(ME, found[0][0])

        self.app.go("import", rules, self._fighters.house, take, False, False)
