"""The dialog that imports fighters from a spreadsheet or stat blocks, pasted or in a file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules.engine import counted
from rules.errors import Invalid
from rules.formats import roster
from rules.formats.forms import Typed
from rules.games.common.about import About
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.library.import_row import ImportRow
from web.app.setup.notation import notation_form
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, checkbox, error_line, file_button


class Importing(FormDialog):
    """A dialog in two steps: paste text or choose a file, and then check and correct a preview.

    `join`, if given, adds the fighters to a fight. `keeps` says whether they are saved to the
    library by default. Unless it `has_defaults`, a number that the text lacks is unknown.
    """

    title = "Import fighters"

    def __init__(
        self,
        app: App,
        rules: About,
        house: Any,
        join: Callable[[list[tuple[Recruit, str]]], None] | None,
        keeps: bool = True,
        has_defaults: bool = True,
    ) -> None:
        super().__init__(app)
        self._rules, self._given_house, self._join = rules, house, join
        self._pasted = Form(f"roster-{rules.id}", (), {"text": ""})
        self._error = ""
        self._is_previewing = False
        self._previewed: tuple[str, Any] | None = None  # the text and house rules last parsed
        self._rows: list[ImportRow] = []
        self._notices: list[str] = []
        self._saves_to_library, self._has_defaults = keeps, has_defaults

    def body(self) -> object:
        """Show a box for pasting spreadsheet rows or stat blocks, or the preview of fighters."""
        if self._is_previewing:
            return self._preview()
        return html(
            '<div class="field"><label for="roster">Paste rows from a spreadsheet, with their '
            'headings, or stat blocks</label><textarea id="roster" rows="6" '
            'data-input="{}">{}</textarea></div>{}{}',
            on(self._pasted.set, "text"),
            self._text(),
            error_line(self._error),
            notation_form("import-notation", self._rules),
        )

    def _preview(self) -> list[Html | None]:
        """Draw the preview: any notes on the import, and a card for each fighter."""
        left_out = ", ".join([row.name() for row in self._rows if not row.is_wanted])
        return [
            error_line(left_out and f"Left out: {left_out}."),
            when(
                self._notices,
                '<div class="note remarks" tabindex="0" role="group" aria-label="Notes">{}</div>',
                [html("<p>{}</p>", notice) for notice in self._notices],
            ),
            html("{}", [row.draw(self._saves_to_library) for row in self._rows]),
            checkbox(
                "Keep in my fighters too", self._saves_to_library, on(self._set_saves_to_library)
            )
            if self._join
            else None,
        ]

    def footer(self) -> object:
        """Draw "Choose a file" and Preview or, in the preview, Back and the button to add."""
        if self._is_previewing:
            label = f"Add {counted(len(self._ticked_rows()), 'fighter')}"
            return [button("Back", on(self.step_back)), submit_button(label)]
        return [
            file_button(
                "Choose a file", roster.MOST_BYTES, on(self._read_file), on(self._show_error)
            ),
            submit_button("Preview"),
        ]

    def place(self) -> str:
        """Return a key for the step on show, so that changing step scrolls to the top."""
        return "preview" if self._is_previewing else ""

    def depth(self) -> int:
        """Return how many presses of Back close the dialog: two from the preview, or else one."""
        return 1 + self._is_previewing

    def step_back(self) -> bool:
        """Go back from the preview to the text, and return whether the preview was open."""
        was_previewing, self._is_previewing = self._is_previewing, False
        return was_previewing

    def _text(self) -> str:
        """Return the text that was pasted or read from a file."""
        return self._pasted.typed["text"]

    def _house(self) -> Any:
        """Return the house rules to import under, with the user's way of typing numbers."""
        return store.with_notation(self._rules, self._given_house)

    def forms(self) -> list[Form]:
        return [self._pasted]

    def typing(self) -> list[Typed]:
        """Return the unsaved text, followed by any corrections to the previewed fighters.

        The corrections come one for each fighter, after the notation that they were typed in.
        """
        is_current = self._previewed == (self._text(), self._house())
        corrections = [row.corrections() for row in self._rows if is_current]
        return super().typing() + ([self._notation()] + corrections if any(corrections) else [])

    def _notation(self) -> Typed:
        """Return the current settings that say how numbers are typed."""
        return {name: getattr(self._house(), name) for name in self._rules.setup().notation}

    def restore_changes(self, typing: list[Typed]) -> None:
        """Restore the unsaved text, and its corrections if the notation has not changed since."""
        super().restore_changes(typing)
        if typing[2:] and typing[1] == self._notation():
            self._parse()
            for row, corrections in zip(self._rows, typing[2:]):
                row.restore_changes(corrections)

    def discard_typing(self) -> None:
        """Clear the pasted text and the preview, and go back to the first step."""
        super().discard_typing()
        self._is_previewing, self._previewed, self._rows = False, None, []

    def _ticked_rows(self) -> list[ImportRow]:
        """Return the rows of the fighters who are ticked for import."""
        return [row for row in self._rows if row.is_wanted]

    def _set_saves_to_library(self, state: str) -> None:
        """Set whether the fighters are saved to the library, from a checkbox's state."""
        self._saves_to_library = state == "yes"
        for row in self._rows:
            row.set_keeping(self._saves_to_library)

    def _show_error(self, reason: str) -> None:
        """Show why the chosen file could not be used."""
        self._error = reason

    def _read_file(self, text: str) -> None:
        """Put a chosen file's text in the text box, and preview it."""
        self._pasted.set("text", text)
        self._parse()

    def _parse(self) -> None:
        """Parse the text into fighters and show the preview, or else show the error.

        If neither the text nor the house rules have changed, the last preview is shown again, with
        the user's corrections.
        """
        rules, house, text = self._rules, self._house(), self._text()
        if self._previewed != (text, house):
            try:
                found = roster.read_text(rules.id, house, text)
            except Invalid as error:
                self._error = str(error)
                return
            self._previewed, self._notices = (text, house), found.notices
            self._rows = [
                ImportRow(place, candidate, rules, house, found.asks, self._has_defaults)
                for place, candidate in enumerate(found.candidates)
            ]
            self._set_saves_to_library("yes" * self._saves_to_library)
        self._is_previewing, self._error = True, ""

    def submit(self) -> None:
        """Show the preview or, from the preview, add and save the ticked fighters."""
        if not self._is_previewing:
            self._parse()
            return
        wanted = self._ticked_rows()
        if not wanted:
            raise Invalid("Tick a fighter to add, or tap Correct on one that could not be read")
        joining = [fighter for fighter in [row.checked() for row in wanted] if fighter]
        if len(joining) < len(wanted):
            return
        if self._join:
            self._join(joining)  # This comes before saving, because a full fight refuses them.
        kept: list[str] = []
        for row, (recruit, _) in zip(wanted, joining) if self._saves_to_library else ():
            kept.append(row.keep(recruit, kept))
        self.forget_typing()
        self.close()
