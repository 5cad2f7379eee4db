"""Forms and ready opponents for any d20 game."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from rules.engine import CommaList, Field, RuleSet, Shape, capital
from rules.games.common.setup import Plain, QuickOptions, Setup, Start
from rules.games.d20.notation import Typed
from rules.games.d20.records import MOST_LISTED_WEAPONS, Sheet
from rules.games.d20.tags import Tag

if TYPE_CHECKING:
    from rules.text.rulebook import Page

ANY_MOVE = (Tag.MANOEUVRE, Tag.ESCAPE, Tag.ATTACK)
SIZES_AND_FEATS = ((1, "size", ANY_MOVE), (2, "size", ANY_MOVE), (1, "feats", ANY_MOVE))
MY_WEAPON = ((1, "weapon.name", ANY_MOVE), (1, "weapon.damage", (Tag.ATTACK,)))
_RARER_OF_A_WEAPON = {
    "edge": "Weapon’s edge, if its name misleads",
    "bulk": "Weapon’s bulk, if its name misleads",
    "touch": "The weapon makes touch attacks, which ignore armor",
}
_STARTS = (
    ("rolled", "Roll initiative", "Each fighter rolls a d20 and adds their modifier."),
    ("typed", "Type the totals", "The table has already rolled for initiative."),
    ("list", "Join a battle under way", "The fighters act in the order of the list."),
)


class D20Setup(Setup[Any, Sheet]):
    """The forms, example fight and ready opponents of a d20 game.

    Each ready fighter is a row: a name, numbers in the order of `columns`, and weapons as typed.
    """

    columns: str  # This names the numbers in a row, with spaces between.
    natural_example: str
    turn: tuple[str, ...]  # These are the paragraphs of the rulebook's page on a turn.
    quick = QuickOptions(None, SIZES_AND_FEATS + MY_WEAPON)
    ordinary: tuple[str, ...] = ("constrict", "holds")
    hold_labels: dict[str, str]  # This has the label of the card for each of the GM's holds.
    cutting_out: str  # This says how a victim gets out of a stomach.

    def __init__(
        self,
        ruleset: RuleSet,
        party: tuple[tuple[Any, ...], ...],
        opponents: tuple[tuple[Any, ...], ...],
    ) -> None:
        """Make the ready opponents, and an example fight of the party against the first of them."""
        self._weapon = cast("Shape", ruleset.schema.weapon)
        self._held = CommaList(Typed(self._weapon), MOST_LISTED_WEAPONS)
        self._natural = CommaList(Typed(self._weapon, natural=True), MOST_LISTED_WEAPONS)
        foes = tuple([self._fighter(*row) for row in opponents])
        fighters = [self._fighter(*row) | {"side": "Party"} for row in party]
        super().__init__(ruleset, ({"fighters": fighters + [foes[0] | {"side": "Foes"}]},), foes)

    def _fighter(
        self, name: str, numbers: tuple[Any, ...], held: str, natural: str = "", more: Any = ()
    ) -> Plain:
        """Return a ready fighter's row as the plain data that a script lists."""
        plain: Plain = dict(zip(self.columns.split(), numbers))
        plain.update(more, name=name, weapons=self._held.parse(held) + self._natural.parse(natural))
        return plain

    def sheet_inputs(self, house: Any) -> tuple[Field, ...]:
        """Return the fields of the form for a fighter, including those for their weapons."""
        weapon = [replace(f, name=f"weapon.{f.name}") for f in self._weapon.fields if f.label]
        own = super().sheet_inputs(house)
        lists = (
            Field(
                "naturals",
                self._natural,
                "Natural weapons",
                f"Such as: {self.natural_example}",
                is_main=True,
            ),
            Field(
                "spares",
                self._held,
                "Also carries",
                "Weapons, with commas between: dagger +4 1d4+2",
            ),
        )
        rarer = [
            replace(field, name=f"weapon.{field.name}", label=_RARER_OF_A_WEAPON[field.name])
            for field in self._weapon.fields
            if field.name in _RARER_OF_A_WEAPON
        ]
        main, rest = [f for f in own if f.is_main], [f for f in own if not f.is_main]
        return tuple(main + weapon) + lists + tuple(rest + rarer)

    def details(self, sheet: Sheet, house: Any) -> str:
        return " · ".join(([capital(sheet.size)] if sheet.size else []) + self._abilities(sheet))

    def _abilities(self, sheet: Sheet) -> list[str]:
        """List a sheet's ready weapons in words, and its special moves."""
        ready = ((sheet.weapon,) if sheet.weapon else ()) + sheet.naturals
        facts = [Typed(self._weapon).describe(self._weapon.write(weapon)) for weapon in ready]
        facts += ["swallows whole"] if sheet.swallow else []
        return facts + [move.name for move in sheet.special_moves()]

    def card_holds(self, house: Any) -> list[tuple[str, str]]:
        labels = self.hold_labels | {"swallow": "Swallowed"}
        return [(name, labels[name]) for name, _ in super().card_holds(house) if name in labels]

    def other_ways_out(self, position: Any, who: int) -> list[tuple[str, str]]:
        teleport = ("Teleport", "A spell that takes you elsewhere ends the hold at once.")
        if position.inside(who):
            return [("Fight your way out", self.cutting_out), teleport]
        return [teleport] + super().other_ways_out(position, who)

    def as_next_acting(self, position: Any, who: int) -> Any:
        """Renew the holds on a fighter, as their holder's turns are played at the table."""
        runner = self.ruleset.looking(position)
        for hold in position.holds_on(who):
            if hold.end and hold.end.time == position.round and not hold.eased():
                runner.put_hold(replace(hold, end=position.next_turn_of(hold.holder, "end")))
        return runner.position

    def starts(self, house: Any) -> tuple[Start, ...]:
        """Return the ways to start, unless the house rules already have an order of their own."""
        ways = _STARTS if house.initiative == "list" else ()
        return tuple([Start(t, words, replace(house, initiative=way)) for way, t, words in ways])

    def pages(self, house: Any) -> tuple[Page, ...]:
        """Load and return the rulebook's hand-written pages."""
        from rules.games.d20.book import pages

        return pages(self.ruleset, self.turn)
