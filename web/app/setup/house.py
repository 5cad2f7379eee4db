"""The dialogs for house rules: the settings, the GM's invented actions, and links to tables."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine import OneOf
from rules.errors import Invalid
from rules.formats.forms import fill_form
from web.app.library import store
from web.app.setup.house_owner import HouseOwner
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, checkbox, row_button


class HouseRules(FormDialog):
    """The dialog that edits the house rules of a fight or a draft.

    Changes to tables and inventions apply at once. The settings apply when the form is submitted.
    """

    title = "House rules"

    def __init__(self, app: App, owner: HouseOwner) -> None:
        super().__init__(app)
        self._owner, self._rules = owner, owner.rules
        self._saves_for_later = False
        self._form = Form(
            "house", owner.rules.rules().schema.settings, self._as_typed(owner.house())
        )

    def _as_typed(self, house: Any) -> dict[str, str]:
        """Return the house rules' settings as text for the form."""
        schema = self._rules.rules().schema
        return fill_form(schema.settings, schema.house.write(house))

    def forms(self) -> list[Form]:
        return [self._form]

    def body(self) -> object:
        """Show the game's settings, invented actions and tables, and a box to keep them."""
        tables = []
        for table in self._rules.setup().tables.editable(self._owner.house()):
            edits = len([cell for cell in self._owner.house().cells if cell.table == table.id])
            caption = f"Stand-ins, with {edits} of your own" if edits else "All stand-ins"
            tables.append(
                row_button(table.title, caption, on(self.app.go, "table", self._owner, table.id))
            )
        return [
            self._form.draw(),
            self._invention_list() if self._rules.invention else None,
            when(tables, '<h3>Tables</h3><div class="card list">{}</div>', tables),
            checkbox(
                "Keep these for later fights", self._saves_for_later, on(self._set_saves_for_later)
            ),
        ]

    def _invention_list(self) -> Html:
        """Draw the actions that the GM has invented, with buttons to remove one or add another."""
        setup, what = self._rules.setup(), self._rules.invention
        rows = [
            html(
                '<li><div class="row"><b>{}</b> <small>{}</small></div>{}</li>',
                name,
                line,
                button("×", on(self._remove_invention, name), "icon", f"Remove {name}"),
            )
            for name, line in setup.inventions.listed(self._owner.house())
        ]
        listed = when(rows, '<ul class="card list">{}</ul>', rows)
        return html(
            "<h3>Your own</h3>{}{}",
            listed,
            button(f"New {what}", on(self.app.go, "invention", self._owner)),
        )

    def _remove_invention(self, name: str) -> None:
        """Remove the named invention from the house rules, and offer to undo that."""
        before = self._owner.house()
        self._owner.set_house(self._rules.setup().inventions.removing(before, name))
        self.app.notices.say(f"{name} is removed.", lambda: self._owner.set_house(before))

    def _set_saves_for_later(self, state: str) -> None:
        """Set whether these house rules are kept for later fights, from a checkbox's state."""
        self._saves_for_later = state == "yes"

    def footer(self) -> object:
        return [button("Reset all", on(self._reset)), submit_button("Use these rules")]

    def _reset(self) -> None:
        """Reset the house rules to the defaults, and offer to undo that.

        Weapons that the GM has added stay, since somebody may be holding one.
        """
        before = self._owner.house()
        own = self._rules.setup().tables.own_rows(before)
        cells = tuple([cell for cell in before.cells if cell.row in own])
        self._apply(self._rules.rules().schema.house.record(cells))
        words = "The house rules are reset." + (" Your own weapons stay." if own else "")
        self.app.notices.say(words, lambda: self._apply(before))

    def _apply(self, house: Any) -> None:
        """Put these house rules in force, save their notation, and show them in the form."""
        self._owner.set_house(house)
        store.save_notation(self._rules, house)
        self._form.fill(self._as_typed(house))

    def submit(self) -> None:
        """Put the typed settings in force, and save the rules for later fights if ticked."""
        settings, before = self._form.checked(), self._owner.house()
        if settings is None:
            return
        house = replace(before, **settings)
        self._owner.set_house(house)
        if any(
            [getattr(house, name) != getattr(before, name) for name in self._rules.setup().notation]
        ):
            store.save_notation(self._rules, house)
        if self._saves_for_later:
            store.save_house(self._rules.rules(), house)
        self.forget_typing()
        self.app.close_dialogs()


class Invention(FormDialog):
    """The dialog in which the GM invents an action and adds it to the house rules."""

    def __init__(self, app: App, owner: HouseOwner) -> None:
        super().__init__(app)
        self._owner, self._rules, rules = owner, owner.rules, owner.rules
        self.title = f"New {rules.invention}"
        fields = rules.setup().inventions.inputs
        first = {f.name: str(f.kind.options[0]) for f in fields if isinstance(f.kind, OneOf)}
        self._form = Form("invention", fields, first | rules.setup().inventions.typed)

    def body(self) -> object:
        """Show the form that describes a new action for the house rules."""
        return self._form.draw()

    def forms(self) -> list[Form]:
        return [self._form]

    def footer(self) -> object:
        return submit_button("Add it")

    def submit(self) -> None:
        """Add the invention to the house rules and close, or show why it is refused."""
        plain = self._form.checked()
        if plain is None:
            return
        try:
            if "name" not in plain:
                raise Invalid("Give it a name")
            house = self._rules.setup().inventions.adding(self._owner.house(), plain)
            self._rules.rules().validators.house(house)
        except Invalid as error:
            self._form.fault("name", error)
            return
        self._owner.set_house(house)
        self.forget_typing()
        self.close()
