"""What the conditions of 3.5 and PF1 have in common."""

from rules.engine import ITS_VALUE, Amount, Ban, BonusType, Condition, number
from rules.games.d20.conditions import aided
from rules.games.d20.records import PINNED, Fighter, Position, ability_modifier
from rules.games.d20.tags import Tag
from rules.games.d20.third.turns import is_staggered

# A fighter can lose Dexterity only once. Each game lists its conditions with the worst loss first.
LOST_DEXTERITY = BonusType("lost Dexterity", lambda amounts: [0])

NO_OPPORTUNITIES = Ban("cannot make attacks of opportunity", (Tag.OPPORTUNITY,))
NO_OPPORTUNITIES_UNTRAINED = Ban(
    "cannot make attacks of opportunity without Combat Reflexes",
    (Tag.OPPORTUNITY,),
    unless=lambda context: context.actor.has("combat-reflexes"),
)
ONLY_ESCAPE_OR_CAST = Ban(
    "can only try to escape or cast",
    allows=(Tag.ESCAPE, Tag.CAST),
    refusal="{actor} is pinned, and can only try to escape or cast",
)
NO_BULL_RUSH = Ban("cannot bull rush [R]", (Tag.BULL_RUSH,))

STAGGERED = Condition(
    "staggered", found=is_staggered, note="They have one action a turn.", settable=False
)
AIDED = aided(ITS_VALUE)


def dexterity_bonus_lost(fighter: Fighter, at_least: int = 0) -> Amount:
    """Return a fighter's Dexterity bonus as a penalty, which is no smaller than `at_least`."""
    return number(fighter, "dexterity", lambda score: -max(at_least, ability_modifier(score)))


def is_pinning(position: Position, fighter: Fighter) -> object:
    return position.holding_as(fighter.id, PINNED)
