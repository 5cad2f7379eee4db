"""How the records of these rules are read and stored. Every list here is append-only."""

from __future__ import annotations

from rules.engine.definitions.actions import ASK
from rules.engine.state import schema as shared
from rules.engine.state.schema import FLAG, ID, NAME, Schema
from rules.engine.values.kinds import Field, Many, Maybe, Named, Number, OneOf, Secret, Shape
from rules.games.common.turns.clock_records import LAST_TICK, TURN
from rules.games.mists import records
from rules.games.mists.records import ARMS, BODY, LIMBS, PARTS, STAMINA

MOST_ATTEMPTS = 999

SKILLS = (
    "attack",
    "off-hand-attack",
    "kick",
    "grapple",
    "grab-and-strike",
    "throw",
    "disarm",
    "take-weapon",
    "subdue",
    "break-bone",
    "tackle",
    "tackle-and-pin",
    "bear-hug",
    "dodge",
    "parry",
    "off-hand-parry",
    "grapple-parry",
)
LEVELS = Secret(Number(0, 20))
BASE = Maybe(Number(-999, 999))
_ABILITY = Secret(Number(1, 40))
_TIME = Number(0, LAST_TICK + 5 * TURN)
_BLOWS = tuple(range(1, 21))
_STAND_IN = "The default is a stand-in."

SHEET = Shape(
    records.Sheet,
    (
        Field("strength", _ABILITY, "Strength", is_main=True),
        Field("dexterity", _ABILITY, "Dexterity", is_main=True),
        Field("constitution", _ABILITY, "Constitution", is_main=True),
        Field("charisma", _ABILITY, "Charisma"),
        Field("combat", Secret(Number(1, 60)), "Combat", is_main=True),
        Field("vigor", Secret(Number(1, 40)), "Vigor", _STAND_IN),
        Field("stamina", Secret(Number(1, 999)), "Stamina", _STAND_IN),
        Field("body", Secret(Number(1, 999)), "Body", _STAND_IN),
        Field("armor", Secret(Number(0, 10)), "Armor", "0 (none) to 10.", is_main=True),
        Field(
            "blows",
            Secret(OneOf((0.5,) + _BLOWS, ("½",) + tuple(map(str, _BLOWS)))),
            "Blows a turn",
        ),
        Field("levels", Named(NAME, LEVELS, 50), "Levels"),
        Field("weapon", Maybe(NAME)),
        Field("critical_digits", Secret(Many(Number(0, 9), 10)), "Critical digits", _STAND_IN),
        Field(
            "knows",
            Maybe(Many(OneOf(SKILLS), 2 * len(SKILLS))),
            "Knows only",
            "With nothing ticked, every tactic and defence.",
        ),
        shared.DERIVED,
        shared.TOKEN,
        shared.spares_field(NAME),
    ),
)

SETTINGS = (
    Field("test_die", Number(2, 20), "Sides on a test die", "A test at difficulty 3 rolls 3."),
    Field("round_up", FLAG, "Quarters and thirds round up"),
    Field("subdued_target", Number(-100, 100), "Bonus to hit a subdued fighter"),
    Field(
        "prone",
        Number(0, 100),
        "Being prone is worth",
        "Added to attacks on a prone fighter, and taken off their own. 20 is a stand-in.",
    ),
    Field(
        "on_paper",
        FLAG,
        "Other blows are played on paper",
        "The clock skips to the blows of one fighter. Tap another in the strip to change.",
    ),
)

_COMMITMENT_FIELDS = shared.declaration_fields(OneOf(("",) + PARTS + ("random",))) + (
    Field("hands", OneOf((0, 1, 2))),
    Field("enter", FLAG),
    Field("defence", OneOf(("", "none", "dodge", "parry", "off-hand-parry", "grapple-parry", ASK))),
    Field("base", BASE),
)
_COMMITMENT = Maybe(Shape(records.Declaration, _COMMITMENT_FIELDS))
_DECLARATION = Shape(records.Declaration, _COMMITMENT_FIELDS + (Field("to", _COMMITMENT),))

_HOUSE = Shape(records.House, (shared.CELLS,) + SETTINGS)
_FIGHTER = Shape(
    records.Fighter,
    shared.fighter_fields(SHEET, NAME)
    + (
        Field("stamina_lost", shared.LOSS),
        Field("body_lost", shared.LOSS),
        Field("next_blow", _TIME),
        Field("spent", FLAG),
        Field("kick_wait", Number(0, 2)),
        Field("disabled", Many(OneOf(LIMBS), 3)),
        Field("carried", Many(NAME, shared.MOST_WEAPONS)),
        Field("commitment", _COMMITMENT),
        shared.MARKS,
        shared.UNCOUNTED,
    ),
)
_HOLD = Shape(
    records.Hold,
    shared.hold_fields(OneOf(PARTS))
    + (
        Field("arms", Many(OneOf(ARMS), 2)),
        Field("secure_until", _TIME),
        Field("attempts", Number(0, MOST_ATTEMPTS)),
        Field("subdues", FLAG),
        Field("tactic", OneOf(("",) + SKILLS)),
        Field("step", Number(0, 3)),
        Field("may_enter", FLAG),
        Field("next_squeeze", Maybe(_TIME)),
        Field("secured_at", Maybe(_TIME), is_spare=True),
    ),
)
_POSITION = Shape(
    records.Position,
    shared.position_fields(_HOUSE, _FIGHTER, _HOLD, NAME)
    + (Field("now", Number(0, LAST_TICK)), Field("lead", ID))
    + shared.POSITION_TAIL,
)

SCHEMA = Schema(
    _POSITION,
    _FIGHTER,
    SHEET,
    _HOUSE,
    _DECLARATION,
    NAME,
    SETTINGS,
    (STAMINA, BODY),
    shown=("weapon", "blows", "knows", "spares"),
    armor=("armor", (0, 2, 4, 6, 8)),
)
