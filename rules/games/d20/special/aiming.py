"""Whom a special move can be aimed at, and what else it requires."""

from __future__ import annotations

from typing import Any, cast

from rules.engine import (
    NO_DICE,
    NOBODY,
    Requirement,
    Shape,
    TargetChoice,
    Targeting,
    capital,
    distinct,
)
from rules.errors import quoted
from rules.games.d20 import holds, limbs, sizes
from rules.games.d20.game_rules import game_of
from rules.games.d20.kinds import ENGULFED, ENTANGLED, GRAPPLED, INSIDE, LOOSE, PINNED, RESTRAINED
from rules.games.d20.records import UNARMED, ActionContext, Hold, Position, Weapon
from rules.games.d20.special import spells
from rules.games.d20.special.records import (
    A_GRAB,
    ANY_TARGET,
    ANY_VICTIM,
    ATTACK,
    EARLIER_ATTACK,
    EARLIER_HOLD,
    EITHER,
    FREE_HAND,
    OWN_HOLDER,
    REACTION,
    SAVE,
    TOUCH,
    Result,
    SpecialMove,
)
from rules.games.d20.tags import LETS_GO
from rules.games.d20.targets import STANDING_OR_ASLEEP, STANDING_OR_FALLEN

_HELD_IN_PLACE = (GRAPPLED, PINNED, RESTRAINED, ENTANGLED)


class _AmongThoseHeld(Targeting):
    """The targeting of a move on someone in a hold with the actor. It prefers the picked target."""

    takes_target = is_holding = True

    def __init__(self, move: SpecialMove) -> None:
        self._move = move

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer one fighter whom the move can be used on, or else the picked target."""
        others = in_reach_of(position, who, self._move)
        return [{"target": others[0] if others and target not in others else target}]

    def obstacle(self, context: Any) -> str:
        """Return a refusal if the target is not in a suitable hold with the actor, or else ""."""
        move, name = self._move, context.actor.name
        if context.whom in in_reach_of(context.position, context.who, move):
            return ""
        if move.target == OWN_HOLDER:
            return f"{name} is not held" + (f" by {context.target.name}" if context.whom else "")
        other = context.target.name if context.whom else "anyone"
        return f"{name} is not holding {other}" + f" with the {move.held_by}" * bool(move.held_by)


class _EachFoe(Targeting):
    """The targeting of a spell that reaches by itself. It offers the picked target and each foe."""

    caption = "{target}"

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        side = position.fighter(who).side
        foes = [fighter.id for fighter in position.standing() if fighter.side != side]
        return [{"target": whom} for whom in distinct([target] + foes) if whom not in (NOBODY, who)]

    def obstacle(self, context: Any) -> str:
        return STANDING_OR_FALLEN.obstacle(context)


EACH_FOE = _EachFoe()


def in_reach_of(position: Position, who: int, move: SpecialMove) -> list[int]:
    """Return those in a hold with a fighter whom their move applies to.

    It applies to someone inside them, or held by their web, only if it names that hold type.
    """

    def counts(hold: Hold) -> bool:
        if move.held_by:
            return hold.type_name() == move.held_by
        return not (hold.thing or hold.kind in INSIDE)

    victims = [hold.victim for hold in position.holds if hold.holder == who and counts(hold)]
    on_me = [hold for hold in position.holds_on(who) if not hold.thing]
    if move.target == OWN_HOLDER:
        return [hold.holder for hold in on_me]
    grapplers = [hold.holder for hold in on_me if move.target == EITHER and hold.kind not in LOOSE]
    return distinct(victims + grapplers)


def hold_used(context: ActionContext, limb: str) -> Hold | None:
    """Return the actor's hold on the target by this limb, or else the newest or the firmest."""
    position, pair = context.position, (context.who, context.whom)
    return position.hold(*pair, limb or context.taken) or position.any_hold(*pair)


def targeting_of(move: SpecialMove) -> Targeting:
    """Return the way in which a move is aimed."""
    if move.target in (ANY_TARGET, ANY_VICTIM):
        return STANDING_OR_FALLEN if any([r.hold for r in move.results()]) else STANDING_OR_ASLEEP
    return _AmongThoseHeld(move)


def is_repeated(context: ActionContext, move: SpecialMove) -> bool:
    """Say whether this is one more target of a use that the actor has already paid for."""
    targets = [
        whom for who, name, whom in context.position.uses if (who, name) == (context.who, move.name)
    ]
    goes_on = move.duration == 0 or spells.is_running(context.actor, move)
    return bool(targets) and context.whom not in targets and goes_on


def weapon_of(context: ActionContext, move: SpecialMove) -> Weapon | None:
    """Return the weapon that a move attacks with, or None if the actor does not have it ready.

    A move that has a bonus and names no weapon is an attack of its own.
    """
    named = context.actor.wielding(context.declared.weapon) if context.declared.weapon else None
    is_unarmed = named and named.natural and game_of(context.runner).naturals_are_unarmed
    if move.weapon == UNARMED and is_unarmed:
        return named
    if move.weapon:
        return context.actor.wielding(move.weapon)
    if move.bonus == 0:
        me, needs_a_hand = context.actor, FREE_HAND in move.needs
        usable = [w for w in me.ready() if not (needs_a_hand and w.hands_used() > 1)]
        return named if named in usable else usable[0]
    damage = move.success.damage if move.success else NO_DICE
    record = cast("Shape", context.runner.schema.weapon).record
    return cast("Weapon", record(move.name, move.bonus, damage, natural=True))


def moves_over_others(context: ActionContext, move: SpecialMove) -> bool:
    """Say whether a move engulfs anyone in the actor's path who fails a save."""
    taken = move.success.hold if move.success and move.each and move.roll == SAVE else ""
    is_engulfing = bool(taken) and context.actor.hold_type(taken).kind == ENGULFED
    return is_engulfing and move.target == ANY_TARGET


def _began_turn_in_its_hold(context: ActionContext, move: SpecialMove) -> bool:
    """Say whether the actor began the turn in a hold with the target that will do for a move."""
    position, me, foe = context.position, context.who, context.whom
    between = position.holds_between(me, foe) + position.holds_between(foe, me)
    fitting = [hold for hold in between if move.held_by in ("", hold.type_name())]
    return any([position.began_turn_in(hold, me) for hold in fitting])


def _is_caught(context: ActionContext) -> bool:
    """Say whether the target is held in place, restrained or helpless."""
    is_restrained = RESTRAINED in [mark.condition for mark in context.target.marks]
    is_held = context.position.held_as(context.whom, *_HELD_IN_PLACE + INSIDE)
    return bool(is_held or is_restrained or context.has_rule(context.whom, LETS_GO))


def _why_not(context: ActionContext, move: SpecialMove) -> str:
    """Return why the actor cannot use a move on its target now, or "" if they can."""
    position, me, foe = context.position, context.actor, context.target
    weapon = weapon_of(context, move) if move.roll in (ATTACK, TOUCH) else me.ready()[0]
    has_attacked = any(["attack" in kind for kind in position.spent])
    if move.name in me.recharging and not is_repeated(context, move):
        return f"{move.name} has not recharged"
    if move.size and not sizes.fits(context, foe, move.size):
        return f"{foe.name} is larger than {capital(move.size)}"
    if move.target == ANY_VICTIM and not _is_caught(context):
        return f"{foe.name} is neither held nor helpless"
    if weapon is None:
        return f"{me.name} has no {quoted(move.weapon)} ready"
    refusal = _why_no_attack(context, move, weapon) if move.roll in (ATTACK, TOUCH) else ""
    if refusal:
        return refusal
    if moves_over_others(context, move) and position.held_as(me.id, *_HELD_IN_PLACE):
        return f"{me.name} is held, and cannot move over anyone"
    if moves_over_others(context, move) and me.prone and game_of(context.runner).must_stand_to_move:
        return f"{me.name} must stand up first"
    if FREE_HAND in move.needs and (weapon.hands_used() > 1 or not limbs.has_a_free_hand(context)):
        return f"{me.name} has no free hand"
    if A_GRAB in move.needs and not holds.grapples_of_target(context):
        return holds.has_them_grappled.why_not(context)
    if EARLIER_ATTACK in move.needs and position.actor == me.id and not has_attacked:
        return f"{me.name} must attack first"
    if EARLIER_HOLD in move.needs and not _began_turn_in_its_hold(context, move):
        return f"{me.name} must begin a turn holding {foe.name}"
    if move.cost == REACTION and me.reactions:
        return f"{me.name} has used their reaction"
    refusal = game_of(context.runner).why_not_cast(context) if move.spell else ""
    refusal = refusal or spells.why_not_now(context, move)
    return refusal or (_why_no_hold(context, move) if move.success and move.success.hold else "")


def _why_no_attack(context: ActionContext, move: SpecialMove, weapon: Weapon) -> str:
    """Return why a hold or the game's rules keep a move from attacking with its weapon, or ""."""
    refusal = holds.why_barred(context, weapon.name) or holds.may_attack_them.why_not(context)
    is_its_own_attack = not move.weapon and move.bonus != 0
    if refusal or is_its_own_attack:
        return refusal
    return game_of(context.runner).why_not_with(context, move, weapon)


def _why_no_hold(context: ActionContext, move: SpecialMove) -> str:
    """Return why a move cannot take its hold, if that leaves it nothing to do or no limb to use."""
    result = cast("Result", move.success)
    held, is_only_a_hold = context.actor.hold_type(result.hold), result.damage == NO_DICE
    refusal = holds.may_attack_them.why_not(context)
    if refusal:
        return refusal
    needs_room = is_only_a_hold or not move.each or moves_over_others(context, move)
    if needs_room and not limbs.can_hold_another(context, held.name):
        return f"{context.actor.name} has no {held.name} free for another victim"
    is_useless = is_only_a_hold and move.roll not in (ATTACK, TOUCH)
    if is_useless and not holds.can_take(context, held):
        too_large = holds.why_too_large_for(context, held.name)
        return too_large or f"{context.target.name} cannot be held in that way"
    return ""


def requirement_of(move: SpecialMove) -> Requirement[ActionContext]:
    """Return all that a move requires, beyond a target and its cost."""
    words = f"{{target}} is no larger than {capital(move.size)}" if move.size else ""
    return Requirement(words, lambda context: _why_not(context, move))
