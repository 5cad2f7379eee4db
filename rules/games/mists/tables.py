"""The stand-in tables, and functions that look values up in them with the GM's edits applied."""

from typing import TypeAlias

from rules.engine import Data, House
from rules.games.common.tables import edited

# Each band is a row's name, with the lowest and highest results that give it.
Bands: TypeAlias = tuple[tuple[str, int, int], ...]

# Against armor A a row's value is base + step × A.
MATRIX = {
    "fist": (50, -4),
    "foot": (40, -3),
    "dagger": (45, -4),
    "club": (45, -2),
    "sword": (50, -3),
    "spear": (45, -3),
    "axe": (45, -2),
    "claws": (50, -4),
    "bite": (45, -3),
    "two-hands-body": (45, 0),
    "two-hands-arm": (35, 0),
    "two-hands-leg": (35, 0),
    "two-hands-head": (25, 0),
    "tackle": (40, 1),
}
GRAPPLE_ROWS = tuple(
    (f"{hands}-{aim}", f"{words} on the {aim}")
    for hands, words in (("two-hands", "Two hands"), ("one-hand", "One hand"))
    for aim in ("body", "arm", "leg", "head")
)
_AIM_OF = {"body": 0, "random": 0, "weapon-arm": 1, "off-arm": 1, "leg": 2, "head": 3}
ONE_HAND_PENALTY = 10
ARMOR_COLUMNS = tuple([str(armor) for armor in range(11)])

WEAPON_COLUMNS = ("blows", "length", "damage", "natural")
WEAPONS = (
    ("fist", (4, 0, "1d4", True)),
    ("foot", (4, 0, "1d6", True)),
    ("dagger", (5, 1, "1d4", False)),
    ("club", (4, 2, "1d6", False)),
    ("sword", (3, 3, "1d8", False)),
    ("spear", (3, 6, "1d8", False)),
    ("axe", (2, 3, "1d10", False)),
    ("claws", (4, 0, "1d6", True)),
    ("bite", (3, 0, "1d8", True)),
)
STOCK_WEAPONS = dict(WEAPONS)
NEW_WEAPON_LIKE = "sword"

# Each row is a name, with the lowest and the highest results that give it.
BANDED = {
    "bash": (("no-effect", 1, 8), ("staggered", 9, 12), ("down", 13, 16), ("stunned", 17, 99)),
    "locations": (
        ("head", 1, 10),
        ("body", 11, 55),
        ("weapon-arm", 56, 67),
        ("off-arm", 68, 79),
        ("leg", 80, 100),
    ),
    "torso": (("light", 1, 3), ("serious", 4, 5), ("grave", 6, 6)),
}
TORSO_WORDS = {"light": "bruised ribs", "serious": "cracked ribs", "grave": "internal injury"}


def stock_matrix_value(house: House, row: str, armor: int) -> int:
    """Return what a cell of the attack matrix holds if the GM has not edited that cell.

    A one-handed grapple follows the two-handed row, with any edits of it, less a penalty.
    """
    if row in MATRIX or not row.startswith("one-hand-"):
        base, step = MATRIX.get(row) or MATRIX[NEW_WEAPON_LIKE]
        return base + step * armor
    return matrix_value(house, row.replace("one-hand-", "two-hands-"), armor)[0] - ONE_HAND_PENALTY


def matrix_value(house: House, row: str, armor: int) -> tuple[int, bool]:
    """Return a row's base chance against an armor, and whether that value is a stand-in."""
    value = edited(house, "matrix", row, ARMOR_COLUMNS[armor])
    return (stock_matrix_value(house, row, armor), True) if value is None else (value, False)


def grapple_row(hands: int, part: str) -> tuple[str, str]:
    """Return the key and the heading of the attack matrix's row for a grapple."""
    return GRAPPLE_ROWS[_AIM_OF[part] + (4 if hands == 1 else 0)]


def weapon_value(house: House, weapon: str | None, column: str) -> Data:
    """Return one column of a weapon's row in the weapons table. None means the fist."""
    name = weapon or "fist"
    stock = STOCK_WEAPONS.get(name) or STOCK_WEAPONS[NEW_WEAPON_LIKE]
    return edited(house, "weapons", name, column, stock[WEAPON_COLUMNS.index(column)])


def weapon_rows(house: House) -> list[str]:
    """Return the rows of the weapons table: fist, foot, the stock weapons, then the GM's own."""
    names = [name for name, _ in WEAPONS]
    for cell in house.cells:
        if cell.table == "weapons" and cell.row not in names:
            names.append(cell.row)
    return names


def weapon_names(house: House) -> list[str]:
    """Return the weapons that a fighter can have in hand, which is all but the fist and foot."""
    return weapon_rows(house)[2:]


def own_weapons(house: House) -> list[str]:
    """Return the names of the weapons that the GM has added."""
    return weapon_rows(house)[len(WEAPONS) :]


def bands(house: House, table: str) -> Bands:
    """Return the rows of one of the BANDED tables with the GM's edits, lowest results first."""
    stock = BANDED[table]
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
