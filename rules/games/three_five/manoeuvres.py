"""Attacking, tripping, disarming and the bull rush."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.engine import (
    DISARMED,
    FAILURE,
    FLOORED,
    MISS,
    SUCCESS,
    Action,
    Factor,
    Formula,
    Outcome,
    Requirement,
    capital,
    drop_weapon,
    effect,
    formula,
    requirement,
    why_banned,
)
from rules.games.common.actions import target_is_armed
from rules.games.d20 import actions, holds, rolls, sizes
from rules.games.d20.actions import MANOEUVRES, verdict
from rules.games.d20.conditions import has_a_body
from rules.games.d20.holds import grapplers, target_falls
from rules.games.d20.kinds import PINNED, SIZES, ability_modifier
from rules.games.d20.records import Fighter
from rules.games.d20.rolls import sheet_factor, tell, term
from rules.games.d20.tags import Tag
from rules.games.d20.third import actions as third
from rules.games.d20.third import attacks, beasts
from rules.games.d20.third.actions import FELLED
from rules.games.d20.third.attacks import circumstances, is_felled_first, is_unskilled, opportunity
from rules.games.d20.third.conditions import dexterity_change
from rules.games.d20.third.game import third_game
from rules.games.d20.third.records import TWO_HANDED, Weapon
from rules.games.d20.third.turns import (
    AN_ATTACK,
    FullAttack,
    has_arms_to_spare,
    has_attacked_naturally,
    is_grappling,
)
from rules.games.three_five import grappling
from rules.games.three_five.checks import opposed, touches, wins
from rules.games.three_five.grappling import STOPPED, or_a_grapple
from rules.games.three_five.records import FEAT_BONUS, SIZE_STEP, ActionContext, Sheet, special_size

STABILITY = 4
GRIP_BONUS = 4
_SIZE_AND_LEGS = (
    f"with +{SIZE_STEP} for each size larger, and +{STABILITY} for a stable target, such as a dwarf"
)
ECONOMY = FullAttack(one_natural_in_a_grapple=True)


def _answering(name: str) -> str:
    """Return the legend for the target's choice of whether to answer the named manoeuvre."""
    return f"{{target}} takes any attack of opportunity, and tries a {name} in return if this fails"


def _feat_bonus(context: ActionContext, name: str) -> Factor:
    """Return a feat's bonus as a factor of a roll, which is 0 if the actor lacks the feat."""
    return term(FEAT_BONUS * context.actor.has(name), capital(name.replace("-", " ")))


def _size_modifier(context: ActionContext, fighter: Fighter) -> Factor:
    amount = sizes.size_of(context, fighter, special_size)
    scale = f" (+{SIZE_STEP} for each size above Medium, −{SIZE_STEP} for each below)"
    scale = "" if isinstance(amount, int) else scale
    return term(amount, f"{fighter.name}’s special size modifier{scale}")


def _strength_factors(
    context: ActionContext, fighter: Fighter, score: str, is_braced: bool = False
) -> list[Factor]:
    """Return a fighter's factors in a trip or a bull rush: an ability, size and stability.

    Stability counts only for the one who resists, which `is_braced` says.
    """
    is_stable = is_braced and cast("Sheet", fighter.sheet).stable
    return [
        sheet_factor(context, fighter, score, ability_modifier),
        _size_modifier(context, fighter),
        term(STABILITY * is_stable, "Stable"),
    ]


# Trip


def _change_of_footing(context: ActionContext) -> Factor:
    """Return what conditions do to the target's better ability, beyond any change to Strength."""
    sheet = cast("Sheet", context.target.sheet)
    lead = 0
    if sheet.strength is not None and sheet.dexterity is not None:
        lead = ability_modifier(sheet.dexterity) - ability_modifier(sheet.strength)
        change = dexterity_change(context.position, context.target)
        lead = max(0, lead + change - context.strength_change(context.whom)) - max(0, lead)
    return term(lead, "For the better of Strength and Dexterity")


def _wins_trip(context: ActionContext, extras: list[Factor], words: str = "") -> bool:
    """Roll the opposed check of a trip, and say whether the actor wins."""
    mine, foe = _strength_factors(context, context.actor, "strength") + extras, context.target
    footing = _strength_factors(context, foe, "footing", is_braced=True)
    theirs = [(foe, footing + [_change_of_footing(context)])]
    return context.runner.roll_combined(
        opposed(context, f"trip {foe.name}{words}", mine, theirs, Tag.STRENGTH_CHECK)
    )


def _tripping_weapon(context: ActionContext) -> Weapon | None:
    """Return the weapon in the actor's hand if it can trip, or else None."""
    weapon = cast("Weapon | None", context.actor.weapon)
    return weapon if weapon and weapon.trip else None


@formula(
    "the target’s attack of opportunity; then a touch attack; then Strength against the target’s "
    f"Strength or Dexterity, {_SIZE_AND_LEGS}"
)
def _roll_trip(context: ActionContext) -> str:
    me = context.actor
    is_armed = me.sheet.naturals or me.has("improved-unarmed-strike") or _tripping_weapon(context)
    if is_felled_first(context, is_unskilled(context) and not is_armed):
        return FELLED
    weapon = _tripping_weapon(context) or context.sheet().fists()
    if not touches(context, attacks.attack_factors(context, weapon)):
        return MISS
    return verdict(
        _wins_trip(context, [_feat_bonus(context, "improved-trip"), rolls.gm_modifier(context)])
    )


def _answers(context: ActionContext, words: str) -> bool:
    """Say whether the target can and does answer a failed manoeuvre with one of their own."""
    can_act = not why_banned(context.reversed(), Tag.MANOEUVRE)
    return can_act and rolls.reacts(context, context.whom, words)


@effect("{target} may try to trip {actor} in return", risk="you may be tripped back")
def _trips_back(context: ActionContext) -> None:
    if context.actor.prone or not _answers(context, "try to trip in return"):
        return
    theirs = context.reversed()
    if not _wins_trip(theirs, [_feat_bonus(theirs, "improved-trip")], " in return"):
        tell(context, f"{context.target.name} fails to trip {context.actor.name} in return")
    elif not (_tripping_weapon(context) and third.drops_it_to_stay_up(context)):
        target_falls.run(theirs)


@effect(
    "{follows}",
    follows=Formula(
        "with Improved Trip, an attack follows at once",
        lambda context: "an attack follows at once" * context.actor.has("improved-trip"),
    ),
)
def _follows_up(context: ActionContext) -> None:
    if context.actor.has("improved-trip"):
        if attacks.strikes(context):
            attacks.wounds.apply(context)
            third_game(context).after_a_hit(context)
        else:
            tell(context, "The attack misses")


TRIP: Action[ActionContext] = Action(
    "trip",
    "Trip",
    (
        Outcome(SUCCESS, target_falls, _follows_up, is_goal=True),
        Outcome(FELLED),
        actions.A_MISS,
        Outcome(FAILURE, _trips_back),
    ),
    _roll_trip,
    (holds.target_is_standing, sizes.at_most_larger(), has_a_body),
    cost=AN_ATTACK,
    details=(or_a_grapple(actions.reaction(_answering("trip"), bool)),),
    aim=FLOORED,
    group=MANOEUVRES,
    notes=(
        f"Improved Trip adds {FEAT_BONUS}. Improved Unarmed Strike, a natural weapon or a weapon "
        "that trips also avoids the attack of opportunity.",
        "One who trips with a weapon can drop it rather than be tripped in return.",
    ),
    presentation=actions.TRIPPING,
    tags=(Tag.MANOEUVRE, Tag.TRIP),
)

# Attack


def why_not_attack(context: ActionContext) -> str:
    """Return why a grapple keeps the actor from making this attack, or "" if it does not."""
    position, weapon = context.position, context.weapon()
    locked = grapplers(position, context.who)
    pin, is_free = position.holding_as(context.who, PINNED), not is_grappling(position, context.who)
    if pin and not weapon.rake and (pin.victim == context.whom or not is_free):
        return "No weapon can be used while pinning"
    if is_free:
        return ""
    if weapon.natural and has_arms_to_spare(position, context.actor):
        is_another = not weapon.rake and has_attacked_naturally(position, context.who)
        is_too_many = is_another and context.whom in locked and not context.depth
        return "Only one natural attack can be made on a foe in a grapple" * is_too_many
    if context.whom not in locked and context.declared.victim != context.who:
        return "In a grapple, only an opponent in it can be attacked"
    return (
        "" if weapon.is_light() else f"The {weapon.name} is not light, so it is no use in a grapple"
    )


def _gets_hold(context: ActionContext) -> bool:
    """Roll the check of a grab that follows a hit, and say whether it succeeds."""
    grappling.close_quarters(context)
    is_stopped = context.actor.out or holds.hold_between(context)
    return not is_stopped and wins(context, f"hold {context.target.name}", [])


def _trips(context: ActionContext) -> bool:
    """Try the trip that follows a hit, with any Improved Trip, and say whether it succeeds."""
    has_won = _wins_trip(context, [_feat_bonus(context, "improved-trip")])
    if has_won:
        TRIP.outcome(SUCCESS).bring_about(context)
    return has_won


GRAB_OR_TRIP = beasts.on_a_hit(_gets_hold, _trips)
_ATTACK = third.attacking(
    ECONOMY.of_an_attack,
    Requirement(
        "in a grapple, it is on an opponent in it, with a light or natural weapon", why_not_attack
    ),
    GRAB_OR_TRIP,
    "A grab on a hit needs only the opposed check, and a smaller target unless the weapon says.",
)
ATTACK: Action[ActionContext] = replace(
    _ATTACK,
    details=_ATTACK.details[:-1] + (or_a_grapple(_ATTACK.details[-1]),),
    notes=_ATTACK.notes
    + (
        "A sheet that can hold several victims at once has limbs to spare, so its natural weapons "
        "can attack others while it grapples. [R]",
    ),
)

# Disarm


def _bonus_for_size(context: ActionContext, fighter: Fighter, other: Fighter) -> Factor:
    """Return what a fighter adds to a disarm for each size by which they are the larger."""
    mine, theirs = sizes.possible_sizes(context, fighter), sizes.possible_sizes(context, other)

    def bonus(whose: Fighter, lead: Callable[[int], int]) -> Factor:
        amount = sizes.size_of(context, whose, lambda s: SIZE_STEP * max(0, lead(SIZES.index(s))))
        return term(amount, f"{fighter.name}’s bonus for being larger")

    if theirs[0] == theirs[1]:
        return bonus(fighter, lambda place: place - theirs[0])
    if mine[0] == mine[1]:
        return bonus(other, lambda place: mine[0] - place)
    # Neither size is known. Counting each by itself gives the two rolls the same difference.
    return _size_modifier(context, fighter)


def _disarm_factors(context: ActionContext, fighter: Fighter, other: Fighter) -> list[Factor]:
    """Return a fighter's factors in a disarm: their attack bonus, their grip and their size."""
    is_trying = fighter.id == context.who
    weapon = context.usable_weapon() if is_trying else cast("Weapon", fighter.ready()[0])
    grip = -1 if weapon.is_light() else weapon.grip == TWO_HANDED
    return [
        rolls.weapon_bonus(context, fighter, weapon),
        term(GRIP_BONUS * grip, "A light weapon, or none" if grip < 0 else "Two hands"),
        _bonus_for_size(context, fighter, other),
    ]


def _wins_disarm(context: ActionContext, extras: list[Factor], words: str = "") -> bool:
    """Roll the opposed attack rolls of a disarm, and say whether the actor wins."""
    me, foe = context.actor, context.target
    mine = _disarm_factors(context, me, foe) + [_feat_bonus(context, "improved-disarm")] + extras
    theirs = [(foe, _disarm_factors(context, foe, me))]
    return context.runner.roll_combined(
        opposed(context, f"disarm {foe.name}{words}", mine, theirs, Tag.ATTACK, naturals=True)
    )


@formula(
    "the target’s attack of opportunity, which ends the try if it wounds; then opposed attack "
    f"rolls, with +{GRIP_BONUS} for two hands, −{GRIP_BONUS} for a light weapon or none, and "
    f"+{SIZE_STEP} for each size larger"
)
def _roll_disarm(context: ActionContext) -> str:
    is_hit = is_unskilled(context) and opportunity(context, context.whom)
    if is_hit or attacks.is_stopped(context) or _has_room_to_disarm.why_not(context):
        return STOPPED
    has_won = _wins_disarm(context, circumstances(context))
    return verdict(has_won and attacks.finds_the_target(context))


@formula("without the feat, the target may try to disarm the fighter in return")
def _riposte_words(context: ActionContext) -> str:
    is_open = is_unskilled(context) and context.actor.weapon
    return (
        f"{context.target.name} may try to disarm {context.actor.name} in return" if is_open else ""
    )


@effect("{riposte}", riposte=_riposte_words)
def _disarms_back(context: ActionContext) -> None:
    if _riposte_words.work(context) and _answers(context, "try to disarm in return"):
        if _wins_disarm(context.reversed(), [], " in return"):
            drop_weapon(context.runner, context.who)
        else:
            tell(context, f"{context.target.name} fails to disarm {context.actor.name} in return")


@requirement(
    "{actor} is not grappling, or pins {target}",
    "In a grapple, only one who is pinned can be disarmed",
)
def _has_room_to_disarm(context: ActionContext) -> bool:
    pin = context.position.holding_as(context.who, PINNED)
    return not is_grappling(context.position, context.who) or (
        pin is not None and pin.victim == context.whom
    )


DISARM: Action[ActionContext] = Action(
    "disarm",
    "Disarm",
    (
        Outcome(SUCCESS, third.weapon_is_lost, is_goal=True),
        Outcome(STOPPED),
        Outcome(FAILURE, _disarms_back),
    ),
    _roll_disarm,
    (target_is_armed, _has_room_to_disarm, has_a_body),
    cost=AN_ATTACK,
    details=(or_a_grapple(actions.reaction(_answering("disarm"), is_unskilled)),),
    aim=DISARMED,
    group=MANOEUVRES,
    notes=(f"Improved Disarm adds {FEAT_BONUS}.",),
    presentation=actions.DISARMING,
    tags=(Tag.MANOEUVRE, Tag.DISARM),
)

# Bull rush


@formula(f"the target’s attack of opportunity; then opposed Strength, {_SIZE_AND_LEGS}")
def _roll_bull_rush(context: ActionContext) -> str:
    if is_felled_first(context, is_unskilled(context)):
        return FELLED
    mine = _strength_factors(context, context.actor, "strength") + [
        _feat_bonus(context, "improved-bull-rush")
    ]
    theirs = [
        (context.target, _strength_factors(context, context.target, "strength", is_braced=True))
    ]
    check = opposed(
        context,
        f"push {context.target.name}",
        mine + circumstances(context, False),
        theirs,
        Tag.STRENGTH_CHECK,
    )
    has_won = context.runner.roll_combined(check)
    context.margin = check.margin
    return verdict(has_won)


_BULL_RUSH = third.bull_rush(
    _roll_bull_rush,
    f"Improved Bull Rush adds {FEAT_BONUS}. A charge is a modifier of 2.",
    "Clinch has no map, so the GM plays any attack of opportunity but the target’s. [R]",
)
BULL_RUSH = replace(_BULL_RUSH, details=(or_a_grapple(attacks.OPENING),))
