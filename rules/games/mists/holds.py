"""Taking a hold, giving up the tactic in it, and breaking it."""

from __future__ import annotations

from dataclasses import replace

from rules.engine.definitions.actions import (
    FAILURE,
    SUCCESS,
    Action,
    Cost,
    Outcome,
    Requirement,
    effect,
)
from rules.engine.definitions.modifying import applying, modifiers_on
from rules.engine.running.checks import Check
from rules.engine.running.context import formula
from rules.engine.running.questions import Choice
from rules.engine.running.unknowns import exceeds, number, span, unasked
from rules.games.common import actions as common
from rules.games.common.turns.clock_records import SECOND, seconds
from rules.games.mists.conditions import SUBDUED
from rules.games.mists.records import MOST_ATTEMPTS, Bout, Declaration, Hold, Play
from rules.games.mists.rolls import MORE_DICE, Share, a_test, passes, score
from rules.games.mists.tags import Tag

A_BLOW = Cost(1, words="1 blow")
_TACKLES = ("tackle-and-pin", "bear-hug")
_GRIP = Share("combat", 4)


def _secured(play: Play, hold: Hold, since: int) -> Hold:
    """Return the hold, secure for the holder's Vigor in seconds or for the least that it can be."""
    least, most = span(play, (number(play.at.fighter(hold.holder), "vigor"),))
    secured_at = None if least == most else since
    return replace(hold, secure_until=since + least * SECOND, secured_at=secured_at)


def ask_if_secure(play: Play, who: int) -> None:
    """Find out whether the holds that a fighter might break are secure, if that is not known."""
    at = play.at
    for hold in at.holds:
        since, holder, victim = hold.secured_at, at.fighter(hold.holder), at.fighter(hold.victim)
        if since is None or who == holder.id:
            continue
        lasts = number(holder, "vigor", lambda vigor: vigor * SECOND)
        question = ("ask-secure", holder.name, victim.name)
        if hold.secure_until > at.now or exceeds(play, lasts, at.now - since, question):
            known = _secured(play, hold, since)
            play.put_hold(replace(known, secure_until=max(known.secure_until, at.now + 1)))
        else:
            play.put_hold(replace(hold, secured_at=None))


def take_hold(bout: Bout, part: str, tactic: str = "", may_enter: bool = False) -> None:
    """It replaces any hold on the same victim, keeping only the attempts and the subduing."""
    old, step = bout.at.hold(bout.who, bout.whom), 2 if tactic else 0
    attempts, subdues = (old.attempts, old.subdues) if old else (0, False)
    hold = Hold(bout.who, bout.whom, part, bout.arms, 0, attempts, subdues, tactic, step, may_enter)
    bout.play.take_hold(_secured(bout.play, hold, bout.at.now))


def abandon(play: Play, who: int) -> None:
    """Give up the tactic under way. A grapple's hold stays, and a tackle's ends."""
    hold = play.at.under_way(who)
    if hold:
        play.note("abandons", play.at.fighter(who).name, hold.tactic.replace("-", " "))
        if hold.tactic in _TACKLES:
            play.end_hold(who, hold.victim, "hold-ends-tactic")
        else:
            play.put_hold(replace(hold, tactic="", step=0))


@effect()
def abandons(bout: Bout) -> None:
    abandon(bout.play, bout.who)


@effect("the hold ends", risk="risks the hold")
def hold_ends(bout: Bout) -> None:
    bout.play.end_hold(bout.who, bout.whom, "hold-ends-tactic")


@effect("{target} is subdued")
def subdues(bout: Bout) -> None:
    bout.say("subdues")
    SUBDUED.put(bout.play, bout.whom, bout.who)


# Breaking it


def break_test(play: Play, hold: Hold, who: int, more_dice: int = 0) -> Check:
    holder, breaker = play.at.fighter(hold.holder), play.at.fighter(who)
    dice = _GRIP.of(play, holder) + hold.attempts + more_dice
    breaking = Bout(play, Declaration(who, "", hold.holder))
    factors = score(breaker, "combat") + modifiers_on(breaking, Tag.ESCAPE).factors
    return a_test(play, breaker, ("to-break", holder.name), dice, factors)


def next_break(play: Play, hold: Hold) -> str:
    """The victim's dice and chance, as far as they are known."""
    test = unasked(play, lambda looking: break_test(looking, hold, hold.victim))
    if test is None or test.count <= 0:
        return "unknown" if test is None else "needs no roll"
    chance = test.as_roll(play).chance()
    return f"{test.count}d{test.sides}" + (f" ({chance.percent()})" if chance else "")


def is_unbreakable(play: Play, hold: Hold) -> bool:
    """As far as is known."""
    fewest, _ = span(play, (_GRIP.amount(play.at.house, play.at.fighter(hold.holder)),))
    _, best = span(play, (number(play.at.fighter(hold.victim), "combat"),))
    is_modified = applying(Bout(play, Declaration(hold.victim, "", hold.holder)), Tag.ESCAPE)
    return fewest + hold.attempts > best and not is_modified


def _why_secure(bout: Bout) -> str:
    hold = common.hold_to_break(bout.at, bout.declared)
    left = hold.secure_until - bout.at.now
    # If a commitment is lost, the reason goes in the log, which must not tell the holder's Vigor.
    if left > 0 and (hold.secured_at is not None or bout.actor.commitment):
        return "The hold is still secure"
    # The GM is asked when the blow comes, so a break can be committed before that is known.
    if hold.secured_at is not None and bout.at.actor == bout.who:
        return "Only the GM knows whether the hold is still secure"
    return f"The hold is secure for {seconds(left)} s more" if left > 0 else ""


@formula(f"a test of Combat, at {_GRIP.words('the holder')} plus 1 for each earlier attempt")
def _struggle(bout: Bout) -> str:
    test = break_test(
        bout.play, common.hold_to_break(bout.at, bout.declared), bout.who, bout.given(MORE_DICE)
    )
    return told_test(bout, test)


def told_test(bout: Bout, test: Check) -> str:
    succeeds, _ = passes(bout.play, test)
    bout.play.note("success" if succeeds else "failure")
    return SUCCESS if succeeds else FAILURE


@effect("the hold is secure again, and the next try a die harder", risk="risks a harder next try")
def _tightens(bout: Bout) -> None:
    hold = common.hold_to_break(bout.at, bout.declared)
    tried = replace(hold, attempts=min(hold.attempts + 1, MOST_ATTEMPTS))
    bout.play.put_hold(_secured(bout.play, tried, bout.at.now))
    common.hold_stays.run(bout)


_BREAKING: Action[Bout] = common.breaking_free(
    "break-hold",
    "Break hold",
    _struggle,
    (Outcome(SUCCESS, common.victim_is_free, is_goal=True), Outcome(FAILURE, _tightens)),
    requires=(
        Requirement(
            "the hold’s secure time, which is the holder’s Vigor in seconds, is up", _why_secure
        ),
    ),
    cost=A_BLOW,
    gives_up=(abandons,),
    notes=(
        "It takes a blow, and levels do not count. An opening is a free attempt at once, which "
        "the victim may decline, and which counts as an attempt. [R]",
    ),
)


BREAK_HOLD = replace(_BREAKING, tags=(Tag.BLOW, Tag.ESCAPE))


@effect("{target} has an opening", risk="risks an opening")
def opening(bout: Bout) -> None:
    """The victim may try to break the hold at once, at no cost in blows."""
    play, hold, victim = bout.play, bout.hold(), bout.target.name
    odds = f"The test is {next_break(play, hold)}. " if play.keeps_log else ""
    choice = Choice(
        hold.victim,
        ("opening", victim, bout.actor.name),
        ("Let it go by", "Try to break free"),
        resisting=1,
        is_moot=is_unbreakable(play, hold),
        detail=odds + "It costs no blow, but a failure makes later attempts one die harder.",
    )
    if play.ask(choice):
        play.note("takes-opening", victim)
        breaks, _ = passes(play, break_test(play, hold, hold.victim))
        outcome = BREAK_HOLD.outcome(SUCCESS if breaks else FAILURE)
        outcome.bring_about(bout.between(hold.victim, hold.holder))
