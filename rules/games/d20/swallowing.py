"""Swallowing whole, and being out of reach inside another."""

from __future__ import annotations

from rules.engine import NO_DICE, Requirement, effect, requirement
from rules.games.d20 import holds, limbs, sizes
from rules.games.d20.damage import hurt
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import ENGULFED
from rules.games.d20.records import ActionContext, Fighter, Weapon, name_has
from rules.games.d20.special.records import STOMACH, HoldType
from rules.games.d20.tags import OUT_OF_REACH, Tag

_MOUTHS = "bite jaw maw mouth beak fang tongue mandible teeth"


def _why_out_of_reach(context: ActionContext) -> str:
    """Return why being inside another keeps the actor from the target, or "" if it does not."""
    position = context.position
    inside, theirs = position.inside(context.who), position.inside(context.whom)
    if inside and (context.whom == inside.holder or context.has_tag(Tag.RELEASE)):
        return ""
    if inside and context.whom:
        return f"{context.actor.name} is inside {position.fighter(inside.holder).name}"
    is_crushed = theirs and (theirs.holder, theirs.kind) == (context.who, ENGULFED)
    if theirs and not (context.has_tag(Tag.RELEASE) or (is_crushed and context.has_tag(Tag.CRUSH))):
        return f"{context.target.name} is inside {position.fighter(theirs.holder).name}"
    if context.whom and context.target.marks and context.has_rule(context.whom, OUT_OF_REACH):
        return f"{context.target.name} is out of reach"
    return ""


WITHIN_REACH: Requirement[ActionContext] = Requirement("", _why_out_of_reach)


@requirement("{actor} can swallow whole", "{actor} cannot swallow anyone", hides=True)
def _can_swallow(context: ActionContext) -> object:
    sheet = context.actor.sheet
    has_own_way = STOMACH in [result.hold for move in sheet.moves for result in move.results()]
    return sheet.swallow and not has_own_way


@requirement("{target} is small enough", "{target} is too large to swallow")
def _is_small_enough(context: ActionContext) -> bool:
    largest = context.actor.hold_type(STOMACH).size
    if largest:
        return sizes.fits(context, context.target, largest)
    return sizes.is_at_most_larger(context, context.target, context.actor, -1)


@requirement("", "{actor} has no room for another inside")
def _has_room_inside(context: ActionContext) -> bool:
    return limbs.can_hold_another(context, STOMACH)


def mouths(fighter: Fighter) -> list[Weapon]:
    """Return those of a fighter's natural weapons that their names show to be a mouth."""
    return [weapon for weapon in fighter.sheet.naturals if name_has(weapon.name, _MOUTHS)]


@requirement(
    "{target} is held in the mouth. A plain grapple counts while the mouth is free, and any hold "
    "counts if the mouth cannot grab [R]",
    "{target} is not held in {actor}’s mouth",
)
def in_the_mouth(context: ActionContext) -> bool:
    holding = [hold.weapon for hold in context.position.holds_between(context.who, context.whom)]
    names = [weapon.name for weapon in mouths(context.actor) if weapon.grabs()]
    is_free = "" in holding and any([limbs.can_hold_another(context, name) for name in names])
    return not (holding and names) or is_free or any([limb in names for limb in holding])


CAN_SWALLOW = (_can_swallow, _is_small_enough, _has_room_inside)
SWALLOWING_NOTES = (
    "Unless the sheet says otherwise, the victim must be at least one size smaller.",
    "A victim who falls stays inside, and so does the victim of a swallower who is only asleep.",
    "One who gets out of a swallower who is itself swallowed is inside the outer one. [R]",
    "The hold ends when the swallower goes down. Unless the game has an action for it, the table "
    "settles what it takes to leave the body. [R]",
)


def take_in(context: ActionContext, held: HoldType) -> None:
    """Swallow or engulf the target, and deal the first round's damage if the game does so."""
    holds.seize(context, held)
    if game_of(context.runner).digests_at_once and held.damage != NO_DICE:
        hurt(context, held.damage)


@effect("{actor} swallows {target}")
def swallows(context: ActionContext) -> None:
    take_in(context, context.actor.hold_type(STOMACH))
