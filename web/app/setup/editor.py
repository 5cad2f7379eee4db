"""The dialog that edits a fighter's sheet, with the main fields first and the rest folded away."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules.engine import NAME, Field, RecordList, unused_name
from rules.games.common.about import About
from rules.games.common.setup import ReadyMove, Recruit
from rules.games.common.tokens import TOKENS, known_token
from web.app.library import store
from web.app.setup.sheet_form import SheetForm
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, boolean, html, on, when
from web.app.shell.icons import icon
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, checkbox, toggle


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
        self._ready_moves = rules.setup().ready_moves()
        self._ready_move: ReadyMove | None = None  # This one waits for its number.
        self._its_number = Form("ready-move", ())

    def body(self) -> object:
        """Show the form for a fighter's sheet, side and icon, with the rarer fields folded."""
        form = self._form
        name = form.typed.get("name", "").strip()
        is_saved = browser.recall(store.fighter_key(self._ruleset, name))
        keep = f"Update {name} in my fighters" if is_saved else "Keep in my fighters"
        lists = [field.name for field in form.fields if isinstance(field.kind, RecordList)]
        rest = [f.name for f in form.fields if not f.is_main and f.name not in lists]
        return [
            html('<p class="small">Leave blank any number that you do not know.</p>'),
            form.draw([field.name for field in form.fields if field.is_main]),
            self._side.draw(),
            self._token_picker(),
            self._special_moves(lists),
            form.folded(rest, "More"),
            checkbox(keep, self._saves_to_library, on(self._set_saves_to_library))
            if self._side.fields
            else None,
        ]

    def _special_moves(self, names: list[str]) -> Html:
        """Draw the sheet's lists of records, which are unfolded if they have any."""
        form = self._form
        chips = [
            toggle(f"+ {move.name}", move is self._ready_move, on(self._pick_ready_move, move))
            for move in self._ready_moves
        ]
        adding = button("Add it", on(self._add_ready_move))
        return when(
            names,
            '<details id="special-moves"{}><summary>Special moves and holds</summary>{}'
            '<div class="chips" role="group" aria-label="Ready moves">{}</div>{}</details>',
            when(any([form.typed.get(name) for name in names]), " open"),
            form.draw(names),
            chips,
            when(
                self._ready_move,
                '<div class="with-button">{}{}</div>',
                self._its_number.draw(),
                adding,
            ),
        )

    def _pick_ready_move(self, move: ReadyMove) -> None:
        """Ask for the one number that a ready move needs, or stop asking."""
        self._ready_move = None if move is self._ready_move else move
        self._its_number = Form("ready-move", (move.asks,))
        self._its_number.focus(move.asks.name)

    def _add_ready_move(self) -> None:
        """Add the picked ready move to the sheet, if its number has been typed soundly."""
        move, plain = self._ready_move, self._its_number.checked()
        if move and plain:
            self._form.add_records(move.records(plain[move.asks.name]))
            self._ready_move = None
        elif move and plain is not None:
            self._its_number.fault(move.asks.name, "Type this number first")

    def _token_picker(self) -> Html:
        """Draw the picker for the icon that stands for the fighter."""
        chosen = known_token(self._form.typed.get("token", ""))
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
        self._add_ready_move()
        recruit, plain = self._form.recruit(), self._side.checked()
        if recruit is None or plain is None or self._ready_move:
            return
        self._done(recruit, plain.get("side", self._side.defaults["side"]))
        if self._saves_to_library:
            store.save_fighter(self._ruleset, recruit)
        self.forget_typing()
        self.close()
