"""The form for a fighter's name and numbers, with derived defaults on show."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine.errors import Invalid
from rules.engine.state.position import Sheet
from rules.engine.values.kinds import NAME, Number
from rules.engine.values.records import Field
from rules.formats.forms import Typed, fill_form, read_form
from rules.games.common.about import About
from rules.games.common.setup import Recruit
from web.app.shell.form import Form
from web.app.shell.html import Html, on
from web.app.shell.widgets import checkbox


def may_be_unknown(field: Field) -> bool:
    return field.kind.known() is not field.kind


class SheetForm(Form):
    def __init__(self, name: str, rules: About, house: Any, default_name: str) -> None:
        self._ruleset, self._setup, self._house = rules.rules(), rules.setup(), house
        self._default_name = default_name
        self._before_unknown: Typed = {}
        self._inputs = (Field("name", NAME, "Name", is_main=True),) + self._setup.sheet_inputs(
            house
        )
        seen = [field.name for field in self._ruleset.schema.sheet.fields if field.is_public]
        self._secrets = [f.name for f in self._inputs if may_be_unknown(f) and f.name not in seen]
        super().__init__(name, self._inputs)
        self._show_defaults()

    def fill(self, typed: Typed) -> None:
        super().fill(typed)
        self._show_defaults()

    def set(self, name: str, text: str) -> None:
        was_unknown, self.typed[name] = self._is_unknown(), text
        if name == "weapon.name" and was_unknown:
            self._follow_weapon_name()
        self._show_defaults()
        super().set(name, text)

    def take_up(self, changes: Typed) -> None:
        super().take_up(changes)
        self._show_defaults()

    def _follow_weapon_name(self) -> None:
        """Where only the GM knows the numbers, a weapon's are unknown too, once it has a name."""
        old, new = ("", "?") if self.typed["weapon.name"].strip() else ("?", "")
        for name in self._secrets:
            if name.startswith("weapon.") and self.typed.get(name, "") == old:
                self.typed[name] = new

    def fill_from(self, recruit: Recruit) -> None:
        """Derived values stay blank, and so keep following."""
        typed = fill_form(self.fields, self._ruleset.schema.sheet.write(recruit.sheet))
        typed.update(name=recruit.name, token=recruit.sheet.token)
        for name in recruit.sheet.derived:
            typed.pop(name, "")
        for name in self._setup.inferred:
            text = typed.pop(name, "")
            if self.sheet_of(typed) != recruit.sheet:
                typed[name] = text
        self.fill(typed)

    def sheet_of(self, typed: Typed) -> Sheet:
        """From whatever is sound in it."""
        plain = read_form(self.fields[1:], typed)[0]
        try:
            sheet = self._ruleset.sheet(plain, self._house)
        except Invalid:
            sheet = self._ruleset.sheet({}, self._house)
        return replace(sheet, token=typed.get("token", ""))

    def _show_defaults(self) -> None:
        self.fields = self._inputs
        if self._is_unknown():
            self.fields = tuple(
                [replace(f, kind=f.kind.unknown_unless_typed()) for f in self.fields]
            )
        sheets = self._ruleset.schema.sheet
        self.defaults = fill_form(self.fields, sheets.write(self.sheet_of(self.typed)))
        self.defaults["name"] = self._default_name
        for field in self.fields:
            kind = field.kind.known()
            if isinstance(kind, Number) and not self.defaults.get(field.name):
                self.defaults[field.name] = str(max(kind.low, min(0, kind.high)))

    def recruit(self) -> Recruit | None:
        """None, with errors beside the fields, if the form is not sound."""
        plain = self.checked()
        if plain is None:
            return None
        name = plain.pop("name", self._default_name)
        try:
            sheet = replace(
                self._ruleset.sheet(plain, self._house), token=self.typed.get("token", "")
            )
        except Invalid as error:
            place = str(error).partition(":")[0]
            fields = [field.name for field in self.fields if field.name.startswith(place)]
            self.fault(fields[0] if fields else "name", error)
            return None
        return Recruit(name, sheet, self._setup.cells_for(sheet, self._house))

    def unknown_box(self) -> Html:
        """A number pad has no question mark, so one tick marks every number that may be unknown."""
        label = "Only the GM knows the numbers"
        return checkbox(label, self._is_unknown(), on(self._set_unknown))

    def _is_unknown(self) -> bool:
        return any([self.typed.get(name) == "?" for name in self._secrets])

    def _set_unknown(self, state: str) -> None:
        """Unticking brings back what was there."""
        for name in self._secrets:
            typed, is_of_nothing = (
                self.typed.get(name, ""),
                name.startswith("weapon.") and not self.typed.get("weapon.name"),
            )
            if state == "yes" and not is_of_nothing:
                self._before_unknown[name], self.typed[name] = typed, "?"
            elif typed == "?":
                first = self._first_typed.get(name, "")
                self.typed[name] = self._before_unknown.get(name, "" if first == "?" else first)
        self.errors = {}
        self._show_defaults()
