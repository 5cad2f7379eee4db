"""The stand-in tables as the GM edits them, and the checks that an edit must pass."""

from rules.engine import FLAG, NAME, DiceKind, Kind, Number, capital, within
from rules.errors import Invalid, quoted
from rules.games.common.tables import Table
from rules.games.mists import tables
from rules.games.mists.records import STYLES, House

MOST_OWN_WEAPONS = 30
_BANDED = (
    ("bash", "Bash", "d10 plus Vigor. The last row takes in any higher total.", 99),
    ("locations", "Hit locations", "On d100.", 100),
    ("torso", "Critical hits to the body", "On a d6. These are words only.", 6),
)


def editable(house: House) -> tuple[Table, ...]:
    """Return every table that the GM can edit, with rows for the GM's own weapons."""
    weapons = tables.weapon_rows(house)
    rows = [(name, capital(name)) for name in weapons]
    rows += tables.GRAPPLE_ROWS + (("tackle", "Tackle"),)
    armors = range(len(tables.ARMOR_COLUMNS))
    matrix = Table(
        "matrix",
        "Attack matrix",
        "The base chance against each armor, from 0 (none) to 10.",
        tuple([(key, f"Armor {key}", Number(-200, 200)) for key in tables.ARMOR_COLUMNS]),
        tuple(
            (row, words, tuple(tables.stock_matrix_value(house, row, a) for a in armors))
            for row, words in rows
        ),
    )
    stock, like = tables.STOCK_WEAPONS, tables.NEW_WEAPON_LIKE
    armoury = Table(
        "weapons",
        "Weapons",
        f"A new weapon starts out as a {like}, here and in the matrix.",
        (
            ("blows", "Base blows", Number(1, 20)),
            ("length", "Length", Number(0, 40)),
            ("damage", "Damage", DiceKind()),
            ("natural", "Natural", FLAG),
        ),
        tuple((name, capital(name), stock.get(name) or stock[like]) for name in weapons),
        "weapon",
    )
    return (matrix, armoury) + tuple(_banded(*table) for table in _BANDED)


def _banded(table: str, title: str, hint: str, highest: int) -> Table:
    """Return an editable table in which each row is a range of results on a die."""
    columns: tuple[tuple[str, str, Kind], ...] = (
        ("from", "From", Number(1, highest)),
        ("to", "To", Number(1, highest)),
    )
    rows = []
    for name, low, high in tables.BANDED[table]:
        words = (tables.TORSO_WORDS[name],) if table == "torso" else ()
        rows.append((name, capital(name.replace("-", " ")), (low, high) + words))
    if table == "torso":
        columns += (("words", "Injury", NAME),)
    return Table(table, title, hint, columns, tuple(rows))


def check_edits(house: House) -> None:
    """Raise Invalid if the GM's own weapons or edits of the tables cannot be used."""
    own = tables.own_weapons(house)
    if len(own) > MOST_OWN_WEAPONS:
        raise Invalid(f"A fight can have at most {MOST_OWN_WEAPONS} weapons of your own")
    for name in own:
        if name.lower() in STYLES or name.startswith(("one-hand-", "two-hands-")) or "." in name:
            raise Invalid(f"{quoted(name)} cannot be the name of a weapon")
    # Rows and kinds come from stock values, since the edits are not yet known to be sound.
    _check_cells(house, editable(House(tuple([c for c in house.cells if c.table == "weapons"]))))
    for table, title, _, highest in _BANDED:
        _check_bands(title, tables.bands(house, table), 0 if table == "bash" else highest)


def _check_cells(house: House, stock: tuple[Table, ...]) -> None:
    """Raise Invalid if an edit is of a cell that no table has, or has a value that does not fit."""
    known = {
        table.id: ([row[0] for row in table.rows], {key: kind for key, _, kind in table.columns})
        for table in stock
    }
    for cell in house.cells:
        rows, kinds = known.get(cell.table, ([], {}))
        place = f"{cell.table}, {cell.row}, {cell.column}"
        if cell.row not in rows or cell.column not in kinds:
            raise Invalid(f"No table has the cell {quoted(place)}")
        within(place, kinds[cell.column].read, cell.value)


def _check_bands(title: str, rows: tables.Bands, highest: int) -> None:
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
