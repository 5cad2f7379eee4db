"""The dialog that edits a fighter's sheet, with the main fields first and the rest folded away."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules.engine import NAME, Field, unused_name
from rules.games.common.about import About
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.setup.sheet_form import SheetForm
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, boolean, html, on
from web.app.shell.icons import TOKENS, icon
from web.app.shell.screens import submit_button
from web.app.shell.widgets import checkbox


class Editor(FormDialog):
    """The dialog that edits a fighter, or makes a new one if `recruit` is None.

    Saving calls `done` with the fighter and their side. If `side` is empty, the fighter is in no
    fight, and it is up to `done` to save them to the library.
    """

    def __init__(
        self,
        app: App,
        rules: About,
        house: Any,
        recruit: Recruit | None,
        side: str,
        done: Callable[[Recruit, str], object],
        subject: str,
    ) -> None:
        super().__init__(app)
        self.subject = subject
        self.title = f"Edit {recruit.name}" if recruit else "New fighter"
        self._ruleset = rules.rules()
        self._done = done
        default_name = unused_name("Fighter", store.names(self._ruleset, "Fighter"))
        self._form = SheetForm("editor", rules, house, default_name)
        if recruit:
            self._form.fill_from(recruit)
        self._side = Form("editor", (Field("side", NAME, "Side"),) if side else (), {"side": side})
        self._side.defaults["side"] = side
        self._saves_to_library = False

    def body(self) -> object:
        """Show the form for a fighter's sheet, side and icon, with the rarer fields folded."""
        form = self._form
        name = form.typed.get("name", "").strip()
        is_saved = browser.recall(store.fighter_key(self._ruleset, name))
        keep = f"Update {name} in my fighters" if is_saved else "Keep in my fighters"
        return [
            form.draw([field.name for field in form.fields if field.is_main]),
            self._side.draw(),
            form.unknown_box(),
            self._token_picker(),
            form.folded([field.name for field in form.fields if not field.is_main], "More"),
            checkbox(keep, self._saves_to_library, on(self._set_saves_to_library))
            if self._side.fields
            else None,
        ]

    def _token_picker(self) -> Html:
        """Draw the picker for the icon that stands for the fighter."""
        chosen = self._form.typed.get("token", "")
        template = (
            '<button type="button" aria-label="{}" aria-pressed="{}" data-tap="{}">{}</button>'
        )
        buttons = [
            html(
                template,
                label,
                boolean(token == chosen),
                on(self._form.set, "token", "" if token == chosen else token),
                icon(token),
            )
            for token, label, _ in TOKENS
        ]
        return html(
            '<details><summary>Token</summary><div class="chips">{}</div></details>', buttons
        )

    def forms(self) -> list[Form]:
        return [self._form, self._side]

    def _set_saves_to_library(self, state: str) -> None:
        """Set whether Save also keeps the fighter in the library, from a checkbox's state."""
        self._saves_to_library = state == "yes"

    def footer(self) -> object:
        return submit_button("Save")

    def submit(self) -> None:
        """Validate the form, pass the fighter to `done`, and save them to the library if ticked."""
        recruit, plain = self._form.recruit(), self._side.checked()
        if recruit is None or plain is None:
            return
        self._done(recruit, plain.get("side", self._side.defaults["side"]))
        if self._saves_to_library:
            store.save_fighter(self._ruleset, recruit)
        self.forget_typing()
        self.close()
