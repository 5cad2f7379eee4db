"""How d20 records are read and stored. Every list here is append-only."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine.definitions.actions import ASK
from rules.engine.definitions.ruleset import Derived
from rules.engine.state.meters import Meter
from rules.engine.state.schema import DERIVED, END, FLAG, LOSS, NAME, TOKEN, WORD, Schema, Spares
from rules.engine.values.kinds import Data, Field, Many, Maybe, Number, OneOf, Secret, Shape
from rules.games.common.turns import round_records
from rules.games.common.turns.round_records import ROUND, Extension
from rules.games.d20 import records
from rules.games.d20.damage import DAMAGE
from rules.games.d20.notation import Ability, SheetShape
from rules.games.d20.records import FOLLOWS, HOLDS, SIZES

MOST_WEAPONS = 12
_RANGE = Number(FOLLOWS, 120)
TOTAL = Secret(_RANGE)  # any bonus, DC or armor class
SCORE = Secret(Number(0, 80))
SIZE_LIMIT = OneOf(("",) + SIZES)
NTH = OneOf((1, 2, 3, 4), ("The first", "The second", "The third", "The fourth"))
STRENGTH = Field("strength", SCORE, "Strength")
DEXTERITY = Field("dexterity", SCORE, "Dexterity")
HANDS = Field("hands", Number(1, 2), "Hands that it takes")

_INITIATIVE = Field(
    "initiative",
    OneOf(("list", "rolled", "table"), ("In list order", "Rolled, on a d20", "Kept on paper")),
    round_records.INITIATIVE.label,
    "On paper, no actions are counted, anyone may act, and you say when a round ends.",
)
_SWALLOW = Shape(
    records.Swallow,
    (
        Field("damage", DAMAGE),
        Field("size", SIZE_LIMIT),
        Field("ac", TOTAL),
        Field("cut", Secret(Number(0, 999))),
    ),
)
_FIGHTER = (
    Field("count", Maybe(Number(-99, 199))),
    Field("reactions", Number(0, 99)),
    Field("nonlethal_lost", LOSS),
)
_HOLD = (
    Field("kind", OneOf(tuple([hold[0] for hold in HOLDS]))),
    Field("weapon", WORD),
    Field("since", ROUND),
    Field("end", Maybe(END)),
    Field("by_limb", FLAG, is_spare=True),
    Field("cut", LOSS, is_spare=True),
)


class _Reaction(OneOf):
    """A script says true or false."""

    def read(self, plain: Data) -> Data:
        return ("" if plain else "no") if isinstance(plain, bool) else super().read(plain)


_DECLARATION = (Field("nth", NTH), Field("reaction", _Reaction(("", "no", ASK, "grab"))))


def total(name: str, label: str, is_main: bool = False) -> Field:
    return Field(name, TOTAL, label, is_main=is_main)


def formula_for(name: str, words: str, sources: str, work: Callable[..., int]) -> Derived:
    """`sources` has spaces between the names of what `work` is given."""

    def within_range(house: object, *values: object) -> int:
        return max(_RANGE.low, min(_RANGE.high, work(*values)))

    return Derived(name, words, tuple(sources.split()), within_range)


def weapon_shape(record: type, *own: Field) -> Shape:
    common = (
        Field("name", NAME, "Weapon in hand", is_main=True),
        total("bonus", "Its attack bonus", True),
        Field("damage", DAMAGE, "Its damage", is_main=True),
        Field("natural", FLAG),
    )
    return Shape(record, common + own)


def schema(
    sheet: Extension,
    weapon: Shape,
    feats: tuple[str, ...],
    declaration: Extension,
    shown: tuple[str, ...],
    house: type = round_records.House,
    settings: tuple[Field, ...] = (),
    fighter: Extension = (records.Fighter, ()),
    tallies: tuple[Meter, ...] = (),
    by_manoeuvre: tuple[str, ...] = (),
) -> Schema:
    fields = (
        Field("size", OneOf(SIZES), "Size", is_main=True),
        Field("hp", Secret(Number(1, 9999)), "Hit points", is_main=True),
        total("ac", "Armor class", True),
        Field("weapon", Maybe(weapon)),
        Field("naturals", Spares(weapon, MOST_WEAPONS)),
        Field("spares", Spares(weapon, MOST_WEAPONS)),
        total("initiative", "Initiative"),
        Field("feats", Many(OneOf(feats), len(feats)), "Feats"),
        Field(
            "holds",
            Secret(Number(0, 12)),
            "Victims at once",
            "For tentacles. With 0, hands decide.",
        ),
        Field(
            "swallow",
            Ability(_SWALLOW),
            "Swallows whole",
            "Damage a round, then any of: large (the most that fits), ac 15, cut 25.",
        ),
        DERIVED,
        TOKEN,
    )
    return round_records.schema(
        SheetShape(sheet[0], fields + sheet[1], by_manoeuvre),
        weapon,
        settings=settings,
        house=(house, ()),
        fighter=(fighter[0], _FIGHTER + fighter[1]),
        hold=(records.Hold, _HOLD),
        position=(records.Position, (Field("spent", Many(WORD, 200)),)),
        declaration=(declaration[0], _DECLARATION + declaration[1]),
        shown=("size", "weapon", "naturals", "spares", "feats", "holds", "swallow") + shown,
        armor=("ac", (12, 15, 18, 21, 24)),
        initiative=_INITIATIVE,
        tallies=tallies,
    )
