"""The forms, ready opponents and example fights of Beyond the Mists."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from rules.engine import MOST_SPARES, AnyPosition, Cell, CommaList, Field, Maybe, OneOf, capital
from rules.errors import Invalid, quoted
from rules.games.common.setup import BY_AN_ALLY, EditableTables, Plain, QuickOptions, Setup
from rules.games.common.tables import Table
from rules.games.mists import tables
from rules.games.mists.lesson import LESSON
from rules.games.mists.records import LEVELS, SCHEMA, STYLES, Hold, House, Sheet
from rules.games.mists.ruleset import RULESET
from rules.games.mists.tags import Tag

if TYPE_CHECKING:
    from rules.games.common.importer import Importer
    from rules.text.rulebook import Page


def _fighter(name: str, numbers: tuple[int, ...], weapon: str = "", **more: object) -> Plain:
    """Return a fighter for a script. `numbers` are Strength, Dexterity, Constitution and armor."""
    fighter: Plain = dict(zip(("strength", "dexterity", "constitution", "armor"), numbers))
    fighter.update(more, name=name, weapon=weapon or None)
    return fighter


_WRESTLING = {"grapple": 2, "tackle": 1, "brawl": 1}
_OGRE = _fighter("Ogre", (22, 8, 20, 2), "club", blows=2, charisma=6)
_EXAMPLES = (
    {
        "fighters": [
            _fighter("Ana", (14, 16, 12), combat=16, levels=_WRESTLING, side="Party"),
            _fighter("Bron", (12, 12, 12), "sword", side="Foes"),
        ]
    },
    {
        "fighters": [
            _fighter("Ana", (14, 16, 12), combat=16, levels=_WRESTLING, side="Party"),
            _fighter("Cade", (12, 14, 13, 2), "spear", levels={"spear": 2}, side="Party"),
            _OGRE | {"side": "Foes"},
        ]
    },
    {
        "fighters": [
            _fighter(
                "Ana", (16, 16, 16, 3), combat=20, levels={"grapple": 4, "dodge": 2}, side="Party"
            ),
            _fighter("Bron", (11, 10, 11), "sword", side="Foes"),
        ]
    },
)
_OPPONENTS = (
    _fighter("Goblin", (7, 13, 9, 1), "dagger", charisma=7),
    _fighter("Bandit", (12, 12, 11, 2), "club"),
    _fighter("Town guard", (13, 11, 12, 4), "spear", levels={"spear": 1}),
    _fighter("Pit wrestler", (17, 13, 16), levels={"grapple": 4, "tackle": 3, "brawl": 2}),
    _fighter("Cutpurse", (9, 17, 10, 1), "dagger", levels={"dodge": 3, "dagger": 1}),
    _fighter("Raider", (15, 11, 14, 3), "axe", levels={"axe": 2, "tackle": 1}),
    _fighter(
        "Knight", (15, 12, 14, 8), "sword", levels={"sword": 4, "grapple": 1}, spares=["dagger"]
    ),
    _fighter("Wolf", (11, 16, 12, 1), "bite", knows=["tackle", "tackle-and-pin", "dodge"]),
    _fighter("Constrictor", (19, 12, 14, 2), "bite", knows=["grapple", "subdue", "bear-hug"]),
    _fighter("Brown bear", (24, 10, 20, 2), "claws", blows=3, knows=["tackle", "bear-hug"]),
    _OGRE,
    _fighter("Hill giant", (32, 7, 28, 3), "club", blows=1, charisma=6),
)


_ANY = (Tag.TACTIC,)


_LEVELS_HINT = "Levels of this skill. Untrained is 0."


class _Tables(EditableTables[House, Sheet]):
    def cells_for(self, sheet: Sheet, house: House) -> tuple[Cell, ...]:
        """Return the cells of the GM's own weapons that a sheet uses, to be saved along with it."""
        used = [sheet.weapon] + list(sheet.spares) + [style for style, _ in sheet.levels or ()]
        own = self.own_rows(house)
        return tuple([cell for cell in house.cells if cell.row in used and cell.row in own])

    def own_rows(self, house: House) -> list[str]:
        """Return the names of the weapons that the GM has added."""
        return tables.own_weapons(house)

    def editable(self, house: House) -> tuple[Table, ...]:
        """Return the tables that the GM can edit."""
        from rules.games.mists.editing import editable

        return editable(house)

    def with_new_row(self, house: House, table: str, name: str) -> House:
        """Return the house rules with a new weapon, or raise Invalid if its name is taken."""
        if name.lower() in [weapon.lower() for weapon in tables.weapon_rows(house)]:
            raise Invalid(f"There is already a weapon called {quoted(name)}")
        return replace(house, cells=house.cells + (Cell(table, name, "natural", False),))


class MistsSetup(Setup[House, Sheet]):
    lessons = {2: LESSON}
    quick = QuickOptions(
        None,
        ((1, "weapon", _ANY), (2, "weapon", _ANY), (1, "vigor", ("grab-and-strike",))),
        ("on_paper", True),
        own_settings=(("by_list", True),),
        skills=("levels",),
        foes_numbers=("critical_digits",),
        listed_weapon="weapon",
        with_the_weapon=(("defence", "parry"), ("defence", "off-hand-parry")),
        waiting="You do nothing with this blow, and let time pass until you may try Break hold.",
    )
    ordinary = ("critical_digits", "levels")
    key_inputs = "combat stamina armor"
    tables = _Tables()

    def sheet_inputs(self, house: House) -> tuple[Field, ...]:
        """Return the fields of the form for a fighter."""
        own, weapons = SCHEMA.number_field, tuple(tables.weapon_names(house))
        inputs = [own(name) for name in ("strength", "dexterity", "constitution", "combat")]
        inputs += [
            Field("levels.grapple", LEVELS, "Grapple levels", _LEVELS_HINT, is_main=True),
            own("armor"),
            Field("weapon", Maybe(OneOf(weapons)), "Weapon", is_main=True),
        ]
        inputs += map(own, ("charisma", "blows", "vigor", "stamina", "body", "critical_digits"))
        inputs += [
            Field(f"levels.{s}", LEVELS, f"{capital(s)} levels", _LEVELS_HINT * (s in STYLES))
            for s in STYLES[1:] + weapons
        ]
        return tuple(
            inputs
            + [replace(own("spares"), kind=CommaList(OneOf(weapons), MOST_SPARES)), own("knows")]
        )

    def card_holds(self, house: House) -> list[tuple[str, str]]:
        return [(hold.name, capital(hold.part.replace("-", " "))) for hold in RULESET.gm_holds]

    def other_ways_out(self, position: AnyPosition, who: int) -> list[tuple[str, str]]:
        waiting = (
            "You must first wait one second for each point of your holder’s Vigor. The GM keeps "
            "the time, and says on which of your blows the wait is over. A failed try starts the "
            "wait again. Until then, you can wait or make other moves."
        )
        ways = [("Ask the GM when you may try Break hold", waiting), BY_AN_ALLY]
        return ways + super().other_ways_out(position, who)

    def as_next_acting(self, position: AnyPosition, who: int) -> AnyPosition:
        """Take a hold that a fighter has not yet tried to break to be secure no longer."""
        holds = cast("tuple[Hold, ...]", position.holds)
        eased = tuple(
            [h.without_times() if h.victim == who and not h.attempts else h for h in holds]
        )
        return position if eased == holds else replace(position, holds=eased)

    def details(self, sheet: Sheet, house: House) -> str:
        return ", ".join((sheet.weapon or "bare hands",) + sheet.spares)

    def importer(self) -> Importer[House]:
        """Load and return the reader of pasted Mists fighters."""
        from rules.games.mists.roster import IMPORTER

        return IMPORTER

    def pages(self, house: House) -> tuple[Page, ...]:
        """Load and return the rulebook's hand-written pages."""
        from rules.games.mists.book import pages

        return pages(house)


SETUP = MistsSetup(RULESET, _EXAMPLES, _OPPONENTS)
