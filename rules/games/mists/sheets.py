"""The numbers that follow from the others, and what a sheet may name."""

from __future__ import annotations

from rules.engine.definitions.ruleset import Derived
from rules.engine.errors import Invalid, quoted
from rules.engine.values.kinds import ANY_OTHER
from rules.games.mists import tables
from rules.games.mists.records import STYLES, House, Sheet

DERIVED = (
    Derived(
        "combat",
        "(Constitution + 2 × Strength + 2 × Dexterity + Charisma) / 5, rounded down [R]",
        ("strength", "dexterity", "constitution", "charisma"),
        lambda house, strength, dexterity, constitution, charisma: (
            (constitution + 2 * strength + 2 * dexterity + charisma) // 5
        ),
    ),
    Derived(
        "vigor",
        "half of Strength, rounded down, and at least 1 [S]",
        ("strength",),
        lambda house, strength: max(1, strength // 2),
    ),
    Derived(
        "stamina",
        "Strength + Constitution [S]",
        ("strength", "constitution"),
        lambda house, strength, constitution: strength + constitution,
    ),
    Derived(
        "body",
        "1, plus a third each of Strength and Constitution, rounded down [S]",
        ("strength", "constitution"),
        lambda house, strength, constitution: 1 + strength // 3 + constitution // 3,
    ),
    Derived(
        "blows",
        "the starting weapon’s base blows, even if it is lost [R]",
        ("weapon",),
        lambda house, weapon: tables.weapon_value(house, weapon, "blows"),
    ),
)


def check_weapon(known: list[str], weapon: str | None, whose: str) -> None:
    if weapon is not None and weapon not in known:
        raise Invalid(f"{whose}{quoted(weapon)} is not in the weapons table ({', '.join(known)})")


def check_sheet(sheet: Sheet, house: House) -> None:
    weapons = tables.weapon_names(house)
    check_weapon(weapons, sheet.weapon, "weapon: ")
    for spare in sheet.spares:
        check_weapon(weapons, spare, "spares: ")
    for style, levels in sheet.levels:
        if style not in STYLES and style not in weapons and (style, levels) != (ANY_OTHER, None):
            raise Invalid(f"levels: {quoted(style)} is neither a style nor a weapon")
