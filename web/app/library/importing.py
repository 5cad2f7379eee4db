"""Fighters from a spreadsheet or stat blocks, pasted or in a file, with a preview."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules.engine.errors import Invalid
from rules.engine.values.text import counted
from rules.formats import roster
from rules.formats.forms import Typed
from rules.games.common.about import About
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.library.arrival import Arrival
from web.app.setup.notation import notation_form
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, checkbox, error_line, file_button


class Importing(FormDialog):
    title = "Import fighters"

    def __init__(
        self,
        app: App,
        rules: About,
        house: Any,
        join: Callable[[list[tuple[Recruit, str]]], None] | None,
        keeps: bool = True,
    ) -> None:
        super().__init__(app)
        self._rules, self._given_house, self._join = rules, house, join
        self._pasted = Form(f"roster-{rules.id}", (), {"text": ""})
        self._error = ""
        self._is_previewing = False
        self._previewed: tuple[str, Any] | None = None  # the text and the house rules
        self._arrivals: list[Arrival] = []
        self._notices: list[str] = []
        self._keeps = keeps

    def body(self) -> object:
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
        left = ", ".join([a.name() for a in self._arrivals if not a.is_wanted])
        return [
            error_line(left and f"Left out: {left}."),
            when(
                self._notices,
                '<div class="note remarks" tabindex="0" role="group" aria-label="Notes">{}</div>',
                [html("<p>{}</p>", notice) for notice in self._notices],
            ),
            html("{}", [arrival.draw(self._keeps) for arrival in self._arrivals]),
            checkbox("Keep in my fighters too", self._keeps, on(self._set_keeps))
            if self._join
            else None,
        ]

    def footer(self) -> object:
        if self._is_previewing:
            label = f"Add {counted(len(self._wanted()), 'fighter')}"
            return [button("Back", on(self.step_back)), submit_button(label)]
        return [
            file_button("Choose a file", roster.MOST_BYTES, on(self._read_file), on(self._refuse)),
            submit_button("Preview"),
        ]

    def place(self) -> str:
        return "preview" if self._is_previewing else ""

    def depth(self) -> int:
        return 1 + self._is_previewing

    def step_back(self) -> bool:
        was_previewing, self._is_previewing = self._is_previewing, False
        return was_previewing

    def _text(self) -> str:
        return self._pasted.typed["text"]

    def _house(self) -> Any:
        return store.with_notation(self._rules, self._given_house)

    def forms(self) -> list[Form]:
        return [self._pasted]

    def typing(self) -> list[Typed]:
        """Return the text. Any corrections to its fighters follow the notation that they are in."""
        is_current = self._previewed == (self._text(), self._house())
        corrections = [arrival.corrections() for arrival in self._arrivals if is_current]
        return super().typing() + ([self._notation()] + corrections if any(corrections) else [])

    def _notation(self) -> Typed:
        return {name: getattr(self._house(), name) for name in self._rules.setup().notation}

    def take_up(self, typing: list[Typed]) -> None:
        super().take_up(typing)
        if typing[2:] and typing[1] == self._notation():
            self._read()
            for arrival, corrections in zip(self._arrivals, typing[2:]):
                arrival.take_up(corrections)

    def discard_typing(self) -> None:
        super().discard_typing()
        self._is_previewing, self._previewed, self._arrivals = False, None, []

    def _wanted(self) -> list[Arrival]:
        return [arrival for arrival in self._arrivals if arrival.is_wanted]

    def _set_keeps(self, state: str) -> None:
        self._keeps = state == "yes"
        for arrival in self._arrivals:
            arrival.set_keeping(self._keeps)

    def _refuse(self, reason: str) -> None:
        self._error = reason

    def _read_file(self, text: str) -> None:
        self._pasted.set("text", text)
        self._read()

    def _read(self) -> None:
        """Corrections stand for as long as the text and the way of reading it do."""
        rules, house, text = self._rules, self._house(), self._text()
        if self._previewed != (text, house):
            try:
                found = roster.read_text(rules.id, house, text)
            except Invalid as error:
                self._error = str(error)
                return
            self._previewed, self._notices = (text, house), found.notices
            self._arrivals = [
                Arrival(place, candidate, rules, house, found.asks)
                for place, candidate in enumerate(found.candidates)
            ]
            self._set_keeps("yes" * self._keeps)
        self._is_previewing, self._error = True, ""

    def submit(self) -> None:
        if not self._is_previewing:
            self._read()
            return
        wanted = self._wanted()
        if not wanted:
            raise Invalid("Tick a fighter to add, or tap Correct on one that could not be read")
        joining = [fighter for fighter in [arrival.checked() for arrival in wanted] if fighter]
        if len(joining) < len(wanted):
            return
        if self._join:
            self._join(joining)  # first, since a full fight refuses them
        kept: list[str] = []
        for arrival, (recruit, _) in zip(wanted, joining) if self._keeps else ():
            kept.append(arrival.keep(recruit, kept))
        self.forget_typing()
        self.close()
