"""Counting a fighter's hands and other limbs, to see which are free to hold or to wield."""

from rules.engine import NOBODY, requirement
from rules.games.d20 import sizes
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import INSIDE
from rules.games.d20.records import ActionContext, Fighter, Hold, name_has
from rules.games.d20.special.records import HAND, STOMACH, HoldType

HANDS = 2
_HANDS_BY_NAME = "hand claw fist"


def hands_for(me: Fighter, name: str) -> int:
    """Return how many hands a hold takes, going by the name of its type. Claws take both."""
    held = me.hold_type(name)
    if held.thing or held.kind in INSIDE or (me.weapon and me.weapon.name == name):
        return 0
    return (1 + (name.endswith("s") and held.limbs < HANDS)) * name_has(name, _HANDS_BY_NAME)


def _has_hands_for(me: Fighter, names: list[str]) -> bool:
    """Say whether two hands can keep holds of these types, and carry the weapon too."""
    # One hand is enough to carry any weapon, but not to hold someone with it.
    carrying = me.weapon.hands_used() if me.weapon and me.weapon.name in names else bool(me.weapon)
    return carrying + sum([hands_for(me, name) for name in names]) <= HANDS


def are_its_hands(me: Fighter, held: HoldType) -> bool:
    """Say whether limbs of this type, such as tentacles, serve a fighter as hands."""
    is_a_limb = held.name not in (HAND, STOMACH) and not (held.thing or held.kind in INSIDE)
    return is_a_limb and 0 < (me.sheet.holds or 0) <= held.limbs


def has_limbs_for_hands(me: Fighter) -> bool:
    """Say whether some other kind of limb serves a fighter as hands."""
    return any([are_its_hands(me, held) for held in me.sheet.hold_types])


def _is_replaced_by(hold: Hold, name: str) -> bool:
    """Say whether a new hold of the named type, on the same victim, would take this one's place."""
    return name in (hold.type_name(), STOMACH) or not hold.limb()


def can_hold_another(context: ActionContext, name: str = HAND) -> bool:
    """Say whether the actor has a hand, or the weapon or hold type `name`, free for the target.

    A hold type's own number of victims comes first, and then the sheet's.
    """
    me, held = context.actor, context.actor.hold_type(name)
    own = [
        hold
        for hold in context.position.holds
        if hold.holder == me.id
        and not (hold.victim == context.whom and _is_replaced_by(hold, name))
    ]
    others = [hold for hold in own if not (hold.thing or hold.kind in INSIDE)]
    in_use = len([hold for hold in own if hold.type_name() == name])
    if held.fills and in_use and context.whom:
        victims = [context.position.fighter(h.victim) for h in own if h.type_name() == name]
        everyone = victims + [context.target]
        if not all([sizes.is_smaller_than(context, each, held.fills) for each in everyone]):
            return False
    if are_its_hands(me, held):
        in_use += len([hold for hold in others if not hold.weapon])
    names = [hold.type_name() for hold in others] + [name]
    has_two_hands = not (me.sheet.holds or me.hold_type(HAND).limbs)
    if has_two_hands and HAND in names and hands_for(me, name) and not _has_hands_for(me, names):
        return False
    if held.limbs or held.thing or held.kind in INSIDE:
        return not held.limbs or in_use < held.limbs
    if me.sheet.holds and not has_limbs_for_hands(me):
        return len({hold.victim for hold in others} - {context.whom}) < me.sheet.holds
    if me.sheet.holds and name == HAND:
        return len(others) < me.sheet.holds
    weapon = me.wielding(name)
    return name == HAND or in_use < (weapon.limbs() if weapon else 1)


def has_a_free_hand(context: ActionContext) -> bool:
    """Say whether the actor has a hand that holds nothing and nobody, not even the target."""
    is_gripping = game_of(context.runner).is_gripping_with_both(context.actor)
    return not is_gripping and can_hold_another(context.between(context.who, NOBODY))


def _hands_holding(context: ActionContext) -> int:
    """Return how many of the actor's hands hold someone. One with many limbs has claws to spare."""
    me = context.actor
    names = [hold.type_name() for hold in context.position.holds_by(context.who)]
    return names.count(HAND) if me.sheet.holds else sum([hands_for(me, name) for name in names])


@requirement("a weapon for two hands has both", "The {weapon} takes both hands")
def has_both_hands(context: ActionContext) -> bool:
    is_small = context.weapon().hands_used() < HANDS
    return is_small or not _hands_holding(context)


@requirement("", "{actor} has no hand free for a weapon")
def has_a_hand_for_a_weapon(context: ActionContext) -> object:
    me = context.actor
    return _hands_holding(context) < HANDS or me.sheet.holds or me.hold_type(HAND).limbs
