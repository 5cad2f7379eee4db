"""The tags of actions and rolls in the d20 games, and the scopes of their modifiers."""

from rules import engine
from rules.engine import (
    A_NUMBER,
    ADVANTAGE,
    DISADVANTAGE,
    IMMUNITY,
    SCOPES,
    BonusType,
    Scope,
    Shape,
    modifier_shape,
)


class Tag(engine.Tag):
    GRAPPLE = "grapple"
    TRIP = "trip"
    DISARM = "disarm"
    BULL_RUSH = "bull-rush"
    # These are on actions.
    KEEPS_HOLD = "keeps hold"  # It stops a hold on its target from lapsing.
    HURT = "hurt"  # It deals damage within a grapple.
    BREAK_PIN = "break pin"
    MOVE = "move"
    DRAW = "draw"
    CAST = "cast"
    AID = "aid"
    MANIPULATE = "manipulate"
    FOLLOW_UP = "follow-up"  # It follows a hit, and so has no multiple attack penalty.
    OUT_OF_TURN = "out of turn"
    OPPORTUNITY = "attack of opportunity"
    # These are on rolls.
    CHECK = "check"  # It is an ability or skill check.
    STRENGTH_CHECK = "Strength check"
    ESCAPE_ARTIST = "Escape Artist check"
    SAVE = "save"
    STRENGTH_SAVE = "Strength save"
    DEXTERITY_SAVE = "Dexterity save"
    AGAINST_ARMOR = "against armor class"
    AGAINST_A_SAVE = "against a save’s DC"
    FROM_INSIDE = "from inside"
    TOUCH = "touch"
    RAKE = "rake"
    HELD_WEAPON = "with a held weapon"


ARMOR_CLASS = Scope(
    "armor-class", "they have {} to armor class", dc=(Tag.AGAINST_ARMOR,), takes=(A_NUMBER,)
)
OWN_CHECKS = Scope("checks", "they have {} on ability and skill checks", own=(Tag.CHECK,))
OWN_STRENGTH_CHECKS = Scope(
    "strength-checks", "they have {} on Strength checks", (Tag.STRENGTH_CHECK,)
)
OWN_SAVES = Scope("saves", "they have {} on saves", own=(Tag.SAVE,), dc=(Tag.AGAINST_A_SAVE,))
SIZE = Scope("size", "they have {} size, for manoeuvres and their size limits", takes=(A_NUMBER,))
NEXT_ROLL = Scope(
    "next-roll",
    "they have {} on their next attack roll or check",
    own=(Tag.ATTACK, Tag.CHECK, Tag.MANOEUVRE, Tag.ESCAPE),
    unless=(Tag.RESIST,),
)
# These are the scopes that a lasting effect can have in any d20 game.
D20_SCOPES = SCOPES + (ARMOR_CLASS, OWN_CHECKS, OWN_STRENGTH_CHECKS, SIZE)


def d20_modifiers(scopes: tuple[Scope, ...] = (), types: tuple[BonusType, ...] = ()) -> Shape:
    """Return the kind of a lasting effect's modifier, with a game's own scopes and types."""
    return modifier_shape(D20_SCOPES + scopes, types, (ADVANTAGE, DISADVANTAGE, IMMUNITY))


MANOEUVRE_TAGS = (Tag.GRAPPLE, Tag.TRIP, Tag.DISARM, Tag.BULL_RUSH)
