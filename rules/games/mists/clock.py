"""The clock of blows, which says whose blow is next and passes over those spent or lost."""

from dataclasses import replace
from typing import cast

from rules import engine
from rules.engine import (
    NOBODY,
    Amount,
    Cost,
    Deadline,
    End,
    Phrase,
    Plans,
    Slot,
    Tag,
    Turns,
    decide,
    exceeds,
    lift_ended,
    number,
    span,
    without_asking,
)
from rules.errors import NotAllowed
from rules.games.mists import tables
from rules.games.mists.holds import abandon, ask_if_secure
from rules.games.mists.records import ActionContext, Declaration, Fighter, Position, Runner
from rules.games.mists.ticks import LAST_TICK, TURN, TURN_SECONDS, seconds
from rules.games.mists.wounds import squeeze

_MOST_SLOTS = 8
_FAR_FUTURE = 1000 * TURN


def interval(runner: Runner, fighter: Fighter) -> int:
    """Return the ticks between a fighter's blows, asking the GM if that is not known."""
    question = ("ask-blows", fighter.name)
    blows = decide(runner, (number(fighter, "blows"),), lambda n: str(n or "½"), question)
    return 2 * TURN if blows == "½" else TURN // int(blows)


def _known_interval(runner: Runner, fighter: Fighter) -> int | None:
    """Return the ticks between a fighter's blows, or None if the GM would have to be asked."""
    return without_asking(runner, lambda looking: interval(looking, fighter))


def _blow_from(time: int, interval: int) -> int:
    """Return the time of the first blow at or after `time`, for blows `interval` ticks apart."""
    return (time + interval - 1) // interval * interval


def _initiative(position: Position, who: int) -> Amount:
    """Return what orders blows at the same instant, highest first."""
    if position.house.by_list:
        return 0
    length = int(tables.weapon_value(position.house, position.fighter(who).weapon, "length"))
    return number(position.fighter(who), "dexterity", lambda dexterity: dexterity + length)


def _may_swap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Say whether two ranges of initiative leave it unknown which is the higher."""
    return (one[0] < one[1] or other[0] < other[1]) and one[0] <= other[1] and other[0] <= one[1]


class _Plans(Plans[Position]):
    """The ways in which a later blow can be taken up: spent, committed, or needed by a tactic."""

    def is_spent(self, position: Position, who: int) -> bool:
        """Say whether a fighter has already used up their next blow."""
        return position.fighter(who).spent

    def commitment(self, position: Position, who: int) -> Declaration | None:
        """Return the declaration that a fighter has committed their next blow to, if any."""
        return position.fighter(who).commitment

    def committing(self, declared: engine.Declaration) -> Declaration | None:
        """Return the declaration that commits a fighter's next blow to `declared`."""
        return Declaration(declared.who, "commit", to=cast("Declaration", declared.as_planned()))

    def taking_over(self, position: Position, who: int) -> Declaration | None:
        """Return the declaration that skips to a fighter's blow, if blows are kept on paper."""
        return (
            Declaration(who, "skip-to")
            if position.house.on_paper and who != position.actor
            else None
        )

    def follow_up(self, position: Position, who: int) -> Declaration | None:
        """Return the declaration that continues a fighter's tactic, if one is under way."""
        hold = position.under_way(who)
        return Declaration(who, "continue", hold.victim) if hold else None


class Clock(Turns[Position]):
    """The order of play in which each fighter's blows are evenly spaced through a turn."""

    word = "blow"
    round_word = "turn"
    plans = _Plans()

    # The clock

    def tick(self, runner: Runner, skipping_to: int = NOBODY) -> bool:
        """Take one automatic step: move the time on, run a squeeze, or start or skip a blow.

        Return False if somebody must decide. With `skipping_to`, everyone else's blows go by.
        """
        position = runner.position
        if position.actor:
            return self._pass_over_blow(runner, position.fighter(position.actor), skipping_to)
        fighters = position.standing()
        squeezes = [(h.next_squeeze, h) for h in position.holds if h.next_squeeze is not None]
        if not fighters:
            return False
        soonest = min([fighter.next_blow for fighter in fighters] + [time for time, _ in squeezes])
        due = [hold for time, hold in squeezes if time <= position.now]
        if soonest > LAST_TICK:
            raise NotAllowed("This fight has run out of time")
        if soonest > position.now:
            runner.set(now=soonest)
            lift_ended(runner, lambda end: end.time < soonest)
        elif due:
            hold = next(hold for f in fighters for hold in due if hold.holder == f.id)
            squeeze(ActionContext(runner, Declaration(hold.holder, "", hold.victim)))
        else:
            self.step_in(
                runner,
                self._first_to_act(runner, [f for f in fighters if f.next_blow <= position.now]),
            )
        return True

    def _first_to_act(self, runner: Runner, ready: list[Fighter]) -> int:
        """Return the id of the ready fighter with the best initiative. Ties go by the list."""
        first = ready[0]
        for other in ready[1:]:
            theirs, best = [_initiative(runner.position, f.id) for f in (other, first)]
            if exceeds(runner, theirs, best, ("ask-first", other.name, first.name)):
                first = other
        return first.id

    def _pass_over_blow(self, runner: Runner, fighter: Fighter, skipping_to: int) -> bool:
        """Let the actor's blow go by if it is spent, skipped or lost, and say whether it did."""
        who = fighter.id
        if fighter.spent:
            runner.note("blow-spent", fighter.name, seconds(runner.position.now % TURN))
        if fighter.spent or skipping_to not in (NOBODY, who):
            self.wait(runner)
            return True
        if runner.position.leader() not in (NOBODY, who):
            return False  # This blow is played on paper, so the app does not judge it.
        ask_if_secure(runner, who)
        plan = fighter.commitment or self.plans.follow_up(runner.position, who)
        if plan is None:
            return False
        if not runner.rules.has_tag(runner.position, plan, Tag.CONTINUE):
            abandon(runner, who)
        reason = runner.rules.obstacle(runner.position, plan)
        if reason:
            runner.note("blow-lost", fighter.name, seconds(runner.position.now % TURN), reason)
            abandon(runner, who)
            self.use_blow(runner, who)
        return bool(reason)

    def pay(self, runner: Runner, who: int, cost: Cost) -> None:
        """Use up a fighter's blow, whatever the cost."""
        self.take_the_lead(runner, who)
        self.use_blow(runner, who)

    def wait(self, runner: Runner) -> None:
        """Let the actor's blow go by unused, so that any commitment stands."""
        self.use_blow(runner, runner.position.actor, is_used=False)

    def use_blow(self, runner: Runner, who: int, is_used: bool = True) -> None:
        """Move a fighter on to their next blow.

        A blow that `is_used` also ends their commitment, and their chance to enter a tactic.
        """
        position = runner.position
        fighter = position.fighter(who)
        gap, plan = interval(runner, fighter), None if is_used else fighter.commitment
        # A blow that the GM brought forward counts as the fighter's next one, but a fighter never
        # owes more than one.
        this_blow = min(fighter.next_blow, _blow_from(position.now + 1, gap))
        runner.change(who, next_blow=_blow_from(this_blow + 1, gap), spent=False, commitment=plan)
        if position.actor == who:
            runner.set(actor=NOBODY)
        if fighter.kick_wait:
            runner.change(who, kick_wait=fighter.kick_wait - 1)
        for hold in position.holds_by(who) if is_used else ():
            if hold.may_enter:
                runner.put_hold(replace(hold, may_enter=False))

    def take_the_lead(self, runner: Runner, who: int) -> None:
        """Make this the fighter whose blows the app plays, if the others are kept on paper."""
        lead = who if runner.position.house.on_paper else NOBODY
        if runner.position.lead != lead:
            runner.set(lead=lead)

    def can_step_in(self, position: Position, who: int) -> bool:
        """Say whether a fighter's blow is due now, and is not spent, committed or in a tactic."""
        fighter = position.fighter(who)
        is_spoken_for = fighter.spent or fighter.commitment or self.plans.follow_up(position, who)
        return fighter.next_blow <= position.now and not is_spoken_for

    def step_in(self, runner: Runner, who: int) -> None:
        """Start a fighter's blow, and lift the conditions that end as it starts."""
        runner.set(actor=who)
        lift_ended(runner, lambda end: end == End("start", who, runner.position.now))

    def skip_first_turn(self, runner: Runner, who: int) -> None:
        """Make a surprised fighter lose their next blow."""
        runner.change(who, spent=True)

    def after_rounds(self, runner: Runner, rounds: int, who: int, moment: str) -> End:
        """Return the "start" or "end" of a fighter's first blow once `rounds` turns have passed."""
        gap = _known_interval(runner, runner.position.fighter(who))
        return End(moment, who, _blow_from(runner.position.now + rounds * TURN, gap or 1))

    # GM edits

    def give(self, runner: Runner, who: int) -> None:
        """Bring a fighter's next blow forward to now, unspent and free of any commitment."""
        runner.change(who, spent=False, commitment=None)
        runner.set(actor=who)
        self.take_the_lead(runner, who)

    def after_change(self, runner: Runner) -> None:
        """Put the clock right after a GM edit.

        Each next blow is moved to one of that fighter's own times, and out of the past. A
        commitment is dropped if it names a fighter who is gone.
        """
        now = runner.position.now
        for fighter in runner.position.standing():
            gap, plan = _known_interval(runner, fighter), fighter.commitment
            next_blow = max(now, fighter.next_blow)
            if gap:
                next_blow = min(_blow_from(now + 1, gap) + gap, _blow_from(next_blow, gap))
            if plan and any(
                [n and not runner.position.find(n) for n in (plan.target, plan.victim)]
            ):
                plan = None
            if (next_blow, plan) != (fighter.next_blow, fighter.commitment):
                runner.change(fighter.id, next_blow=next_blow, commitment=plan)

    # Looking ahead

    def when(self, time: int) -> Phrase:
        """Return the phrase that gives a time as a turn and a number of seconds."""
        return ("time", time // TURN + 1, seconds(time % TURN))

    def progress(self, runner: Runner) -> str:
        """Return the length of a turn, to follow the seconds in a heading."""
        return f" of {TURN_SECONDS}"

    def coming(self, runner: Runner) -> list[Slot]:
        """List the coming blows in order, starting with the current one.

        A fighter whose number of blows is unknown is listed only for their next blow.
        """
        position, queue = runner.position, []
        if position.house.on_paper:
            return [
                Slot(f.id, "", "now" if f.id == position.actor else "") for f in position.standing()
            ]
        for place, fighter in enumerate(position.standing()):
            rank = -sum(span(runner, (_initiative(position, fighter.id),)))
            queue.append((fighter.id != position.actor, fighter.next_blow, rank, place, fighter))
        slots: list[Slot] = []
        ranks = {row[4].id: span(runner, (_initiative(position, row[4].id),)) for row in queue}
        earlier: dict[int, list[tuple[int, int]]] = {}  # These are the ranks listed, by time.
        while queue and len(slots) < _MOST_SLOTS:
            is_later, time, rank, place, fighter = queue.pop(queue.index(min(queue)))
            state = (
                "spent" if fighter.spent and time == fighter.next_blow else "" if slots else "now"
            )
            # Where an unknown number orders the blows of one instant, no order is claimed.
            rivals = [ranks[row[4].id] for row in queue if row[1] == time] + earlier.get(time, [])
            is_tied = is_later and any([_may_swap(ranks[fighter.id], rival) for rival in rivals])
            earlier[time] = earlier.get(time, []) + [ranks[fighter.id]] * is_later
            when = f"{seconds((time if is_later else position.now) % TURN)}s{', tied' * is_tied}"
            slots.append(Slot(fighter.id, when, state))
            gap = _known_interval(runner, fighter)
            queue += [(True, time + gap, rank, place, fighter)] if gap else []
        return slots

    def deadlines(self, runner: Runner, who: int, count: int) -> list[Deadline]:
        """Return the times of a fighter's next `count` blows."""
        position, fighter = runner.position, runner.position.fighter(who)
        times = [fighter.next_blow + n * interval(runner, fighter) for n in range(count)]
        if position.actor == who:
            times[0] = position.now
        waits = [(seconds(time - position.now), time) for time in times]
        return [Deadline(f"Blow {n}, in {s} s", f"{s}s", t) for n, (s, t) in enumerate(waits, 1)]

    def for_lookahead(self, position: Position, ids: tuple[int, ...]) -> Position:
        """Return a position for looking ahead, where only `ids` act and nobody is committed."""
        later = position.now + _FAR_FUTURE
        fighters = [
            replace(f, commitment=None, next_blow=f.next_blow if f.id in ids else later)
            for f in position.fighters
        ]
        return replace(
            position,
            fighters=tuple(fighters),
            actor=position.actor if position.actor in ids else NOBODY,
        )

    def stage(self, position: Position, who: int, foe: int) -> object:
        """Return whether the foe's next blow is spent, and whether `who` has a tactic under way."""
        return position.fighter(foe or who).spent, position.under_way(who) is not None

    def tracked(self, position: Position) -> Position:
        """Return the position with every blow played in the app, and none on paper."""
        return replace(position, house=replace(position.house, on_paper=False), lead=NOBODY)
