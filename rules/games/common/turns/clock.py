"""Turns by the clock of blows: whose comes next, and those that are spent, lost or skipped."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias, TypeVar, cast

from rules.engine.definitions.actions import Cost
from rules.engine.definitions.conditions import lift_ended
from rules.engine.definitions.turns import Deadline, Slot, Turns
from rules.engine.errors import NotAllowed
from rules.engine.running.questions import Phrase
from rules.engine.running.runner import Play
from rules.engine.running.unknowns import Amount, decide, exceeds, number, span, unasked
from rules.engine.state import moves
from rules.engine.state.modifiers import Tag
from rules.engine.state.position import NOBODY, End, Hold
from rules.games.common.turns.clock_records import (
    LAST_TICK,
    TURN,
    TURN_SECONDS,
    Declaration,
    Fighter,
    Position,
    seconds,
)

AnyPosition: TypeAlias = Position[Fighter, Hold]
P = TypeVar("P", bound=AnyPosition)

_SLOTS = 8
_OUT_OF_SIGHT = 1000 * TURN


def interval(play: Play[AnyPosition], fighter: Fighter) -> int:
    """Between a fighter's blows."""
    question = ("ask-blows", fighter.name)
    blows = decide(play, (number(fighter, "blows"),), lambda n: str(n or "½"), question)
    return 2 * TURN if blows == "½" else TURN // int(blows)


def _known_interval(play: Play[AnyPosition], fighter: Fighter) -> int | None:
    return unasked(play, lambda looking: interval(looking, fighter))


def _blow_from(time: int, interval: int) -> int:
    """The first at or after a time."""
    return (time + interval - 1) // interval * interval


class Clock(Turns[P]):
    word = "blow"
    round_word = "turn"
    declaration: type[Declaration]  # The rule set's own record.

    # What a rule set says

    def initiative(self, at: P, who: int) -> Amount:
        """Highest first, among blows at the same instant."""
        raise NotImplementedError

    def timers(self, at: P) -> list[tuple[int, int, int]]:
        """When each hold next does something by itself, with its holder and victim."""
        return []

    def go_off(self, play: Play[P], holder: int, victim: int) -> None:
        raise NotImplementedError

    def abandon(self, play: Play[P], who: int) -> None:
        """Give up the action of several blows that a fighter has under way."""

    def before_blow(self, play: Play[P], who: int) -> None:
        """Ask the GM whatever must be known for a fighter to choose what to do with a blow."""

    def after_blow(self, play: Play[P], who: int, is_used: bool) -> None:
        """One that is not used was spent or skipped, and gives nothing up."""

    # The clock

    def tick(self, play: Play[P], skipping_to: int = NOBODY) -> bool:
        at = play.at
        if at.actor:
            return self._goes_by(play, at.fighter(at.actor), skipping_to)
        fighters, timers = at.standing(), self.timers(at)
        if not fighters:
            return False
        soonest = min([fighter.next_blow for fighter in fighters] + [timer[0] for timer in timers])
        due = [timer for timer in timers if timer[0] <= at.now]
        if soonest > LAST_TICK:
            raise NotAllowed("This fight has run out of time")
        if soonest > at.now:
            play.set(now=soonest)
            lift_ended(play, lambda end: end.time < soonest)
        elif due:
            self.go_off(play, *next(t[1:] for f in fighters for t in due if t[1] == f.id))
        else:
            self.step_in(play, self._first(play, [f for f in fighters if f.next_blow <= at.now]))
        return True

    def _first(self, play: Play[P], ready: list[Fighter]) -> int:
        first = ready[0]
        for other in ready[1:]:
            theirs, best = self.initiative(play.at, other.id), self.initiative(play.at, first.id)
            if exceeds(play, theirs, best, ("ask-first", other.name, first.name)):
                first = other
        return first.id

    def _goes_by(self, play: Play[P], fighter: Fighter, skipping_to: int) -> bool:
        """Let the actor's blow go by if there is nothing to decide about it."""
        who = fighter.id
        if fighter.spent:
            play.note("blow-spent", fighter.name, seconds(play.at.now % TURN))
        if fighter.spent or skipping_to not in (NOBODY, who):
            self.wait(play)
            return True
        if play.at.leader() not in (NOBODY, who):
            return False  # a blow that is played on paper is not ours to judge
        self.before_blow(play, who)
        plan = fighter.commitment or self.follow_up(play.at, who)
        if plan is None:
            return False
        if not play.rules.has_tag(play.at, plan, Tag.CONTINUE):
            self.abandon(play, who)
        reason = play.rules.obstacle(play.at, plan)
        if reason:
            play.note("blow-lost", fighter.name, seconds(play.at.now % TURN), reason)
            self.abandon(play, who)
            self.use_blow(play, who)
        return bool(reason)

    def pay(self, play: Play[P], who: int, cost: Cost) -> None:
        self.take_the_lead(play, who)
        self.use_blow(play, who)

    def wait(self, play: Play[P]) -> None:
        self.use_blow(play, play.at.actor, is_used=False)

    def use_blow(self, play: Play[P], who: int, is_used: bool = True) -> None:
        at = play.at
        fighter = at.fighter(who)
        gap, plan = interval(play, fighter), None if is_used else fighter.commitment
        # A blow that the GM brought forward is their next, but they never owe more than one.
        this_blow = min(fighter.next_blow, _blow_from(at.now + 1, gap))
        play.change(who, next_blow=_blow_from(this_blow + 1, gap), spent=False, commitment=plan)
        if at.actor == who:
            play.set(actor=NOBODY)
        self.after_blow(play, who, is_used)

    def take_the_lead(self, play: Play[P], who: int) -> None:
        lead = who if play.at.house.on_paper else NOBODY
        if play.at.lead != lead:
            play.set(lead=lead)

    def can_step_in(self, at: P, who: int) -> bool:
        fighter = at.fighter(who)
        is_spoken_for = fighter.spent or fighter.commitment or self.follow_up(at, who)
        return fighter.next_blow <= at.now and not is_spoken_for

    def step_in(self, play: Play[P], who: int) -> None:
        play.set(actor=who)
        lift_ended(play, lambda end: end == End("start", who, play.at.now))

    def surprise(self, play: Play[P], who: int) -> None:
        play.change(who, spent=True)

    def after_rounds(self, play: Play[P], rounds: int, who: int, moment: str) -> End:
        """A round is a turn of the clock."""
        time, gap = play.at.now + rounds * TURN, _known_interval(play, play.at.fighter(who))
        return End(moment, who, _blow_from(time, gap or 1))

    # The GM's word

    def give(self, play: Play[P], who: int) -> None:
        play.change(who, spent=False, commitment=None)
        play.set(actor=who)
        self.take_the_lead(play, who)

    def after_ruling(self, play: Play[P]) -> None:
        """Each next blow is to be one of that fighter's own, and not in the past."""
        now = play.at.now
        for fighter in play.at.standing():
            gap, plan = _known_interval(play, fighter), fighter.commitment
            next_blow = max(now, fighter.next_blow)
            if gap:
                next_blow = min(_blow_from(now + 1, gap) + gap, _blow_from(next_blow, gap))
            if plan and any([n and not play.at.find(n) for n in (plan.target, plan.victim)]):
                plan = None
            if (next_blow, plan) != (fighter.next_blow, fighter.commitment):
                play.change(fighter.id, next_blow=next_blow, commitment=plan)

    # Looking ahead

    def when(self, time: int) -> Phrase:
        return ("time", time // TURN + 1, seconds(time % TURN))

    def progress(self, play: Play[P]) -> str:
        return f" of {TURN_SECONDS}"

    def coming(self, play: Play[P]) -> list[Slot]:
        """The pending blow first. Of one whose blows a turn are unknown there is only the next."""
        at, queue = play.at, []
        if at.house.on_paper:
            return [Slot(f.id, "", "now" if f.id == at.actor else "") for f in at.standing()]
        for place, fighter in enumerate(at.standing()):
            rank = -sum(span(play, (self.initiative(at, fighter.id),)))
            queue.append((fighter.id != at.actor, fighter.next_blow, rank, place, fighter))
        slots: list[Slot] = []
        while queue and len(slots) < _SLOTS:
            is_later, time, rank, place, fighter = queue.pop(queue.index(min(queue)))
            state = (
                "spent" if fighter.spent and time == fighter.next_blow else "" if slots else "now"
            )
            slots.append(
                Slot(fighter.id, f"{seconds((time if is_later else at.now) % TURN)}s", state)
            )
            gap = _known_interval(play, fighter)
            queue += [(True, time + gap, rank, place, fighter)] if gap else []
        return slots

    def deadlines(self, play: Play[P], who: int, count: int) -> list[Deadline]:
        at, fighter = play.at, play.at.fighter(who)
        times = [fighter.next_blow + n * interval(play, fighter) for n in range(count)]
        if at.actor == who:
            times[0] = at.now
        waits = [(seconds(time - at.now), time) for time in times]
        return [Deadline(f"Blow {n}, in {s} s", f"{s}s", t) for n, (s, t) in enumerate(waits, 1)]

    def left_to(self, at: P, ids: tuple[int, ...]) -> P:
        later = at.now + _OUT_OF_SIGHT
        fighters = [
            replace(f, commitment=None, next_blow=f.next_blow if f.id in ids else later)
            for f in at.fighters
        ]
        return replace(at, fighters=tuple(fighters), actor=at.actor if at.actor in ids else NOBODY)

    def stage(self, at: P, who: int, foe: int) -> object:
        return self.is_spent(at, foe or who), self.follow_up(at, who) is not None

    def tracked(self, at: P) -> P:
        return replace(at, house=replace(at.house, on_paper=False), lead=NOBODY)

    def is_spent(self, at: P, who: int) -> bool:
        return at.fighter(who).spent

    # Declaring ahead of time

    def commitment(self, at: P, who: int) -> Declaration | None:
        return at.fighter(who).commitment

    def committing(self, declared: moves.Declaration) -> Declaration | None:
        plan = cast("Declaration", declared.as_planned())
        return type(plan)(plan.who, "commit", to=plan)

    def taking_over(self, at: P, who: int) -> Declaration | None:
        return self.declaration(who, "skip-to") if at.house.on_paper and who != at.actor else None
