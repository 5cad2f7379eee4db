"""Each kind of ruling is a record of its own, and all are stored in one row of slots."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.engine.errors import Invalid, quoted
from rules.engine.moves import edits as rulings
from rules.engine.moves.deeds import ROUNDS, TAG_NAME, Deed
from rules.engine.moves.edits import Ruling
from rules.engine.moves.mobs import Together
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import MOST_FIGHTERS, NOBODY, Fighter, House, Weapon
from rules.engine.state.schema import FLAG, ID, NAME, NOTE, WORD, Schema
from rules.engine.values.kinds import Data, DiceKind, Field, Many, Maybe, Number, Shape

# A ruling's stored name, its record, and the slot of each of its fields.
_LAYOUTS: tuple[tuple[str, type[Ruling], dict[str, str]], ...] = (
    ("carry-on", rulings.CarryOn, {"who": "who", "surprised": "text"}),
    ("add", rulings.Join, {"fighters": "fighters", "house": "house"}),
    ("edit", rulings.Edit, {"who": "who", "into": "fighters"}),
    ("forget", rulings.Forget, {"who": "who"}),
    ("remove", rulings.Remove, {"who": "who"}),
    ("reorder", rulings.Reorder, {"who": "who", "places_down": "amount"}),
    ("give-turn", rulings.GiveTurn, {"who": "who"}),
    ("damage", rulings.Damage, {"who": "who", "meter": "text", "amount": "amount"}),
    ("wake", rulings.Wake, {"who": "who"}),
    ("condition", rulings.SetCondition, {"who": "who", "condition": "text", "on": "amount"}),
    ("hold", rulings.MakeHold, {"holder": "who", "victim": "target", "kind": "text"}),
    ("end-hold", rulings.EndHold, {"holder": "who", "victim": "target"}),
    ("arm", rulings.Arm, {"who": "who", "weapon": "weapon"}),
    ("drop", rulings.Drop, {"who": "who"}),
    ("note", rulings.Note, {"words": "text", "is_shown": "amount"}),
    ("house", rulings.SetHouse, {"house": "house", "old_name": "text", "renamed": "weapon"}),
    ("end", rulings.EndFight, {"is_over": "amount"}),
    ("together", Together, {"declarations": "declarations"}),
)
_FLAGS = ("on", "is_over", "is_shown")


@dataclass(frozen=True)
class Slots:
    do: str
    who: int = NOBODY
    target: int = NOBODY
    text: str = ""
    amount: int = 0
    weapon: Weapon | None = None
    fighters: tuple[Fighter, ...] = ()
    house: House | None = None
    whom: tuple[int, ...] = ()  # if it is made on each of several
    declarations: tuple[Declaration, ...] = ()
    deed: Deed | None = None


_WHOM = Field("whom", Many(ID, MOST_FIGHTERS), is_spare=True)
_DEED = Shape(
    Deed,
    (
        Field("who", ID),
        Field("name", NAME),
        _WHOM,
        Field("dice", Maybe(DiceKind())),
        Field("meter", WORD),
        Field("heals", FLAG),
        Field("tag", TAG_NAME),
        Field("rounds", ROUNDS),
        Field("ends_with_theirs", FLAG),
    ),
)


def shape(records: Schema) -> Shape:
    return Shape(
        Slots,
        (
            Field("do", NAME),
            Field("who", ID),
            Field("target", ID),
            Field("text", NOTE),
            Field("amount", Number(-9999, 9999)),
            Field("weapon", Maybe(records.weapon)),
            Field("fighters", Many(records.fighter, MOST_FIGHTERS)),
            Field("house", Maybe(records.house)),
            _WHOM,
            Field("declarations", Many(records.declaration, MOST_FIGHTERS), is_spare=True),
            Field("deed", Maybe(_DEED), is_spare=True),
        ),
    )


def stored(ruling: Ruling) -> Slots:
    if isinstance(ruling, rulings.ForEach):
        return replace(stored(ruling.ruling), whom=ruling.whom)
    if isinstance(ruling, Deed):
        return Slots("deed", deed=ruling)
    name, _, slots = next(layout for layout in _LAYOUTS if layout[1] is type(ruling))
    values: dict[str, Data] = {}
    for field, slot in slots.items():
        value = getattr(ruling, field)
        values[slot] = (value,) if field == "into" else int(value) if field in _FLAGS else value
    return Slots(name, **values)


def ruling_of(row: Slots) -> Ruling:
    if row.deed:
        return row.deed
    if row.whom:
        each = ruling_of(replace(row, whom=()))
        if isinstance(each, (rulings.Damage, rulings.SetCondition)):
            return rulings.ForEach(each, row.whom)
    layout = next((layout for layout in _LAYOUTS if layout[0] == row.do), None)
    if layout is None:
        raise Invalid(f"{quoted(row.do)} is not a ruling")
    if (row.do == "edit" and len(row.fighters) != 1) or (row.do == "house" and not row.house):
        raise Invalid(f"the ruling {quoted(row.do)} is incomplete")
    values = {}
    for field, slot in layout[2].items():
        value = getattr(row, slot)
        values[field] = value[0] if field == "into" else bool(value) if field in _FLAGS else value
    return layout[1](**values)
