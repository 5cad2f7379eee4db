"""Taking, keeping and losing holds, and swallowing, as all four games have them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from rules.engine import (
    NOBODY,
    Cost,
    Effect,
    End,
    Requirement,
    decide,
    dice_text,
    effect,
    requirement,
)
from rules.games.d20.records import (
    GRAPPLED,
    SWALLOWED,
    ActionContext,
    Declaration,
    Hold,
    Position,
    Runner,
    Weapon,
)
from rules.games.d20.rolls import hurt, number_or_unknown, tell
from rules.games.d20.tags import Tag
from rules.games.d20.turns import Economy, Spend

HANDS = 2


def grapplers(position: Position, who: int) -> list[int]:
    """Return the ids of those whom a fighter counts as grappling with.

    They are the fighter's holders, then any victims who are not swallowed or held by one limb.
    """
    victims = [h.victim for h in position.holds_by(who) if not (h.by_limb or h.kind == SWALLOWED)]
    return [hold.holder for hold in position.holds_on(who)] + victims


def hold_between(context: ActionContext) -> Hold | None:
    """Return the actor's hold on the target, or else the target's hold on the actor."""
    return context.position.hold(context.who, context.whom) or context.position.hold(
        context.whom, context.who
    )


def is_from_an_earlier_round(context: ActionContext) -> bool:
    """Say whether the actor has held the target since an earlier round."""
    hold = context.position.hold(context.who, context.whom)
    return hold is not None and hold.since < context.position.round


def _others_held(context: ActionContext) -> list[Hold]:
    """Return the actor's holds on anyone but the target, leaving out swallowed victims."""
    return [
        h
        for h in context.position.holds_by(context.who)
        if h.victim != context.whom and h.kind != SWALLOWED
    ]


def can_hold_another(context: ActionContext, weapon: Weapon | None = None) -> bool:
    """Say whether the actor has `weapon`, or else a hand, free to hold the target with.

    If the sheet gives a number of victims at once, only that number counts.
    """
    me, others = context.actor, _others_held(context)
    if me.sheet.holds:
        return len(others) < me.sheet.holds
    if weapon:
        return weapon.name not in [hold.weapon for hold in others]
    in_use = len([hold for hold in others if not hold.weapon])
    return in_use + (me.weapon.hands_used() if me.weapon else 0) < HANDS


@requirement("a weapon for two hands has both", "The {weapon} takes both hands")
def has_both_hands(context: ActionContext) -> bool:
    is_small = context.weapon().hands_used() < HANDS
    return is_small or all([hold.weapon for hold in context.position.holds_by(context.who)])


def at_most_larger(steps: int = 1) -> Requirement[ActionContext]:
    """Return the requirement that the target is at most `steps` sizes larger than the actor."""
    words = ("one size", "two sizes")[steps - 1]
    return requirement(
        f"{{target}} is at most {words} larger", f"{{target}} is more than {words} larger"
    )(lambda context: context.sizes_above(context.target, context.actor) <= steps)


def take(context: ActionContext, kind: str = GRAPPLED, end: End | None = None, **own: Any) -> None:
    """Give the actor a hold on the target, or change the one that they have, and log it.

    `own` gives values for any other fields of the hold.
    """
    old = context.position.hold(context.who, context.whom) or Hold(
        context.who, context.whom, "body", since=context.position.round
    )
    new = replace(old, kind=kind, end=end, **own)
    context.runner.put_hold(new)
    tell(context, context.position.hold_words(new))


def until_next_turn_ends(context: ActionContext) -> End:
    """Return the end of the actor's next turn, as the time at which something ends."""
    return context.position.next_turn_of(context.who, "end")


def extend(context: ActionContext) -> None:
    """Make any hold that the actor has on the target last through the actor's next turn."""
    hold = context.position.hold(context.who, context.whom)
    if hold:
        context.runner.put_hold(replace(hold, end=until_next_turn_ends(context)))


@requirement("{target} is standing", "{target} is prone already")
def target_is_standing(context: ActionContext) -> bool:
    return not context.target.prone


@effect("{target} falls prone")
def target_falls(context: ActionContext) -> None:
    context.runner.change(context.whom, prone=True)


@effect("{actor} falls prone", risk="may fall")
def actor_falls(context: ActionContext) -> None:
    context.runner.change(context.who, prone=True)


def push(context: ActionContext, distance: str, keeps_own: bool = False) -> None:
    """Log that the target is moved, and end the holds by them and on them, except for swallowing.

    With `keeps_own`, a hold between the actor and the target also stays.
    """
    tell(context, f"{context.target.name} is {'moved' if keeps_own else 'pushed'} {distance}")
    for hold in context.position.holds:
        pair = (hold.holder, hold.victim)
        if (
            context.whom in pair
            and hold.kind != SWALLOWED
            and not (keeps_own and context.who in pair)
        ):
            context.runner.end_hold(hold.holder, hold.victim, "hold-ended")


def pushed(distance: str, keeps_own: bool = False) -> Effect[ActionContext]:
    """Return an effect that moves the target and ends their holds, as `push` does."""
    words = f"{{target}} is {'moved' if keeps_own else 'pushed'} {distance}"
    return Effect(words, lambda context: push(context, distance, keeps_own))


# Holds that lapse


def _is_about_to_lapse(position: Position, hold: Hold) -> bool:
    """Say whether a hold will lapse this round, unless its holder keeps it up."""
    return hold.end is not None and hold.end.time <= position.round and not hold.eased()


def has_one_due(context: ActionContext) -> bool:
    """Say whether the actor has a hold that will lapse this round, unless they keep it up."""
    return any(
        [
            _is_about_to_lapse(context.position, hold)
            for hold in context.position.holds_by(context.who)
        ]
    )


def caption(runner: Runner, hold: Hold) -> list[str]:
    """Return the facts to show beside a hold: its weapon, its damage a round and when it ends."""
    position, holder = runner.position, runner.position.fighter(hold.holder)
    facts = [f"with the {hold.weapon}"] if hold.weapon and hold.kind != SWALLOWED else []
    if hold.kind == SWALLOWED and holder.sheet.swallow:
        facts.append(f"{dice_text(holder.sheet.swallow.damage)} damage a round")
    if hold.end:
        turn = "turn" if hold.end.time <= position.round else "next turn"
        when = f"{holder.name}’s {turn} {hold.end.moment}s"
        when = f"round {hold.end.time} ends" if position.is_on_paper() else when
        facts.append(f"until {when}" if hold.eased() else f"lapses as {when}, unless kept up")
    return facts


def lapse_warnings(economy: Economy) -> Callable[[ActionContext, Cost], list[str]]:
    """Return a function that warns of the holds that a move would leave no way to keep up."""

    def warnings(context: ActionContext, cost: Cost) -> list[str]:
        position = context.position
        if not context.who:
            holds = list(position.holds)
        elif position.actor != context.who or not (cost.actions and economy.keeping):
            return []
        else:
            keeping = economy.keeping.of(context)
            spent = position.spent + (cost.kind,) if isinstance(cost, Spend) else None
            if spent and economy.allows(
                position, context.actor, spent, cast("Spend", keeping).kind
            ):
                return []
            kept = context.whom if context.has_tag(Tag.KEEPS_HOLD) else NOBODY
            holds = [hold for hold in position.holds_by(context.who) if hold.victim != kept]
        pairs = [
            (position.fighter(h.holder), position.fighter(h.victim))
            for h in holds
            if _is_about_to_lapse(position, h)
        ]
        return [f"{one.name}’s hold on {other.name} will lapse." for one, other in pairs]

    return warnings


# Swallowing whole


def _why_out_of_reach(context: ActionContext) -> str:
    """Return why swallowing keeps the actor from reaching the target, or "" if it does not."""
    position = context.position
    inside, theirs = (
        position.held_as(context.who, SWALLOWED),
        position.held_as(context.whom, SWALLOWED),
    )
    if inside and context.whom not in (0, inside.holder):
        return f"{context.actor.name} is inside {position.fighter(inside.holder).name}"
    if theirs and not context.has_tag(Tag.RELEASE):
        return f"{context.target.name} is inside {position.fighter(theirs.holder).name}"
    return ""


WITHIN_REACH: Requirement[ActionContext] = Requirement("", _why_out_of_reach)


@requirement("{actor} can swallow whole", "{actor} cannot swallow anyone", hides=True)
def _can_swallow(context: ActionContext) -> object:
    return context.actor.sheet.swallow


@requirement("{target} is small enough", "{target} is too large to swallow")
def _is_small_enough(context: ActionContext) -> bool:
    swallow = context.actor.sheet.swallow
    if swallow and swallow.size:
        return context.target_fits(swallow.size)
    return context.sizes_above(context.actor, context.target) > 0


CAN_SWALLOW = (_can_swallow, _is_small_enough)
SWALLOWING_NOTES = (
    "Unless the sheet says otherwise, the victim must be at least one size smaller.",
    "Each round, its damage comes as the swallower’s turn starts. The victim is free if "
    "the swallower goes down. [R]",
)


@effect("{actor} swallows {target}")
def swallows(context: ActionContext) -> None:
    if not context.target.out:
        for hold in context.position.holds:
            if context.whom in (hold.holder, hold.victim) and hold.holder != context.who:
                context.runner.end_hold(hold.holder, hold.victim, "hold-ended")
        take(context, SWALLOWED, cut=0)


def digest(runner: Runner, hold: Hold) -> None:
    """Deal a round's damage to the victim of a hold who has been swallowed."""
    swallow = runner.position.fighter(hold.holder).sheet.swallow
    if swallow:
        hurt(ActionContext(runner, Declaration(hold.holder, "", hold.victim)), swallow.damage)


def cut_from_inside(context: ActionContext, amount: int, adds_up: bool) -> None:
    """Free a swallowed actor if the damage that they have just dealt is enough to cut a way out.

    With `adds_up`, the damage is added to what they have already dealt from inside.
    """
    hold, swallow = context.position.hold(context.whom, context.who), context.target.sheet.swallow
    if not (hold and hold.kind == SWALLOWED and swallow and swallow.cut != 0):
        return
    amount += hold.cut if adds_up else 0
    question = ("ask-success", ("event", f"{context.actor.name} has dealt {amount} from inside"))
    needed = number_or_unknown(context.target, "swallow.cut", swallow.cut)
    if decide(context.runner, (needed,), lambda least: 0 < least <= amount, question):
        tell(context, f"{context.actor.name} cuts a way out")
        context.runner.end_hold(context.whom, context.who, "breaks-free")
    elif adds_up:
        context.runner.put_hold(replace(hold, cut=amount))
