"""How a rule set's records are read and stored, and the fields that all of them have.

The tuples that records begin with are frozen, because a rule set's own fields follow them. A new
field goes at the end of each rule set's list.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from rules.engine.errors import Invalid, quoted
from rules.engine.state.meters import MOST_DAMAGE, Meter
from rules.engine.state.position import (
    LONGEST_NAME,
    MOST_FIGHTERS,
    WAYS_OUT,
    Bound,
    Cell,
    End,
    Hold,
    Mark,
)
from rules.engine.values.kinds import (
    Data,
    Field,
    FighterId,
    Flag,
    Kind,
    Many,
    Maybe,
    Number,
    OneOf,
    Secret,
    Shape,
    Text,
)

NAME = Text(LONGEST_NAME)
WORD = Text(LONGEST_NAME, may_be_empty=True)
NOTE = Text(200, may_be_empty=True)
ID = FighterId()
FLAG = Flag()
LOSS = Number(0, MOST_DAMAGE)
MODIFIER = Number(-999, 999)
DIE_MODIFIER = Number(-99, 99)
MOST_WEAPONS = 1000
MOST_SPARES = 5
MOST_BOUNDS = 400
_TIME = Number(0, 10**15)
_SUM = Number(-999_999, 999_999)


@dataclass(frozen=True)
class Schema:
    position: Shape
    fighter: Shape
    sheet: Shape
    house: Shape
    declaration: Shape
    weapon: Kind
    settings: tuple[Field, ...]  # those fields of the house that are plain settings
    meters: tuple[Meter, ...]  # the one that blows wear down first, then graver ones and tallies
    shown: tuple[str, ...] = ("weapon",)  # what the table sees of a foe's sheet
    armor: tuple[str, tuple[int, ...]] = ("", ())  # what attacks meet, and its likely values

    def main_meters(self) -> list[Meter]:
        return [meter for meter in self.meters if not meter.is_a_tally]

    def hold(self, holder: int, victim: int, part: str) -> Hold:
        """The rule set's plainest."""
        holds = cast("Many", self.position.kinds["holds"])
        hold: Hold = cast("Shape", holds.kind).record(holder, victim, part)
        return hold

    def number_field(self, name: str) -> Field:
        """Return the field that holds a number, given its path in the sheet.

        A path can pass through a name of the user's, as `naturals.bite.grab.dc` does, so it is read
        from both ends. For `levels.grapple` the field is `levels`.
        """
        path = name.split(".")
        field = self.sheet.named[path[0]]
        record = _record_in(field)
        if record is None or not path[1:]:
            return field
        if path[-1] not in record.named:
            record = cast("Shape", _record_in(record.named[path[-2]]))
        return record.named[path[-1]]


def _record_in(field: Field) -> Shape | None:
    """Return the record that a field holds, whether it holds one, several or perhaps none."""
    kind = field.kind
    while isinstance(kind, (Maybe, Many)):
        kind = kind.kind
    return kind if isinstance(kind, Shape) else None


class Scalar(Kind):
    """A small number or short text, whose meaning is checked by whoever uses it."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def read(self, plain: Data) -> Data:
        if isinstance(plain, str):
            return self._text.read(plain)
        if isinstance(plain, bool) or (type(plain) is int and abs(plain) < 10**9):
            return plain
        raise Invalid(f"{quoted(plain)} is neither a whole number nor text")


class Spares(Many):
    """Typed with commas between them, since a weapon's name may have spaces."""

    def __init__(self, weapon: Kind, most: int = MOST_SPARES) -> None:
        super().__init__(weapon, most)

    def parse(self, typed: str) -> Data:
        pieces = [piece for piece in typed.split(",") if piece.strip() not in ("", "none")]
        return [self.kind.parse(piece) for piece in self._items(pieces)]

    def unknown_unless_typed(self) -> Kind:
        return Spares(self.kind.unknown_unless_typed(), self.most)

    def hides(self, value: Data) -> bool:
        return any([self.kind.hides(weapon) for weapon in value])


def spares_field(weapon: Kind, hint: str = "") -> Field:
    return Field("spares", Spares(weapon), "Also carries", hint, is_spare=True)


_CELL_FIELDS = (Field("table", NAME), Field("row", NAME), Field("column", NAME))
CELLS = Field("cells", Many(Shape(Cell, _CELL_FIELDS + (Field("value", Scalar(WORD)),)), 1200))
DERIVED = Field("derived", Many(NAME, 20), is_spare=True)
TOKEN = Field("token", WORD, is_spare=True)
HOLDS_AT_ONCE = Field("holds", Secret(Number(1, 12)), "Victims at once", is_spare=True)

END = Shape(
    End,
    (Field("moment", OneOf(("hold", "start", "end"))), Field("who", ID), Field("time", _TIME)),
)
_MARK_FIELDS = (Field("condition", NAME), Field("source", ID), Field("value", _SUM))
_MARK = Shape(Mark, _MARK_FIELDS + (Field("end", Maybe(END)),))
MARKS = Field("marks", Many(_MARK, 1000), is_spare=True)
UNCOUNTED = Field("uncounted", Many(LOSS, 10), is_spare=True)

_BOUND = Shape(Bound, (Field("key", Text(1000)), Field("low", _SUM), Field("high", _SUM)))
POSITION_TAIL = (
    Field("decided_at", Maybe(_TIME), is_spare=True),
    Field("emptied_sides", Many(NAME, MOST_FIGHTERS), is_spare=True),
    Field("bounds", Many(_BOUND, MOST_BOUNDS), is_spare=True),
)


def fighter_fields(sheet: Kind, weapon: Kind) -> tuple[Field, ...]:
    return (
        Field("id", ID),
        Field("name", NAME),
        Field("side", NAME),
        Field("sheet", sheet),
        Field("weapon", Maybe(weapon)),
        Field("out", OneOf(("",) + WAYS_OUT)),
        Field("prone", FLAG),
        Field("last_target", ID),
    )


def hold_fields(parts: Kind) -> tuple[Field, ...]:
    return (Field("holder", ID), Field("victim", ID), Field("part", parts))


def position_fields(house: Kind, fighter: Kind, hold: Kind, weapon: Kind) -> tuple[Field, ...]:
    return (
        Field("house", house),
        Field("fighters", Many(fighter, MOST_FIGHTERS)),
        Field("holds", Many(hold, 10 * MOST_FIGHTERS)),
        Field("ground", Many(weapon, MOST_WEAPONS)),
        Field("actor", ID),
        Field("ended", FLAG),
    )


def declaration_fields(parts: Kind) -> tuple[Field, ...]:
    return (
        Field("who", ID),
        Field("do", NAME),
        Field("target", ID),
        Field("victim", ID),
        Field("part", parts),
        Field("weapon", WORD),
        Field("modifier", MODIFIER),
        Field("die_modifier", DIE_MODIFIER),
    )
