"""The one editor for every table of stand-ins."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine.errors import Invalid
from rules.engine.state.position import Cell
from rules.engine.values.kinds import NAME, Flag
from rules.engine.values.records import Field
from rules.games.common.tables import Table
from web.app.setup.houses import HouseOwner
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button, error_line, select

_MOST_COLUMNS_AT_ONCE = 4


class TableEditor(FormDialog):
    def __init__(self, app: App, owner: HouseOwner, table_id: str) -> None:
        super().__init__(app)
        self._owner, self._rules, self._table_id = owner, owner.rules, table_id
        self._new_row = Form("row", (Field("name", NAME, "Name"),))
        self._column = "0"
        self._error = ""
        self._start_from(owner.house())

    def _start_from(self, house: Any) -> None:
        """Fields are named by row and column number, since row names are the GM's own text."""
        self._house = house
        tables = self._rules.setup().tables(house)
        self._table: Table = next(table for table in tables if table.id == self._table_id)
        self.title = self._table.title
        edits = {(c.row, c.column): c.value for c in house.cells if c.table == self._table_id}
        fields, typed, defaults = [], {}, {}
        for r, (row, row_heading, stock) in enumerate(self._table.rows):
            for c, (column, heading, kind) in enumerate(self._table.columns):
                fields.append(Field(f"{r}-{c}", kind, row_heading if self._is_wide() else heading))
                defaults[f"{r}-{c}"] = kind.show(stock[c])
                if (row, column) in edits:
                    typed[f"{r}-{c}"] = kind.show(edits[row, column])
        own = self._rules.setup().own_rows(house)
        names = tuple([Field(str(n), NAME, "Its name") for n in range(len(own))])
        self._names = Form("name", names, {str(n): row for n, row in enumerate(own)})
        self._form = Form("cell", tuple(fields), typed)
        self._form.defaults = defaults

    def _is_wide(self) -> bool:
        return len(self._table.columns) > _MOST_COLUMNS_AT_ONCE

    def body(self) -> object:
        table = self._table
        intro = html('<p class="small">{} Type over a stand-in to use your own.</p>', table.hint)
        if self._is_wide():
            columns = [(str(c), heading) for c, (_, heading, _) in enumerate(table.columns)]
            cells = self._cells([f"{r}-{self._column}" for r in range(len(table.rows))])
            return [intro, select("Column", columns, self._column, on(self._show_column)), cells]
        rows = [
            html(
                '<fieldset class="card"><legend>{}</legend>{}{}</fieldset>',
                heading,
                self._cells([f"{r}-{c}" for c in range(len(table.columns))]),
                self._own_row(row),
            )
            for r, (row, heading, _) in enumerate(table.rows)
        ]
        return [intro, rows, self._adding() if table.new_row else None]

    def _cells(self, names: list[str]) -> Html:
        """One that is left blank is marked as a stand-in."""
        fields = {field.name: field for field in self._form.fields}
        blank = [
            n for n in names if not self._form.typed.get(n) and not isinstance(fields[n].kind, Flag)
        ]
        marked = [replace(fields[n], hint="stand-in") if n in blank else fields[n] for n in names]
        return html('<div class="fields">{}</div>', [self._form.control(field) for field in marked])

    def _own_row(self, row: str) -> Html:
        own = self._rules.setup().own_rows(self._house)
        if row not in own:
            return NOTHING
        key = str(own.index(row))
        return html(
            '<div class="with-button">{}{}{}</div>',
            self._names.draw([key]),
            button(
                "Rename", on(self._rename, row, self._names.typed.get(key, "")), "", f"Rename {row}"
            ),
            button("Remove", on(self._remove, row), "", f"Remove {row}"),
        )

    def _adding(self) -> Html:
        return html(
            '<h3>A new {}</h3><div class="with-button">{}{}</div>',
            self._table.new_row,
            self._new_row.draw(),
            button("Add", on(self._add_row)),
        )

    def footer(self) -> object:
        return [error_line(self._error), button("Reset", on(self._reset)), submit_button("Done")]

    def _show_column(self, column: str) -> None:
        self._column = column

    def _edited(self) -> Any:
        """The house with what has been typed, or None if a cell is bad."""
        plain, table = self._form.checked(), self._table
        if plain is None:
            self._column = sorted(self._form.errors)[0].partition("-")[2]
            return None
        cells = [cell for cell in self._house.cells if cell.table != table.id]
        for r, (row, _, _) in enumerate(table.rows):
            for c, (column, _, _) in enumerate(table.columns):
                if f"{r}-{c}" in plain:
                    cells.append(Cell(table.id, row, column, plain[f"{r}-{c}"]))
        return replace(self._house, cells=tuple(cells))

    def forms(self) -> list[Form]:
        return [self._form, self._new_row, self._names]

    def _use(self, house: Any, old_name: str = "", new_name: str = "") -> None:
        self._rules.rules().checks.house(house)
        self._owner.set_house(house, old_name, new_name)
        self._start_from(house)

    def _add_row(self) -> None:
        house, plain = self._edited(), self._new_row.checked()
        if house is None or plain is None:
            return
        try:
            name = NAME.read(plain.get("name", ""))
            self._use(self._rules.setup().with_new_row(house, self._table_id, name))
        except Invalid as error:
            self._new_row.fault("name", error)
            return
        self._new_row.fill({})

    def _rename(self, old: str, typed: str) -> bool:
        house, setup = self._edited(), self._rules.setup()
        if house is None:
            return False
        try:
            new = NAME.read(typed.strip() or old)
            others = replace(house, cells=tuple([c for c in house.cells if c.row != old]))
            setup.with_new_row(others, self._table_id, new)  # refuses one in use
            cells = [replace(cell, row=new) if cell.row == old else cell for cell in house.cells]
            self._use(replace(house, cells=tuple(cells)), old, new)
        except Invalid as error:
            self._names.fault(str(setup.own_rows(house).index(old)), error)
            return False
        return True

    def _remove(self, row: str) -> None:
        house = self._edited()
        if house is None:
            return
        try:
            self._use(replace(house, cells=tuple([c for c in house.cells if c.row != row])))
        except Invalid as error:
            raise Invalid(f"It is in use, so it must stay: {str(error).partition(' is not in')[0]}")
        self.app.notices.say(f"{row} is removed.", lambda: self._use(house))

    def _reset(self) -> None:
        """Rows that the GM has added stay."""
        house, self._error = self._edited() or self._house, ""
        own = self._rules.setup().own_rows(house) if self._table.new_row else []
        self._form.errors = {}
        self._use(
            replace(
                house,
                cells=tuple([c for c in house.cells if c.table != self._table_id or c.row in own]),
            )
        )
        self.app.notices.say("The stand-ins are back.", lambda: self._use(house))

    def submit(self) -> None:
        """With a new row's name typed, that row is added. Otherwise the table is done."""
        own = self._rules.setup().own_rows(self._house) if self._table.new_row else []
        typed = dict(self._names.typed)
        for n, row in enumerate(own):
            if typed.get(str(n), "").strip() not in (row, "") and not self._rename(
                row, typed[str(n)]
            ):
                return
        if self._new_row.typed.get("name", "").strip():
            self._add_row()
            return
        house, self._error = self._edited(), ""
        if house is None:
            return
        try:
            self._use(house)
        except Invalid as error:
            self._error = f"{error}."
            return
        self.forget_typing()
        self.close()
