"""Starting and keeping a grapple in PF1, and the Attack action, which may start one."""

from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    FAILURE,
    HELD,
    SUCCESS,
    Action,
    Dice,
    Effect,
    Factor,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    TargetChoice,
    Targeting,
    can_be_held,
    effect,
    formula,
)
from rules.games.d20 import actions, holds, limbs
from rules.games.d20.actions import GRAPPLES, or_nothing, verdict
from rules.games.d20.hold_captions import has_one_due
from rules.games.d20.holds import grapplers
from rules.games.d20.kinds import GRAPPLED, PINNED
from rules.games.d20.rolls import term
from rules.games.d20.swallowing import swallows
from rules.games.d20.tags import IS_HELPLESS, Tag
from rules.games.d20.targets import ONE_HELD, STANDING_OR_FALLEN
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import FELLED
from rules.games.d20.third.attacks import circumstances
from rules.games.d20.third.beasts import CONSTRICTS, GRIP_WOUNDS, limb_penalty
from rules.games.d20.third.records import TWO_HANDED, Weapon
from rules.games.d20.third.turns import MOVE, STANDARD, FullAttack
from rules.games.d20.turns import Spend
from rules.games.pf1 import manoeuvres
from rules.games.pf1.manoeuvres import succeeds
from rules.games.pf1.records import ActionContext, Sheet

HANDS_FULL = 4
KEEPING_BONUS = 5
UNPINNED_PENALTY = 10  # This applies to tying up a victim who is not pinned.
ROPE, ROPE_DC = "rope", 20


KEEPING = Spend(
    1,
    False,
    "a standard action, or a move action with Greater Grapple",
    varies=lambda context: MOVE if context.actor.has("greater-grapple") else STANDARD,
)
ECONOMY = FullAttack(KEEPING, rakes_are_free=True)


def grapple_factors(context: ActionContext) -> list[Factor]:
    """Return the factors of a grapple check for full hands, an earlier hold and a single limb."""
    hold = context.position.hold(context.who, context.whom)
    needs_hands = not (cast("Sheet", context.actor.sheet).not_humanoid or (hold and hold.weapon))
    has_full_hands = needs_hands and context.actor.weapon is not None
    return [
        term(-HANDS_FULL * has_full_hands, "Without two free hands"),
        term(KEEPING_BONUS * holds.is_from_an_earlier_round(context), "Keeping up a hold"),
        limb_penalty(context, context.who, context.whom),
    ]


def _why_not_start(context: ActionContext) -> str:
    """Return why the actor cannot start a grapple with the target, or "" if they can."""
    position, name = context.position, context.target.name
    if context.whom in grapplers(position, context.who) and position.hold(
        context.whom, context.who
    ):
        return f"To take over {name}’s grapple, use Reverse"
    if not context.has_room():
        return f"Only the first to grapple {name} makes checks. Others aid"
    is_full = context.actor.sheet.holds and not limbs.can_hold_another(context)
    is_busy = (
        position.holds_by(context.who)
        and not context.actor.sheet.holds
        and grapplers(position, context.who)
    )
    return f"{context.actor.name} is holding another" if is_full or is_busy else ""


def _roll_grapple(context: ActionContext) -> str:
    """Roll the check to grapple the target, and return the name of its outcome."""
    factors = grapple_factors(context) + circumstances(context, False)
    return verdict(succeeds(context, "grapple", "grapple", factors))


@effect("{actor} grapples {target}")
def takes_hold(context: ActionContext) -> None:
    context.runner.end_hold(context.whom, context.who, "breaks-free")  # It may have been attached.
    holds.take(context, GRAPPLED, context.hold_end())


GRAPPLE: Action[ActionContext] = Action(
    "grapple",
    "Grapple",
    or_nothing(takes_hold, CONSTRICTS) + (Outcome(FELLED),),
    manoeuvres.provoking(_roll_grapple, f", at −{HANDS_FULL} for a humanoid with a weapon in hand"),
    (Requirement("nobody holds the target, and the fighter holds no other", _why_not_start),),
    STANDING_OR_FALLEN,
    STANDARD,
    details=(attacks.OPENING,),
    becomes=lambda context: _HOLD_ON if context.position.hold(context.who, context.whom) else None,
    aim=HELD,
    tags=(Tag.MANOEUVRE, Tag.GRAPPLE, Tag.HOLD, Tag.KEEPS_HOLD),
    group=GRAPPLES,
    notes=(
        "The holder and the victim are then both grappled. Against one who is helpless, any "
        "manoeuvre succeeds with no roll.",
        "The holder must make a check in each later turn, or the hold ends. Using this move on "
        "the victim again is such a check.",
    ),
    presentation=actions.GRAPPLING,
)

# Keeping hold


def _keeping_check(words: str, unless_pinned: int = 0) -> Formula[ActionContext, str]:
    """Return the check that keeps a hold up, with a penalty of `unless_pinned` without a pin."""

    def work(context: ActionContext) -> str:
        penalty = 0 if context.position.held_as(context.whom, PINNED) else -unless_pinned
        factors = (
            grapple_factors(context) + [term(penalty, "Not pinned")] + circumstances(context, False)
        )
        return verdict(succeeds(context, words, "grapple", factors))

    return Formula(f"CMB against CMD, at +{KEEPING_BONUS} from the hold’s second round", work)


@effect("the hold goes on")
def _hold_goes_on(context: ActionContext) -> None:
    holds.extend(context)
    context.runner.note("still-held", context.actor.name, context.target.name)


@formula("the target is free; with Greater Grapple, only if no check succeeds this turn")
def _loss_words(context: ActionContext) -> str:
    return (
        "the hold is not yet kept up"
        if context.actor.has("greater-grapple")
        else f"{context.target.name} is free"
    )


@effect("{loss}", risk="you may lose hold", loss=_loss_words)
def loses_hold(context: ActionContext) -> None:
    if not context.actor.has("greater-grapple"):
        context.runner.end_hold(context.who, context.whom, "breaks-free")


def _keeping_action(
    name: str, label: str, presentation: Presentation, *effects: Effect[Any], **more: Any
) -> Action[ActionContext]:
    """Return an action whose check keeps a hold up, and has these effects if it succeeds."""
    outcomes = (Outcome(SUCCESS, *effects, is_goal=True), Outcome(FAILURE, loses_hold))
    action = Action(
        name,
        label,
        outcomes,
        _keeping_check(name),
        (),
        ONE_HELD,
        KEEPING,
        group=GRAPPLES,
        is_urgent=has_one_due,
        presentation=presentation,
        tags=(Tag.MANOEUVRE, Tag.KEEPS_HOLD),
    )
    return replace(action, **more)


_HOLD_ON: Action[ActionContext] = _keeping_action(
    "grapple", "Grapple", actions.GRAPPLING, _hold_goes_on, GRIP_WOUNDS, CONSTRICTS
)


def _grapple_weapon(context: ActionContext) -> Weapon:
    """Return the weapon that deals damage in a grapple, which is not two-handed or a rake.

    It is the declared weapon, or else the one that holds the target, or else the first that fits.
    """
    usable = [
        w
        for w in cast("list[Weapon]", context.actor.ready())
        if w.grip != TWO_HANDED and not (w.rake or w.is_harmless())
    ]
    hold = context.position.hold(context.who, context.whom)
    named = [w for w in usable if w.name == (context.declared.weapon or (hold and hold.weapon))]
    return (named + usable)[0]


def _grapple_damage(context: ActionContext) -> tuple[Dice | None, bool]:
    """Return the damage dice of the Damage action, and whether the damage is lethal."""
    return context.damage_of(_grapple_weapon(context)), context.declared.harm == "lethal"


@formula("the target takes an unarmed strike’s, a natural attack’s or a one-handed weapon’s")
def _damage_words(context: ActionContext) -> str:
    return attacks.harm_words(*_grapple_damage(context))


@effect("{dice} damage", dice=_damage_words)
def _deals_damage(context: ActionContext) -> None:
    attacks.harm(context, *_grapple_damage(context))


def _other_grip_weapon(context: ActionContext) -> Weapon | None:
    """Return the weapon whose grab deals damage, unless the Damage action is using that one."""
    weapon = beasts.grip_weapon(context)
    return None if weapon == _grapple_weapon(context) else weapon


DAMAGE = _keeping_action(
    "damage",
    "Damage",
    actions.SQUEEZING,
    _deals_damage,
    beasts.wounding("another weapon’s grab deals its damage", _other_grip_weapon),
    CONSTRICTS,
    _hold_goes_on,
    details=(
        attacks.choice_of_harm(lambda context: _grapple_weapon(context) != context.sheet().fists()),
    ),
    notes=("The weapon that grabbed deals its damage once, and not twice. [R]",),
)
MOVE_THEM = _keeping_action(
    "move", "Move", actions.DRAGGING, third.MOVES, GRIP_WOUNDS, CONSTRICTS, _hold_goes_on
)


@effect("{actor} pins {target}")
def pins(context: ActionContext) -> None:
    holds.take(context, PINNED, context.hold_end())


PIN = _keeping_action(
    "pin",
    "Pin",
    actions.PINNING,
    pins,
    GRIP_WOUNDS,
    CONSTRICTS,
)


class _HeldOrHelpless(Targeting):
    """Aims at one whom the actor holds, or at one who is helpless."""

    takes_target = is_holding = True

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer one whom the actor holds, or else the picked target."""
        return ONE_HELD.choices(position, who, target) or [{"target": target}]

    def obstacle(self, context: Any) -> str:
        """Return why the target cannot be tied up, or "" if they can."""
        position = context.position
        if position.hold(context.who, context.whom) or not context.whom:
            return ONE_HELD.obstacle(context)
        is_open = context.has_rule(context.whom, IS_HELPLESS) and not (
            position.hold(context.who, context.whom, ROPE) or STANDING_OR_FALLEN.obstacle(context)
        )
        return "" if is_open and can_be_held(context) else ONE_HELD.obstacle(context)


@effect("{target} is tied up, and {actor} lets go")
def _ties_up(context: ActionContext) -> None:
    context.runner.end_hold(context.who, context.whom, "lets-go")
    holds.take(context, PINNED, weapon=ROPE, thing=ROPE)


TIE_UP = _keeping_action(
    "tie-up",
    "Tie up",
    Presentation("imprisoned", "Tied up!", "bind", "rope", says="I tie it up"),
    GRIP_WOUNDS,
    beasts.constricting(lambda context: context.position.hold(context.who, context.whom)),
    _ties_up,
    is_urgent=None,
    targeting=_HeldOrHelpless(),
    resolve=_keeping_check("bind", UNPINNED_PENALTY),
    notes=(
        f"It is at −{UNPINNED_PENALTY} unless the target is pinned. The rope then pins them with "
        f"no more checks. Its escape DC is {ROPE_DC} + the CMB of whoever tied it, and a natural "
        "20 is not enough by itself. One who is helpless can be tied up with no hold or check.",
        "Escape Artist, or a bonus such as aid, may beat a DC that the victim’s CMB cannot. [R]",
    ),
)
SWALLOW = _keeping_action(
    "swallow",
    "Swallow",
    actions.SWALLOWING,
    beasts.BITES,
    CONSTRICTS,
    swallows,
    requires=beasts.CAN_SWALLOW,
    is_urgent=None,
    tags=(Tag.MANOEUVRE, Tag.KEEPS_HOLD, Tag.SWALLOW),
    notes=beasts.SWALLOWING_NOTES
    + ("Once a victim has cut a way out, it cannot swallow until that damage is healed.",),
)

# Attack


def why_not_attack(context: ActionContext) -> str:
    """Return why the weapon is no use while swallowed or in a grapple, or "" if it can be used."""
    weapon = context.weapon()
    if context.position.inside(context.who) and not weapon.is_light():
        return f"The {weapon.name} is not light, so it is no use inside"
    is_hampered = not context.can_wield(weapon)
    return f"The {weapon.name} takes two hands, so it is no use in a grapple" if is_hampered else ""


GRAB_OR_TRIP = beasts.on_a_hit(
    lambda context: succeeds(
        context, "grapple", "grapple", [limb_penalty(context, context.who, context.whom)]
    ),
    manoeuvres.trips_on_a_hit,
)
ATTACK: Action[ActionContext] = third.attacking(
    ECONOMY.of_an_attack,
    Requirement("in a grapple, the weapon takes one hand", why_not_attack),
    GRAB_OR_TRIP,
    "A rake, which is a beast’s extra claw attack on one whom it grapples, takes no action. "
    "A grab on a hit needs a target no larger, unless the weapon says. It holds with that limb, "
    "so full hands are no hindrance. [R]",
)
