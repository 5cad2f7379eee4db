"""Tables of stand-ins that the GM can type over: reading them, checking them and printing them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from rules.engine import Data, House, Kind, within
from rules.errors import Invalid, quoted

Bands: TypeAlias = tuple[tuple[str, int, int], ...]  # a row's name, and its results from and to


@dataclass(frozen=True)
class Table:
    """`rows` hold its values as they are before any edit of that cell."""

    id: str
    title: str
    hint: str
    columns: tuple[tuple[str, str, Kind], ...]  # key, heading and kind
    rows: tuple[tuple[str, str, tuple[object, ...]], ...]  # key, heading and values
    new_row: str = ""  # what a row that the GM adds is called, if any can be

    def in_force(self, house: House) -> tuple[tuple[str, ...], ...]:
        """For the rulebook. Once the GM has edited it, its other values are marked one by one."""
        mark = " [S]" if is_edited(house, self.id) else ""
        printed = [
            ("",)
            + tuple(
                [
                    heading.split()[-1] if key.isdigit() else heading
                    for key, heading, _ in self.columns
                ]
            )
        ]
        for row, heading, values in self.rows:
            cells = [heading]
            for (column, _, kind), stock in zip(self.columns, values):
                own = edited(house, self.id, row, column)
                cells.append(kind.show(stock) + mark if own is None else kind.show(own))
            printed.append(tuple(cells))
        return tuple(printed)


def edited(house: House, table: str, row: str, column: str, otherwise: Data = None) -> Data:
    for cell in house.cells:
        if cell.row == row and cell.column == column and cell.table == table:
            return cell.value
    return otherwise


def is_edited(house: House, table: str) -> bool:
    return any(cell.table == table for cell in house.cells)


def bands_in_force(house: House, table: str, stock: Bands) -> Bands:
    """Lowest results first."""
    if not house.cells:
        return stock
    rows = [
        (edited(house, table, name, "from", low), edited(house, table, name, "to", high), name)
        for name, low, high in stock
    ]
    return tuple([(name, low, high) for low, high, name in sorted(rows)])


def band_of(rows: Bands, result: int) -> str:
    """The last row takes in any higher result."""
    for name, _, high in rows:
        if result <= high:
            return name
    return rows[-1][0]


def check_cells(house: House, tables: tuple[Table, ...]) -> None:
    known = {
        table.id: ([row[0] for row in table.rows], {key: kind for key, _, kind in table.columns})
        for table in tables
    }
    for cell in house.cells:
        rows, kinds = known.get(cell.table, ([], {}))
        place = f"{cell.table}, {cell.row}, {cell.column}"
        if cell.row not in rows or cell.column not in kinds:
            raise Invalid(f"No table has the cell {quoted(place)}")
        within(place, kinds[cell.column].read, cell.value)


def check_bands(title: str, rows: Bands, highest: int) -> None:
    """They must take in every result from 1 to `highest`, once."""
    expected = 1
    for name, low, high in rows:
        if high < low:
            raise Invalid(f"{title}: {name} runs backwards, from {low} to {high}")
        if low > expected:
            raise Invalid(f"{title}: there is a gap, as no row has {expected}")
        if low < expected:
            raise Invalid(f"{title}: there is an overlap, as two rows have {low}")
        expected = high + 1
    if expected <= highest:
        raise Invalid(f"{title}: there is a gap, as no row has {expected}")
