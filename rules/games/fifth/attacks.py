"""Attacks in fifth edition, and the grabs and swallowing that come with them."""

from dataclasses import replace
from typing import cast

from rules.engine import (
    HIT,
    MISS,
    SUCCESS,
    Action,
    Dice,
    Formula,
    Outcome,
    Requirement,
    Roll,
    applying,
    effect,
    first_unmet,
    formula,
    how_much,
)
from rules.games.d20 import actions, holds, limbs, rolls
from rules.games.d20.damage import wound
from rules.games.d20.kinds import ATTACHED, GRAPPLED, RESTRAINED
from rules.games.d20.rolls import chooses_to
from rules.games.d20.special.freeing import type_to_break
from rules.games.d20.special.playing import AFTER_A_HIT, after_a_grapple
from rules.games.d20.special.records import HAND, HoldType
from rules.games.d20.swallowing import CAN_SWALLOW, SWALLOWING_NOTES, mouths, swallows
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD, WITH_A_WEAPON
from rules.games.d20.turns import Spend
from rules.games.fifth import checks
from rules.games.fifth.grappling import GRAPPLE, trying
from rules.games.fifth.records import ActionContext, Weapon
from rules.games.fifth.turns import A_WEAPON_ATTACK, attack_with

_PUNCHED_AND_GRABBED = "punch"  # This goes in `spent`, since the feat works only once a turn.


@formula("an attack roll. A natural 20 hits and doubles the dice, and a natural 1 misses")
def _roll_attack(context: ActionContext) -> str:
    return HIT if checks.hits(context) else MISS


def doubled_if_critical(context: ActionContext, damage: Dice | None) -> Dice | None:
    """Return the damage of a hit, with twice the dice if the hit is critical."""
    return damage and damage.with_dice_doubled() if context.is_critical else damage


def wound_with_weapon(context: ActionContext) -> None:
    """Deal the damage of the weapon that has hit, less any die that a condition takes off it."""
    if context.weapon().is_harmless():
        return
    if context.is_critical:
        rolls.tell(context, "A critical hit")
    taken_off = [
        (Roll(each.owner.name, ("extra-die", each.condition.label), 1, each.amount.sides), 1)
        for each in applying(context, Tag.DAMAGE)
        if isinstance(each.amount, Dice) and each.amount.count < 0
    ]
    less = context.runner.roll_extra_dice(taken_off) if taken_off else 0
    wound(context, doubled_if_critical(context, context.damage()), least=0, less=less)


def _hold_on_a_hit(context: ActionContext) -> HoldType | None:
    """Return the type of hold that a hit with the weapon can take, or None if it takes none."""
    weapon = context.weapon()
    held = context.actor.hold_type(weapon.name)
    if not weapon.grab or context.position.hold(context.who, context.whom, weapon.name):
        return None
    is_declined = held.instead and context.declared.instead
    return held if holds.can_take(context, held) and not is_declined else None


def _grabs_instead(context: ActionContext) -> bool:
    """Say whether a hit takes hold in place of dealing damage."""
    held = _hold_on_a_hit(context)
    return held is not None and held.instead


@formula("the weapon’s damage")
def _damage_words(context: ActionContext) -> str:
    is_harmless = context.weapon().is_harmless() or _grabs_instead(context)
    return "" if is_harmless else f"{how_much(context.damage())} damage"


@effect("{dice}", dice=_damage_words)
def _wounds(context: ActionContext) -> None:
    if not _grabs_instead(context):
        wound_with_weapon(context)


def _may_punch_and_grab(context: ActionContext) -> bool:
    """Say whether the 2024 Grappler feat lets this unarmed hit be followed by a try to grapple."""
    is_trained = context.actor.has("grappler") and not context.is_2014()
    is_punch = (
        context.has_tag(Tag.ATTACK, Tag.AS_AN_ATTACK)
        and not context.depth
        and context.weapon().is_unarmed()
    )
    is_first = _PUNCHED_AND_GRABBED not in context.position.spent
    if not (is_trained and is_punch and is_first) or context.declared.instead:
        return False
    return holds.can_take(context, HoldType(HAND)) and not first_unmet(GRAPPLE.requires, context)


def _may_only_wound(context: ActionContext) -> bool:
    """Say whether the attacker has the choice of dealing damage and not taking hold."""
    usual = context.declaring(replace(context.declared, instead=""))
    return _grabs_instead(usual) or _may_punch_and_grab(usual)


_INSTEAD = actions.choosing(
    "instead",
    "A hit",
    (("", "Takes hold if it can"), ("damage", "Only deals damage")),
    applies=_may_only_wound,
)


@formula("a weapon that grabs takes hold, with no further roll")
def _grab_words(context: ActionContext) -> str:
    held, name = _hold_on_a_hit(context), context.target.name
    if held is None:
        return "a try to grapple" * _may_punch_and_grab(context)
    if held.hits > 1:
        return f"{name} is grappled if {held.hits} such attacks hit this turn"
    is_spared = context.target.sheet.is_immune_to(held.kind)
    state = GRAPPLED if is_spared or not held.kind else held.kind
    return f"it attaches to {name}" if state == ATTACHED else f"{name} is {state}"


@effect("{grab}", grab=_grab_words)
def grabs(context: ActionContext) -> None:
    held, weapon = _hold_on_a_hit(context), context.weapon()
    if held and holds.has_hit_enough(context, held):
        holds.seize(context, held)
        after_a_grapple(context, was_checked=False)
    elif context.position.hold(context.who, context.whom, weapon.name) and weapon.is_harmless():
        rolls.tell(context, f"{context.target.name} is held with the {weapon.name} already")
    elif _may_punch_and_grab(context):
        # A special move's preview does not offer the choice, so it is put after the hit.
        is_asked = context.target.out or context.has_tag(Tag.AS_AN_ATTACK)
        if is_asked and not chooses_to(context, "take hold as well", not context.target.out):
            return
        if context.position.actor:
            context.runner.set(spent=context.position.spent + (_PUNCHED_AND_GRABBED,))
        context.declared = replace(context.declared, modifier=0)  # That was for the attack.
        if checks.overpowers(context, "grapple"):
            GRAPPLE.outcome(SUCCESS).bring_about(context)


_IN_A_LIMB = (GRAPPLED, RESTRAINED)


def why_busy(context: ActionContext, weapon: Weapon) -> str:
    """Return a refusal if a weapon is holding someone other than the target, or else ""."""
    me, position = context.actor, context.position
    most, are_its_hands = me.sheet.holds or 0, limbs.are_its_hands(me, me.hold_type(weapon.name))
    is_a_hand = are_its_hands if limbs.has_limbs_for_hands(me) else limbs.hands_for(me, weapon.name)
    holding = [h for h in position.holds_by(me.id) if weapon.grab or h.kind in _IN_A_LIMB]
    on_others = [hold.weapon for hold in holding if hold.victim != context.whom]
    on_them = [hold.weapon for hold in position.holds_between(me.id, context.whom)]
    has_them = weapon.name in on_them or (is_a_hand and "" in on_them)
    hands = most if are_its_hands else max(limbs.HANDS, most) if most else 1
    is_in_use = weapon.name in on_others or (is_a_hand and on_others.count("") >= hands)
    is_free = not is_in_use or has_them or limbs.can_hold_another(context, weapon.name)
    return "" if is_free else f"{context.actor.name} is holding another with the {weapon.name}"


_weapon_is_free: Requirement[ActionContext] = Requirement(
    "the weapon is not holding another", lambda context: why_busy(context, context.weapon())
)


# A web is no creature, so a limb that holds someone can still cut it.
CAN_CUT_WITH_IT: Requirement[ActionContext] = Requirement(
    "the weapon is not holding another, unless it cuts a web or the like",
    lambda context: "" if type_to_break(context).thing else _weapon_is_free.why_not(context),
)


ATTACK: Action[ActionContext] = Action(
    "attack",
    "Attack",
    (Outcome(HIT, _wounds, grabs, AFTER_A_HIT, is_goal=True), actions.A_MISS),
    _roll_attack,
    (limbs.has_both_hands, _weapon_is_free, holds.may_attack_them) + holds.WEAPON_IS_USABLE,
    WITH_A_WEAPON,
    A_WEAPON_ATTACK,
    details=(_INSTEAD,),
    group=actions.STRIKES,
    notes=(
        "A Grappler has advantage against their own victim. By the 2024 rules, one who hits "
        "unarmed may also try to grapple, once a turn.",
        "A weapon for two hands needs both only to attack, so it leaves one free to grapple.",
    ),
    presentation=actions.ATTACKING,
    tags=(Tag.ATTACK,),
)


def _roll_bite(context: ActionContext) -> str:
    """Roll a bite, or else an attack with whatever holds the target. Return the outcome's name."""
    hold = context.position.hold(context.who, context.whom)
    names = [weapon.name for weapon in mouths(context.actor)] + [hold.weapon if hold else ""]
    context.declared = replace(context.declared, weapon=names[0])
    return _roll_attack.work(context)


def _why_mouth_is_busy(context: ActionContext) -> str:
    """Return a refusal if the mouth that bites is holding someone else, or else ""."""
    biting = mouths(context.actor)[:1]
    return "".join([why_busy(context, cast("Weapon", mouth)) for mouth in biting])


_BITE_AND_SWALLOW: Action[ActionContext] = Action(
    "swallow",
    "Swallow",
    (
        Outcome(HIT, replace(_wounds, apply=wound_with_weapon), swallows, is_goal=True),
        actions.A_MISS,
    ),
    Formula("by the 2014 rules, a bite", _roll_bite),
    CAN_SWALLOW + (holds.has_them_grappled, Requirement("", _why_mouth_is_busy)),
    ONE_HELD,
    Spend(1, varies=lambda context: attack_with(context.actor, "swallow")),
    group=actions.GRAPPLES,
    notes=(
        "By the 2024 rules, the victim must instead fail a Strength save against the escape DC. "
        "A monster whose block says otherwise has a special move in place of this one. [R]",
    )
    + SWALLOWING_NOTES
    + (
        "One who deals the sheet’s “cut” in one turn comes out prone. If the stomach has a DC for "
        "that, the swallower first makes a Constitution save as the turn ends.",
    ),
    presentation=actions.SWALLOWING,
    tags=(Tag.MANOEUVRE, Tag.SWALLOW),
)
_SWALLOW_BY_SAVE = replace(
    _BITE_AND_SWALLOW, outcomes=actions.or_nothing(swallows), resolve=trying("", checks.gulps)
)
SWALLOW = replace(
    _BITE_AND_SWALLOW, becomes=lambda context: None if context.is_2014() else _SWALLOW_BY_SAVE
)
