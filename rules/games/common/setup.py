"""What a rule set supplies for making fighters, fights and house rules."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

from rules.engine import CELLS, NAME, Cell, Data, Field, House, PerGame, RuleSet, Sheet, stored
from rules.games.common.tables import Table, is_edited

if TYPE_CHECKING:
    from rules.games.common.importer import Importer
    from rules.games.common.lessons import Lesson
    from rules.text.rulebook import Page

R = TypeVar("R", bound=House)
S = TypeVar("S", bound=Sheet)
Plain: TypeAlias = dict[str, Data]  # as a script gives it


@dataclass(frozen=True)
class Recruit:
    """A fighter outside any fight, with the table cells that their weapon needs."""

    name: str = stored(NAME)
    sheet: Sheet = stored(PerGame("sheet"))
    cells: tuple[Cell, ...] = stored(CELLS, ())


@dataclass(frozen=True)
class QuickOptions:
    """The optional part of a `Setup` that says how a Quick grapple starts."""

    foe: tuple[tuple[str, str], ...] = ()  # These inputs are filled in for the first foe.
    ordinary: tuple[str, ...] = ()  # For a foe, these inputs are at their defaults unless given.
    extras: tuple[tuple[int, str], ...] = ()  # A fighter, 1 or 2, and an input that is folded away.
    on_paper: tuple[str, object] = ("initiative", "table")  # This setting keeps the order on paper.

    def with_more(self, ordinary: tuple[str, ...] = (), *extras: tuple[int, str]) -> QuickOptions:
        return replace(self, ordinary=self.ordinary + ordinary, extras=self.extras + extras)


class EditableTables(Generic[R, S]):
    """The optional part of a `Setup` for a game whose tables the GM can edit."""

    def editable(self, house: R) -> tuple[Table, ...]:
        return ()

    def cells_for(self, sheet: S, house: R) -> tuple[Cell, ...]:
        return ()

    def own_rows(self, house: R) -> list[str]:
        """Those that the GM has added."""
        return []

    def with_new_row(self, house: R, table: str, name: str) -> R:
        raise NotImplementedError


class Inventions(Generic[R]):
    """The optional part of a `Setup` for a game in which the GM can make up actions."""

    inputs: tuple[Field, ...] = ()
    typed: dict[str, str] = {}  # What those inputs start out as.

    def listed(self, house: R) -> list[tuple[str, str]]:
        """The name of each thing made up, and a line about it."""
        return []

    def adding(self, house: R, plain: Plain) -> R:
        raise NotImplementedError

    def removing(self, house: R, name: str) -> R:
        raise NotImplementedError


class Setup(Generic[R, S]):
    """As it stands, it serves a rule set whose sheet's labelled fields are all its form."""

    quick = QuickOptions()
    tables: EditableTables[R, S] = EditableTables()
    inventions: Inventions[R] = Inventions()
    notation: tuple[str, ...] = ()  # settings that say how sheets are typed
    inferred: tuple[str, ...] = ()  # inputs that are left blank while they are what they would be
    lessons: dict[int, Lesson] = {}  # by the place of the example that each guides

    def __init__(
        self, ruleset: RuleSet, examples: tuple[Plain, ...], opponents: tuple[Plain, ...]
    ) -> None:
        self.ruleset = ruleset
        self.examples = examples  # the set-up of a script for each title in the About
        self.opponents = opponents

    def sheet_inputs(self, house: R) -> tuple[Field, ...]:
        return tuple([field for field in self.ruleset.schema.sheet.fields if field.label])

    def weapon_inputs(self, house: R) -> tuple[Field, ...]:
        """Fields whose names begin with "weapon"."""
        return tuple([f for f in self.sheet_inputs(house) if f.name.split(".")[0] == "weapon"])

    def summary(self, sheet: S, house: R) -> str:
        main = [field for field in self.sheet_inputs(house) if field.is_main]
        return " · ".join([f"{f.label} {f.kind.show(getattr(sheet, f.name))}" for f in main])

    def ready_opponents(self) -> list[Recruit]:
        house = self.ruleset.schema.house.record()
        return [self.recruit(house, plain) for plain in self.opponents]

    def recruit(self, house: R, plain: Plain) -> Recruit:
        numbers = {key: plain[key] for key in plain if key not in ("name", "side")}
        sheet = cast("S", self.ruleset.sheet(numbers, house))
        return Recruit(plain["name"], sheet, self.tables.cells_for(sheet, house))

    def importer(self) -> Importer[R]:
        from rules.games.common.importer import Importer

        return Importer()

    def pages(self, house: R) -> tuple[Page, ...]:
        """Of the rulebook, other than those of the actions."""
        return ()

    def book(self, house: R) -> tuple[Page, ...]:
        from rules.text.rulebook import action_pages, conditions_page, page

        tables = [
            page(
                t.id,
                t.title,
                t.hint + ("" if is_edited(house, t.id) else " [S]"),
                t.in_force(house),
            )
            for t in self.tables.editable(house)
        ]
        terms = [sentence for _, sentence in self.ruleset.captions.terms]
        glossary = (page("words", "Words", *terms),) if terms else ()
        basics = self.pages(house) + (conditions_page(self.ruleset, house),) + glossary
        return basics + action_pages(self.ruleset, house) + tuple(tables)


AnySetup: TypeAlias = Setup[Any, Any]
