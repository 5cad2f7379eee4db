"""The tags of the actions and rolls of these rules, and the scopes of their modifiers."""

from rules import engine
from rules.engine import ATTACKS_AGAINST, BEING_HELD, OWN_ATTACKS, OWN_DAMAGE, Scope


class Tag(engine.Tag):
    BLOW = "blow"  # A fighter can commit a blow to it.
    TACTIC = "tactic"  # It begins with an attack roll that can be defended against.
    AIMED = "aimed"  # It takes a part and a number of hands.
    CHARGE = "charge"  # It is the first blow of a tackle.
    STEP_TEST = "step test"
    DEFEND = "defend"
    DODGE = "dodge"
    # These are the columns of the Hold table. Using an arm has that arm as its tag.
    WEAPON_HAND_STRIKE = "attacks with the weapon hand"
    OFF_HAND_STRIKE = "off-hand attacks"
    KICK = "kicks"
    ONE_HANDED = "one-handed grapples"
    TWO_HANDED = "two-handed grapples"
    TACKLE = "tackles"


COLUMNS = (
    Tag.WEAPON_HAND_STRIKE,
    Tag.OFF_HAND_STRIKE,
    Tag.KICK,
    Tag.ONE_HANDED,
    Tag.TWO_HANDED,
    Tag.TACKLE,
)
COLUMN_OF = {"weapon-arm": Tag.WEAPON_HAND_STRIKE, "off-arm": Tag.OFF_HAND_STRIKE, "leg": Tag.KICK}

# An attack is rolled on d100 and a test on a few dice, so no scope covers both.
EFFECT_SCOPES = (
    OWN_ATTACKS,
    ATTACKS_AGAINST,
    OWN_DAMAGE,
    Scope("manoeuvres", "they have {} on attack rolls to grapple or tackle", own=COLUMNS[3:]),
    Scope("tests", "they have {} to their score in a tactic’s later tests", own=(Tag.STEP_TEST,)),
    Scope("escapes", "they have {} to their score for breaking a hold", own=(Tag.ESCAPE,)),
    BEING_HELD,
)
