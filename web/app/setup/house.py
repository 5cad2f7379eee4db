"""House rules: the settings, what the GM has made up, and the way to the tables."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine.errors import Invalid
from rules.engine.values.kinds import OneOf
from rules.formats.forms import fill_form
from web.app.library import store
from web.app.setup.houses import HouseOwner
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, checkbox, row_button


class HouseRules(FormDialog):
    """Tables and inventions count as soon as they are done, and the settings when they are used."""

    title = "House rules"

    def __init__(self, app: App, owner: HouseOwner) -> None:
        super().__init__(app)
        self._owner, self._rules = owner, owner.rules
        self._keeps = False
        self._form = Form(
            "house", owner.rules.rules().schema.settings, self._as_typed(owner.house())
        )

    def _as_typed(self, house: Any) -> dict[str, str]:
        schema = self._rules.rules().schema
        return fill_form(schema.settings, schema.house.write(house))

    def forms(self) -> list[Form]:
        return [self._form]

    def body(self) -> object:
        tables = []
        for table in self._rules.setup().tables(self._owner.house()):
            edits = len([cell for cell in self._owner.house().cells if cell.table == table.id])
            caption = f"Stand-ins, with {edits} of your own" if edits else "All stand-ins"
            tables.append(
                row_button(table.title, caption, on(self.app.go, "table", self._owner, table.id))
            )
        return [
            self._form.draw(),
            self._inventions() if self._rules.invention else None,
            when(tables, '<h3>Tables</h3><div class="card list">{}</div>', tables),
            checkbox("Keep these for later fights", self._keeps, on(self._set_keeps)),
        ]

    def _inventions(self) -> Html:
        setup, what = self._rules.setup(), self._rules.invention
        rows = [
            html(
                '<li><div class="row"><b>{}</b> <small>{}</small></div>{}</li>',
                name,
                line,
                button("×", on(self._remove, name), "icon", f"Remove {name}"),
            )
            for name, line in setup.inventions(self._owner.house())
        ]
        listed = when(rows, '<ul class="card list">{}</ul>', rows)
        return html(
            "<h3>Your own</h3>{}{}",
            listed,
            button(f"New {what}", on(self.app.go, "invention", self._owner)),
        )

    def _remove(self, name: str) -> None:
        before = self._owner.house()
        self._owner.set_house(self._rules.setup().without_invention(before, name))
        self.app.notices.say(f"{name} is removed.", lambda: self._owner.set_house(before))

    def _set_keeps(self, state: str) -> None:
        self._keeps = state == "yes"

    def footer(self) -> object:
        return [button("Reset all", on(self._reset)), submit_button("Use these rules")]

    def _reset(self) -> None:
        """Weapons that the GM has added stay, since somebody may be holding one."""
        before = self._owner.house()
        own = self._rules.setup().own_rows(before)
        cells = tuple([cell for cell in before.cells if cell.row in own])
        self._use(self._rules.rules().schema.house.record(cells))
        words = "The house rules are reset." + (" Your own weapons stay." if own else "")
        self.app.notices.say(words, lambda: self._use(before))

    def _use(self, house: Any) -> None:
        self._owner.set_house(house)
        store.keep_notation(self._rules, house)
        self._form.fill(self._as_typed(house))

    def submit(self) -> None:
        settings, before = self._form.checked(), self._owner.house()
        if settings is None:
            return
        house = replace(before, **settings)
        self._owner.set_house(house)
        if any(
            [getattr(house, name) != getattr(before, name) for name in self._rules.setup().notation]
        ):
            store.keep_notation(self._rules, house)
        if self._keeps:
            store.keep_house(self._rules.rules(), house)
        self.forget_typing()
        self.app.close_dialogs()


class Invention(FormDialog):
    def __init__(self, app: App, owner: HouseOwner) -> None:
        super().__init__(app)
        self._owner, self._rules, rules = owner, owner.rules, owner.rules
        self.title = f"New {rules.invention}"
        fields = rules.setup().invention_inputs
        first = {f.name: str(f.kind.options[0]) for f in fields if isinstance(f.kind, OneOf)}
        self._form = Form("invention", fields, first | rules.setup().invention_typed)

    def body(self) -> object:
        return self._form.draw()

    def forms(self) -> list[Form]:
        return [self._form]

    def footer(self) -> object:
        return submit_button("Add it")

    def submit(self) -> None:
        plain = self._form.checked()
        if plain is None:
            return
        try:
            if "name" not in plain:
                raise Invalid("Give it a name")
            house = self._rules.setup().with_invention(self._owner.house(), plain)
            self._rules.rules().checks.house(house)
        except Invalid as error:
            self._form.fault("name", error)
            return
        self._owner.set_house(house)
        self.forget_typing()
        self.close()
