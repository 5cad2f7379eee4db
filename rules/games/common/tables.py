"""Tables of stand-in values that the GM can edit, and how they are read, checked and printed."""

from dataclasses import dataclass
from typing import TypeAlias

from rules.engine import Data, House, Kind, within
from rules.errors import Invalid, quoted

# Each band is a row's name, with the lowest and highest results that give it.
Bands: TypeAlias = tuple[tuple[str, int, int], ...]
OWN = "*"


@dataclass(frozen=True)
class Table:
    """A table that the GM can edit. `rows` hold each cell's value from before any edit of it."""

    id: str
    title: str
    hint: str
    columns: tuple[tuple[str, str, Kind], ...]  # Each has a key, a heading and a kind.
    rows: tuple[tuple[str, str, tuple[object, ...]], ...]  # Each has a key, a heading and values.
    new_row: str = ""  # If the GM can add rows, this is the word for one, such as "weapon".

    def in_force(self, house: House) -> tuple[tuple[str, ...], ...]:
        """Return the table as rows of text for the rulebook, with the GM's edits.

        Each of the GM's own values is followed by OWN.
        """
        headings = [words.split()[-1] if key.isdigit() else words for key, words, _ in self.columns]
        printed = [tuple([""] + headings)]
        for row, heading, values in self.rows:
            cells = [heading]
            for (column, _, kind), stock in zip(self.columns, values):
                own = edited(house, self.id, row, column)
                cells.append(kind.show(stock) if own is None else kind.show(own) + OWN)
            printed.append(tuple(cells))
        return tuple(printed)


def edited(house: House, table: str, row: str, column: str, otherwise: Data = None) -> Data:
    """Return the value that the GM has typed in a cell, or `otherwise` if there is none."""
    for cell in house.cells:
        if cell.row == row and cell.column == column and cell.table == table:
            return cell.value
    return otherwise


def is_edited(house: House, table: str) -> bool:
    """Say whether the house rules change any cell of this table."""
    return any(cell.table == table for cell in house.cells)


def bands_in_force(house: House, table: str, stock: Bands) -> Bands:
    """Return a table's bands of results with the GM's edits, lowest results first."""
    if not house.cells:
        return stock
    rows = [
        (edited(house, table, name, "from", low), edited(house, table, name, "to", high), name)
        for name, low, high in stock
    ]
    return tuple([(name, low, high) for low, high, name in sorted(rows)])


def band_of(rows: Bands, result: int) -> str:
    """Return the name of the row that a result falls in. The last row takes any higher result."""
    for name, _, high in rows:
        if result <= high:
            return name
    return rows[-1][0]


def check_cells(house: House, tables: tuple[Table, ...]) -> None:
    """Raise Invalid if an edit is of a cell that no table has, or has a value that does not fit."""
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
    """Raise Invalid unless the bands cover every result from 1 to `highest` exactly once."""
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
