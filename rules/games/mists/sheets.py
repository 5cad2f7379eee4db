"""Checks that a sheet names only weapons and styles that exist."""

from rules.errors import Invalid, quoted
from rules.games.mists import tables
from rules.games.mists.records import STYLES, House, Sheet


def check_weapon(known: list[str], weapon: str | None, whose: str) -> None:
    """Raise Invalid if a weapon is not among those `known`. `whose` begins the message."""
    if weapon is not None and weapon not in known:
        raise Invalid(f"{whose}{quoted(weapon)} is not in the weapons table ({', '.join(known)})")


def check_sheet(sheet: Sheet, house: House) -> None:
    """Raise Invalid if a sheet names a weapon or a style that does not exist."""
    weapons = tables.weapon_names(house)
    check_weapon(weapons, sheet.weapon, "weapon: ")
    for spare in sheet.spares:
        check_weapon(weapons, spare, "spares: ")
    for style, _ in sheet.levels or ():
        if style not in STYLES and style not in weapons:
            raise Invalid(f"levels: {quoted(style)} is neither a style nor a weapon")
