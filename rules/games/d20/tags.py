"""The tags of actions and rolls in the d20 games, and the scopes of their modifiers."""

from rules import engine
from rules.engine import (
    A_NUMBER,
    ADVANTAGE,
    DISADVANTAGE,
    IMMUNITY,
    SCOPES,
    BonusType,
    Modifier,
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
    CRUSH = "crush"  # It also reaches a victim whom the actor has engulfed.
    BREAK_PIN = "break pin"
    MOVE = "move"
    DRAW = "draw"
    EMPTY_A_HAND = "empty a hand"
    AID = "aid"
    SWALLOW = "swallow"
    OUT_OF_A_BODY = "out of a body"
    STRIKE = "strike"  # It has an attack roll, but is not a plain attack.
    MANIPULATE = "manipulate"
    FOLLOW_UP = "follow-up"  # It follows a hit, and so has no multiple attack penalty.
    NO_ATTACK = "no attack"  # It is a special move that neither strikes nor wrestles.
    AS_AN_ATTACK = "as-an-attack"  # A special move takes the place of one of the turn's attacks.
    OPPORTUNITY = "attack of opportunity"
    # These are on rolls.
    CHECK = "check"  # It is an ability or skill check.
    STRENGTH_CHECK = "Strength check"
    ESCAPE_ARTIST = "Escape Artist check"
    SAVE = "save"
    STRENGTH_SAVE = "Strength save"
    DEXTERITY_SAVE = "Dexterity save"
    AGAINST_ARMOR = "against armor class"
    AGAINST_A_DC = "against a DC"  # The DC is the target's own, of whatever sort.
    AGAINST_A_SAVE = "against a save’s DC"
    AGAINST_FORTITUDE = "against Fortitude DC"
    AGAINST_REFLEX = "against Reflex DC"
    AGAINST_ATHLETICS = "against Athletics DC"
    AGAINST_CMD = "against CMD"
    AGAINST_GRAPPLE_DC = "against an unarmed strike’s DC"
    FORTITUDE_SAVE = "Fortitude save"
    WILL_SAVE = "Will save"
    DEXTERITY_CHECK = "Dexterity check"
    GRAPPLE_CHECK = "grapple check"
    NEW_HOLD = "new hold"  # It starts a grapple, or resists the start of one.
    OUT_OF_A_GRAPPLE = "out of a grapple"  # It is an escape from a creature, and not from a web.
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


def rule(words: str) -> Modifier:
    """Return a modifier that changes no roll, for a rule that `has_rule` looks up."""
    return Modifier(Scope(words, words), IMMUNITY)


LETS_GO = rule("they let go of anyone they hold")
IS_HELPLESS = rule("others can take hold of them with no roll")
OUT_OF_REACH = rule("nobody can reach them")
SLIPS_FREE = rule("they escape any grapple with no roll")
RESISTS_WEAPONS = rule("they take half of any bludgeoning, piercing or slashing damage")

# These are the scopes that a lasting effect can have in any d20 game.
D20_SCOPES = SCOPES + (ARMOR_CLASS, OWN_CHECKS, OWN_STRENGTH_CHECKS, SIZE)


def d20_modifiers(scopes: tuple[Scope, ...] = (), types: tuple[BonusType, ...] = ()) -> Shape:
    """Return the kind of a lasting effect's modifier, with a game's own scopes and types."""
    return modifier_shape(D20_SCOPES + scopes, types, (ADVANTAGE, DISADVANTAGE, IMMUNITY))


MANOEUVRE_TAGS = (Tag.GRAPPLE, Tag.TRIP, Tag.DISARM, Tag.BULL_RUSH)
