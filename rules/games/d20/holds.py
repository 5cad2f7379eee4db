"""Taking, keeping and losing holds, and swallowing, as all four games have them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from rules.engine.definitions.actions import Cost, Effect, Requirement, effect, requirement
from rules.engine.running.unknowns import decide
from rules.engine.state.position import NOBODY, End
from rules.engine.values.dice import dice_text
from rules.games.d20.records import (
    GRAPPLED,
    SWALLOWED,
    Bout,
    Declaration,
    Hold,
    Play,
    Position,
    Weapon,
)
from rules.games.d20.rolls import hurt, inner, tell
from rules.games.d20.tags import Tag
from rules.games.d20.turns import Economy, Spend

HANDS = 2


def grapplers(at: Position, who: int) -> list[int]:
    """Those with whom a fighter is locked, where holder and victim both count as grappling."""
    victims = [h.victim for h in at.holds_by(who) if not (h.by_limb or h.kind == SWALLOWED)]
    return [hold.holder for hold in at.holds_on(who)] + victims


def hold_between(bout: Bout) -> Hold | None:
    return bout.at.hold(bout.who, bout.whom) or bout.at.hold(bout.whom, bout.who)


def is_from_an_earlier_round(bout: Bout) -> bool:
    hold = bout.at.hold(bout.who, bout.whom)
    return hold is not None and hold.since < bout.at.round


def _others_held(bout: Bout) -> list[Hold]:
    return [h for h in bout.at.holds_by(bout.who) if h.victim != bout.whom and h.kind != SWALLOWED]


def can_hold_another(bout: Bout, weapon: Weapon | None = None) -> bool:
    """With a natural weapon, or else with a hand."""
    me, others = bout.actor, _others_held(bout)
    if me.sheet.holds:
        return len(others) < me.sheet.holds
    if weapon:
        return weapon.name not in [hold.weapon for hold in others]
    in_use = len([hold for hold in others if not hold.weapon])
    return in_use + (me.weapon.hands_used() if me.weapon else 0) < HANDS


@requirement("a weapon for two hands has both", "The {weapon} takes both hands")
def has_both_hands(bout: Bout) -> bool:
    is_small = bout.weapon().hands_used() < HANDS
    return is_small or all([hold.weapon for hold in bout.at.holds_by(bout.who)])


def at_most_larger(steps: int = 1) -> Requirement[Bout]:
    words = ("one size", "two sizes")[steps - 1]
    return requirement(
        f"{{target}} is at most {words} larger", f"{{target}} is more than {words} larger"
    )(lambda bout: bout.sizes_above(bout.target, bout.actor) <= steps)


def take(bout: Bout, kind: str = GRAPPLED, end: End | None = None, **own: Any) -> None:
    """A new hold on the target, or a change to the one that there is."""
    old = bout.at.hold(bout.who, bout.whom) or Hold(
        bout.who, bout.whom, "body", since=bout.at.round
    )
    new = replace(old, kind=kind, end=end, **own)
    bout.play.put_hold(new)
    tell(bout, bout.at.hold_words(new))


def until_next_turn_ends(bout: Bout) -> End:
    return bout.at.next_turn_of(bout.who, "end")


@requirement("{target} is standing", "{target} is prone already")
def target_is_standing(bout: Bout) -> bool:
    return not bout.target.prone


@effect("{target} falls prone")
def target_falls(bout: Bout) -> None:
    bout.play.change(bout.whom, prone=True)


@effect("{actor} falls prone", risk="may fall")
def actor_falls(bout: Bout) -> None:
    bout.play.change(bout.who, prone=True)


def push(bout: Bout, distance: str, keeps_own: bool = False) -> None:
    """It ends the target's holds, and those on them."""
    tell(bout, f"{bout.target.name} is {'moved' if keeps_own else 'pushed'} {distance}")
    for hold in bout.at.holds:
        pair = (hold.holder, hold.victim)
        if bout.whom in pair and hold.kind != SWALLOWED and not (keeps_own and bout.who in pair):
            bout.play.end_hold(hold.holder, hold.victim, "hold-ended")


def pushed(distance: str, keeps_own: bool = False) -> Effect[Bout]:
    words = f"{{target}} is {'moved' if keeps_own else 'pushed'} {distance}"
    return Effect(words, lambda bout: push(bout, distance, keeps_own))


# Holds that lapse


def _is_due(at: Position, hold: Hold) -> bool:
    return hold.end is not None and hold.end.time <= at.round and not hold.eased()


def has_one_due(bout: Bout) -> bool:
    return any([_is_due(bout.at, hold) for hold in bout.at.holds_by(bout.who)])


def caption(play: Play, hold: Hold) -> list[str]:
    at, holder = play.at, play.at.fighter(hold.holder)
    facts = [f"with the {hold.weapon}"] if hold.weapon and hold.kind != SWALLOWED else []
    if hold.kind == SWALLOWED and holder.sheet.swallow:
        facts.append(f"{dice_text(holder.sheet.swallow.damage)} damage a round")
    if hold.end:
        turn = "turn" if hold.end.time <= at.round else "next turn"
        when = f"{holder.name}’s {turn} {hold.end.moment}s"
        when = f"round {hold.end.time} ends" if at.is_on_paper() else when
        facts.append(f"until {when}" if hold.eased() else f"lapses as {when}, unless kept up")
    return facts


def lapse_warnings(economy: Economy) -> Callable[[Bout, Cost], list[str]]:
    """Of holds that a declaration would leave no way to keep up."""

    def warnings(bout: Bout, cost: Cost) -> list[str]:
        at = bout.at
        if not bout.who:
            holds = list(at.holds)
        elif at.actor != bout.who or not (cost.actions and economy.keeping):
            return []
        else:
            keeping = economy.keeping.of(bout)
            spent = at.spent + (cost.kind,) if isinstance(cost, Spend) else None
            if spent and economy.allows(at, bout.actor, spent, cast("Spend", keeping).kind):
                return []
            kept = bout.whom if bout.has_tag(Tag.KEEPS_HOLD) else NOBODY
            holds = [hold for hold in at.holds_by(bout.who) if hold.victim != kept]
        pairs = [(at.fighter(h.holder), at.fighter(h.victim)) for h in holds if _is_due(at, h)]
        return [f"{one.name}’s hold on {other.name} will lapse." for one, other in pairs]

    return warnings


# Swallowing whole


def _why_out_of_reach(bout: Bout) -> str:
    at = bout.at
    inside, theirs = at.held_as(bout.who, SWALLOWED), at.held_as(bout.whom, SWALLOWED)
    if inside and bout.whom not in (0, inside.holder):
        return f"{bout.actor.name} is inside {at.fighter(inside.holder).name}"
    if theirs and not bout.has_tag(Tag.RELEASE):
        return f"{bout.target.name} is inside {at.fighter(theirs.holder).name}"
    return ""


WITHIN_REACH: Requirement[Bout] = Requirement("", _why_out_of_reach)


@requirement("{actor} can swallow whole", "{actor} cannot swallow anyone", hides=True)
def _swallows(bout: Bout) -> object:
    return bout.actor.sheet.swallow


@requirement("{target} is small enough", "{target} is too large to swallow")
def _fits(bout: Bout) -> bool:
    swallow = bout.actor.sheet.swallow
    if swallow and swallow.size:
        return bout.target_fits(swallow.size)
    return bout.sizes_above(bout.actor, bout.target) > 0


CAN_SWALLOW = (_swallows, _fits)
SWALLOWING_NOTES = (
    "Unless the sheet says otherwise, the victim must be at least one size smaller.",
    "Each round, its damage comes as the swallower’s turn starts. The victim is free if "
    "the swallower goes down. [R]",
)


@effect("{actor} swallows {target}")
def swallows(bout: Bout) -> None:
    if not bout.target.out:
        for hold in bout.at.holds:
            if bout.whom in (hold.holder, hold.victim) and hold.holder != bout.who:
                bout.play.end_hold(hold.holder, hold.victim, "hold-ended")
        take(bout, SWALLOWED, cut=0)


def digest(play: Play, hold: Hold) -> None:
    swallow = play.at.fighter(hold.holder).sheet.swallow
    if swallow:
        hurt(Bout(play, Declaration(hold.holder, "", hold.victim)), swallow.damage)


def cut_from_inside(bout: Bout, amount: int, adds_up: bool) -> None:
    """After the actor has wounded the target."""
    hold, swallow = bout.at.hold(bout.whom, bout.who), bout.target.sheet.swallow
    if not (hold and hold.kind == SWALLOWED and swallow and swallow.cut != 0):
        return
    amount += hold.cut if adds_up else 0
    question = ("ask-success", ("event", f"{bout.actor.name} has dealt {amount} from inside"))
    needed = inner(bout.target, "swallow.cut", swallow.cut)
    if decide(bout.play, (needed,), lambda least: 0 < least <= amount, question):
        tell(bout, f"{bout.actor.name} cuts a way out")
        bout.play.end_hold(bout.whom, bout.who, "breaks-free")
    elif adds_up:
        bout.play.put_hold(replace(hold, cut=amount))
