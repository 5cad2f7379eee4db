"""How old-school records are read and stored. Every list here is append-only."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.state.schema import FLAG, HOLDS_AT_ONCE, ID, NAME, NOTE, TOKEN, spares_field
from rules.engine.values.kinds import (
    Field,
    Many,
    Maybe,
    Number,
    OneOf,
    Row,
    Secret,
    SecretDice,
    Shape,
    capital,
)
from rules.games.common.turns.round_records import ROUND, schema
from rules.games.osr import records
from rules.games.osr.records import ABILITIES, HOLDS, LIMBS

MOST_INVENTED = 30

ABILITY = OneOf(ABILITIES)
ARMOR_CLASS = Number(-10, 40)
ATTACK_BONUS = Number(-10, 40)
RESEMBLES = OneOf(("grab", "pin-limb", "disarm", "takedown", "trip", "bearhug", "choke"))
COMPARISON = Maybe(Row(ABILITY, ABILITY))


def _flail_by_name(weapon: records.Weapon) -> records.Weapon:
    if weapon.flail is None:
        return replace(weapon, flail="flail" in weapon.name.lower())
    return weapon


WEAPON = Shape(
    records.Weapon,
    (
        Field("name", NAME),
        Field("damage", SecretDice()),
        Field("flail", Maybe(FLAG)),
        Field("natural", FLAG),
        Field("grabs", FLAG, is_spare=True),
    ),
    _flail_by_name,
)

SHEET = Shape(
    records.Sheet,
    tuple([Field(ability, Secret(Number(1, 30)), capital(ability)) for ability in ABILITIES])
    + (
        Field("hp", Secret(Number(1, 999)), "Hit points", is_main=True),
        Field("ac", Secret(ARMOR_CLASS), "Armor class", is_main=True),
        Field("attack_bonus", Secret(ATTACK_BONUS), "Attack bonus", is_main=True),
        Field("weapon", Maybe(WEAPON)),
        Field("attacks", Secret(Number(1, 12)), "Actions a turn"),
        Field("crush", Maybe(SecretDice()), "Bearhug damage", "Dice, in place of the usual."),
        Field("resists", Secret(Number(0, 6)), "Resists", "Off manoeuvres’ d6. A giant: 3."),
        TOKEN,
        HOLDS_AT_ONCE,
        Field(
            "knows",
            Maybe(Many(RESEMBLES, 2 * len(RESEMBLES.options))),
            "Knows only",
            "With nothing ticked, every manoeuvre.",
            is_spare=True,
        ),
        spares_field(WEAPON),
    ),
)

_SETTINGS = (
    Field("armor", OneOf(("ascending", "descending")), "Armor class is"),
    Field("attack", OneOf(("bonus", "thac0"), ("Attack bonus", "THAC0")), "Attacks use"),
    Field("naturals", FLAG, "A natural 20 always hits, and a 1 always misses"),
    Field(
        "prone",
        Number(0, 20),
        "Being prone is worth",
        "Added to attacks on a prone fighter, and taken off their own.",
    ),
    Field(
        "held_target",
        Number(-20, 20),
        "Bonus to hit a held fighter",
        "Only when somebody else is holding them.",
    ),
    Field("opposed_escape", FLAG, "A stronger victim gets +1 to break free"),
    Field("contact_skips_attack", FLAG, "A holder needs no attack roll for manoeuvres"),
    Field(
        "pile_on",
        FLAG,
        "Piling on",
        "Holders help each other and hinder the victim.",
        is_spare=True,
    ),
)

_INVENTED = Shape(
    records.Invented,
    (Field("name", NAME), Field("resembles", RESEMBLES), Field("edge", COMPARISON)),
)
_KIND = OneOf(tuple([kind for kind, _ in HOLDS]))
_CRUSHED = Field("crushed", Many(Row(ID, ID), 10_000))
_LEARNED = Field("learned", Many(Row(ID, ABILITY, ID, ABILITY, FLAG), 200))

SCHEMA = schema(
    SHEET,
    WEAPON,
    ("", "body") + LIMBS,
    _SETTINGS,
    house=(records.House, (Field("manoeuvres", Many(_INVENTED, MOST_INVENTED)),)),
    fighter=(records.Fighter, (Field("out_in", ROUND),)),
    hold=(records.Hold, (Field("kind", _KIND), Field("pins_arms", FLAG))),
    position=(records.Position, (_CRUSHED, _LEARNED)),
    declaration=(records.Declaration, (Field("edge", COMPARISON), Field("note", NOTE))),
    shown=("weapon", "attacks", "knows", "spares"),
    armor=("ac", (10, 12, 14, 16, 18)),
)
