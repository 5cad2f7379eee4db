"""Tables of stand-in values that the GM can edit, and how they are read and printed."""

from dataclasses import dataclass

from rules.engine import Data, House, Kind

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
