"""Grappling and shoving in fifth edition."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import (
    DONE,
    FAILURE,
    FLOORED,
    HELD,
    SUCCESS,
    Action,
    Cost,
    Effect,
    Formula,
    Outcome,
    Presentation,
    Requirement,
    distinct,
    effect,
    formula,
    requirement,
)
from rules.games.common.actions import victim_is_free
from rules.games.d20 import actions, holds, limbs, sizes
from rules.games.d20.actions import GRAPPLES, MANOEUVRES
from rules.games.d20.kinds import GRAPPLED, INSIDE, LOOSE, PINNED, SIZES
from rules.games.d20.special.freeing import escapable, needs_no_roll, slips_free, type_to_break
from rules.games.d20.special.playing import AFTER_A_FAILED_ESCAPE, AFTER_A_GRAPPLE
from rules.games.d20.special.records import BY_SKILL, HAND, USUAL
from rules.games.d20.tags import Tag
from rules.games.d20.targets import ONE_HELD, STANDING_OR_FALLEN, FromOneHold
from rules.games.d20.turns import spending
from rules.games.fifth import checks
from rules.games.fifth.records import ActionContext, sheet_of
from rules.games.fifth.turns import AN_ATTACK, THE_ACTION, THE_MOVE

_A_DRAG = 15  # Clinch does not know a fighter's speed, so a drag counts as this many feet.
_OVERPOWERING = (
    "by the 2024 rules, the target must fail a Strength or Dexterity save against the fighter’s "
    "DC. By the 2014 rules, it is Athletics against the target’s Athletics or Acrobatics, and a "
    "tie changes nothing"
)


def trying(words: str, works: Callable[[ActionContext], bool]) -> Formula[ActionContext, str]:
    """Return a formula whose outcome is success or failure, as `works` says."""
    return Formula(words, lambda context: actions.verdict(works(context)))


def _not_immune(condition: str) -> Requirement[ActionContext]:
    """Return a requirement that the target is not immune to a condition."""
    return requirement("", f"{{target}} is immune to being {condition}")(
        lambda context: condition not in sheet_of(context.target).immune
    )


def _special_attack(
    name: str,
    label: str,
    presentation: Presentation,
    brings: tuple[Effect[Any], ...],
    *requires: Requirement[ActionContext],
    words: str = "it is rolled as for a grapple",
    **more: Any,
) -> Action[ActionContext]:
    """Return an action that is rolled like a grapple, and has the effects `brings` on a success."""
    resolve = trying(words, lambda context: checks.overpowers(context, name.partition("-")[0]))
    action = Action(
        name,
        label,
        actions.or_nothing(*brings),
        resolve,
        (holds.may_attack_them,) + requires + (sizes.at_most_larger(),),
        cost=AN_ATTACK,
        details=(checks.DEFENCE,),
        group=MANOEUVRES,
        presentation=presentation,
        tags=(Tag.MANOEUVRE,),
    )
    return replace(action, **more)


_HAS_A_HAND = requirement("{actor} has a free hand", "{actor} has no free hand")(
    limbs.can_hold_another
)


@requirement("", "{actor} holds {target} already")
def _is_not_holding_yet(context: ActionContext) -> bool:
    return not context.position.hold(context.who, context.whom, HAND)


@effect("{actor} grapples {target}")
def _takes_hold(context: ActionContext) -> None:
    holds.seize(context, context.actor.hold_type(HAND))


GRAPPLE = _special_attack(
    "grapple",
    "Grapple",
    actions.GRAPPLING,
    (_takes_hold, AFTER_A_GRAPPLE),
    _is_not_holding_yet,
    _HAS_A_HAND,
    _not_immune(GRAPPLED),
    Requirement("", holds.why_too_large_for),
    words=_OVERPOWERING,
    aim=HELD,
    targeting=STANDING_OR_FALLEN,
    tags=(Tag.MANOEUVRE, Tag.HOLD),
    group=GRAPPLES,
    notes=(
        "Any other bonus that you type for this move helps you, even if it is your foe who rolls. "
        "[R]",
        "A stat block does not say whether a creature has hands. So each is taken to have two, and "
        "the GM decides whether one such as a wolf may try this. [R]",
    ),
)
SHOVE_PRONE = _special_attack(
    "shove-prone",
    "Shove prone",
    Presentation(
        "foot-trip", "Down!", *actions.TRIPPING.also_called, "pin", says="I shove it prone"
    ),
    (holds.target_falls,),
    holds.target_is_standing,
    _not_immune("prone"),
    aim=FLOORED,
)
SHOVE_AWAY = _special_attack(
    "shove-away", "Shove away", actions.PUSHING, (holds.pushed(5),), targeting=STANDING_OR_FALLEN
)


@requirement(
    "{actor} has the 2014 Grappler feat", "Pinning takes the 2014 Grappler feat", hides=True
)
def _can_pin(context: ActionContext) -> bool:
    return context.is_2014() and context.actor.has("grappler")


@requirement("", "{target} is pinned already")
def _is_unpinned(context: ActionContext) -> bool:
    hold = context.position.hold(context.who, context.whom)
    return not (hold and hold.kind == PINNED)


PIN = _special_attack(
    "pin",
    "Pin",
    actions.PINNING,
    (Effect("both are restrained until the grapple ends", lambda c: holds.take(c, PINNED)),),
    requires=(_can_pin, holds.has_them_grappled, _is_unpinned),  # It has no limit on size.
    targeting=ONE_HELD,
    cost=THE_ACTION,
    group=GRAPPLES,
)


@requirement("{actor} is held in a way that a check can end", "No check gets one out from inside")
def _is_not_swallowed(context: ActionContext) -> bool:
    held = type_to_break(context)
    return (
        held.kind not in INSIDE or needs_no_roll(context) or (held.dc, held.strength_dc) != (0, 0)
    )


def _why_no_check(context: ActionContext) -> str:
    """Return why no check can end the hold, or "" if Athletics, Acrobatics or Strength can."""
    has_strength_dc = type_to_break(context).strength_dc != 0
    return "" if has_strength_dc else escapable(USUAL, BY_SKILL).why_not(context)


def _cost_of_escape(context: ActionContext) -> Cost:
    """Return the cost of an escape, which is a little movement with Freedom of Movement."""
    return spending("step", "5 feet of movement") if slips_free(context) else THE_ACTION


ESCAPE = actions.escaping(
    trying(
        "Athletics or Acrobatics against the holder’s escape DC, or one that a stat block prints. "
        "By the 2014 rules, a holder with no printed DC rolls Athletics instead, and keeps hold on "
        "a tie. Only an attack that grabs on a hit then has a fixed DC, of 10 + Athletics",
        checks.breaks_free,
    ),
    (Outcome(SUCCESS, victim_is_free, is_goal=True), Outcome(FAILURE, AFTER_A_FAILED_ESCAPE)),
    replace(THE_ACTION, varies=_cost_of_escape),
    FromOneHold(),
    requires=(_is_not_swallowed, Requirement("", _why_no_check)),
    notes=(
        "Some holds allow only Athletics, some only a Strength check, and some need no roll.",
        "If different limbs hold you, such as a claw and a tail, you must escape from each. Two "
        "limbs of one kind, such as two hands, count as one grapple. [R]",
    ),
)


def _largest_light(context: ActionContext, own: int) -> int:
    """Return the largest size that an actor of size `own` drags at full speed. Both are places."""
    me = context.actor
    if me.has("drags-freely"):
        return len(SIZES)
    if context.is_2014():
        return own - 2
    return max(SIZES.index("tiny"), own if me.has("grappler") else own - 2)


def _dragged(context: ActionContext) -> list[int]:
    """Return all whom the actor has in a grapple, and so takes along."""
    holding = context.position.holds_by(context.who)
    return distinct([hold.victim for hold in holding if hold.kind not in INSIDE + LOOSE])


@formula("half of the fighter’s remaining movement")
def _how_far(context: ActionContext) -> str:
    victims, me = map(context.position.fighter, _dragged(context)), context.actor
    theirs = [sizes.possible_sizes(context, victim) for victim in victims] or [(0, 0)]
    mine = sizes.possible_sizes(context, me)
    may_be_heavy = max([most for _, most in theirs]) > _largest_light(context, mine[0])
    is_heavy = max([least for least, _ in theirs]) > _largest_light(context, mine[1])
    shares = ("all", "half", "a quarter" if context.is_2014() else "a third")[me.prone :]
    words = f"{shares[may_be_heavy]} of {me.name}’s remaining movement"
    if is_heavy == may_be_heavy:
        return words
    light = "at least two sizes smaller"
    if not context.is_2014():
        light = "no larger" if me.has("grappler") else f"Tiny or {light}"
    return f"{words} (or {shares[0]} of it, for a victim who is {light})"


@effect("{target} is moved up to {far}", far=_how_far)
def _drags(context: ActionContext) -> None:
    victims, far = _dragged(context), f"up to {_how_far.work(context)}"
    for victim in victims:
        holds.push(context.between(context.who, victim), _A_DRAG, far, [context.who] + victims)


DRAG: Action[ActionContext] = Action(
    "drag",
    "Drag",
    (Outcome(DONE, _drags),),
    requires=(holds.has_them_grappled,),
    tags=(Tag.MOVE,),
    targeting=ONE_HELD,
    cost=THE_MOVE,
    group=GRAPPLES,
    notes=(
        "You move at full speed if the victim is two sizes smaller. By the 2024 rules, you also do "
        "if the victim is Tiny, or if you have the Grappler feat and the victim is no larger. A "
        "few monsters always do. Anyone else whom you grapple comes along, and you move at the "
        "slowest of those speeds. [R] If you are prone, you crawl, which is slower still.",
        "It uses up the movement that is left. If someone else also holds the victim, the drag "
        f"breaks their hold, unless they can reach farther than {_A_DRAG} feet. [R]",
    ),
    presentation=actions.DRAGGING,
)
