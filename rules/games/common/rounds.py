"""The order of turns in a game with rounds: three kinds of initiative, and actions to spend."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine import (
    DONE,
    FREE,
    NOBODY,
    ONE_ACTION,
    THE_TABLE,
    Action,
    Amount,
    AnyAction,
    Cost,
    Deadline,
    Effect,
    End,
    Outcome,
    Phrase,
    Roll,
    Slot,
    Tag,
    Turns,
    known_value,
    lift_ended,
    number,
    requirement,
    something_else,
    value,
)
from rules.errors import NotAllowed
from rules.games.common.round_records import (
    LAST_ROUND,
    AnyPosition,
    Fighter,
    RoundsContext,
    Runner,
)

_MOST_SLOTS = 12


def _next_round(runner: Runner) -> None:
    """Begin the next round, and lift the conditions that have run out."""
    if runner.position.round == LAST_ROUND:
        raise NotAllowed("This fight has run out of rounds")
    runner.set(round=runner.position.round + 1, has_opened=False, **runner.position.on_new_round())
    lift_ended(runner, lambda end: end.time < runner.position.round)
    if not runner.position.is_decided():
        runner.note("new-round", runner.position.round)


@requirement(
    "the order is kept on paper", "Rounds end by themselves, unless the order is kept on paper"
)
def _on_paper(context: RoundsContext) -> bool:
    return context.position.is_on_paper()


NEXT_ROUND: Action[RoundsContext] = Action(
    "next-round",
    "Next round",
    targeting=THE_TABLE,
    cost=FREE,
    requires=(_on_paper,),
    outcomes=(
        Outcome(DONE, Effect("a round begins", lambda context: _next_round(context.runner))),
    ),
    notes=("Whatever a hold does each round is dealt then, in the order of the list. [R]",),
    tags=(Tag.CLOCK,),
)


class Rounds(Turns[AnyPosition]):
    """The order of turns in a game where each fighter has one turn a round."""

    word = "turn"
    actions: tuple[AnyAction, ...] = (something_else(ONE_ACTION), NEXT_ROUND)
    phrases = (
        ("round", "Round {0}"),
        ("new-round", "Round {0} begins."),
        ("initiative", "For initiative"),
        ("side-first", "{0} won the initiative."),
    )

    def __init__(
        self,
        actions: int | str = 1,
        upkeep: Callable[[Any, Any], None] | None = None,
    ) -> None:
        """Set how many actions a turn has, and what holds do by themselves.

        `actions` is a count, or the name of the number on a sheet that gives it. `upkeep` is called
        with the runner and each hold that has an upkeep, as its holder's turn starts.
        """
        self._actions = actions
        self._upkeep = upkeep

    def tick(self, runner: Runner) -> bool:
        """Take one automatic step, such as starting a turn. Return False if there is none."""
        position = runner.position
        if not position.has_opened:
            self._open_round(runner)
        elif position.is_on_paper() and position.actor:
            runner.set(actor=NOBODY, actions_left=0)
        elif position.is_on_paper() or position.actor or not position.standing():
            return False
        else:
            lift_ended(runner, lambda end: _has_had_turn(position, end))
            waiting = [f for f in self.places(position) if f.acted_in < position.round]
            if waiting:
                self.begin_turn(runner, waiting[0])
            else:
                _next_round(runner)
        return True

    def pay(self, runner: Runner, who: int, cost: Cost) -> None:
        """Take a cost off the actor's actions, and end their turn if it leaves none."""
        position = runner.position
        if position.actor != who:
            return
        if cost.ends_turn or position.actions_left <= cost.actions:
            runner.change(who, acted_in=position.round)
            runner.set(actor=NOBODY, actions_left=0)
        else:
            runner.set(actions_left=position.actions_left - cost.actions)

    def wait(self, runner: Runner) -> None:
        """End the current turn, or the round if it is nobody's turn."""
        if runner.position.actor:
            self.pay(runner, runner.position.actor, Cost(1, ends_turn=True))
        else:
            _next_round(runner)

    def give(self, runner: Runner, who: int) -> None:
        """Give a fighter the turn, so that the round goes on from their place in the order."""
        if runner.position.is_on_paper():
            return
        if not runner.position.has_opened:
            runner.set(has_opened=True, side_order=(runner.position.fighter(who).side,))
        this_round, has_gone = runner.position.round, True
        for fighter in self.places(runner.position):
            has_gone = has_gone and fighter.id != who
            if has_gone != (fighter.acted_in >= this_round):
                runner.change(fighter.id, acted_in=this_round if has_gone else this_round - 1)
        self.begin_turn(runner, runner.position.fighter(who))

    def can_step_in(self, position: AnyPosition, who: int) -> bool:
        """Say whether a fighter could act now, together with the one whose turn it is."""
        return position.is_on_paper() or position.fighter(who).acted_in < position.round

    def step_in(self, runner: Runner, who: int) -> None:
        """Start a fighter's turn at once, unless the order is kept on paper."""
        if not runner.position.is_on_paper():
            self.begin_turn(runner, runner.position.fighter(who))

    def skip_first_turn(self, runner: Runner, who: int) -> None:
        """Make a surprised fighter lose their turn in this round."""
        runner.change(who, acted_in=runner.position.round)

    def after_rounds(self, runner: Runner, rounds: int, who: int, moment: str) -> End:
        """Return the "start" or "end" of a fighter's turn, so many rounds from now."""
        return End(moment, who, runner.position.next_turn_of(who, moment).time + rounds - 1)

    def after_sheet_edit(self, runner: Runner, old: Fighter) -> None:
        """Adjust the actions left if the actor's sheet has changed. Used actions stay used."""
        position = runner.position
        had, has = [
            known_value(runner, self._actions_of(f)) for f in (old, position.fighter(old.id))
        ]
        if position.actor != old.id or had is None or has is None:
            return
        left = min(has, position.actions_left + has - had)
        if left > 0:
            runner.set(actions_left=left)
        else:
            self.wait(runner)

    def stage(self, position: AnyPosition, who: int, foe: int) -> object:
        """Return how far the turn has come, which is the number of actions left."""
        return position.actions_left

    def tracked(self, position: AnyPosition) -> AnyPosition:
        """Return the position with turns in list order, if the order was kept on paper."""
        return (
            replace(position, house=replace(position.house, initiative="list"))
            if position.is_on_paper()
            else position
        )

    def when(self, time: int) -> Phrase:
        """Return the phrase that names a round."""
        return ("round", time)

    def progress(self, runner: Runner) -> str:
        """Return " · action 2 of 3" or the like for a heading, if the turn has several actions."""
        position = runner.position
        actions = (
            known_value(runner, self._actions_of(position.fighter(position.actor)))
            if position.actor
            else None
        )
        if actions is None or actions == 1:
            return ""
        return f" · action {max(1, actions - position.actions_left + 1)} of {actions}"

    def coming(self, runner: Runner) -> list[Slot]:
        """List the current turn, then those still to come this round, then those already taken."""
        position = runner.position
        if not position.actor:
            return [Slot(fighter.id) for fighter in self.order(position)]
        others = [fighter for fighter in self.order(position) if fighter.id != position.actor]
        slots = [Slot(position.actor, "", "now")]
        slots += [Slot(f.id) for f in others if f.acted_in < position.round][:_MOST_SLOTS]
        slots += [Slot(f.id, "", "spent") for f in others if f.acted_in >= position.round][
            :_MOST_SLOTS
        ]
        return slots[:_MOST_SLOTS]

    def deadlines(self, runner: Runner, who: int, count: int) -> list[Deadline]:
        """Return the rounds of a fighter's next `count` turns."""
        position = runner.position
        first = (
            position.round + 1
            if position.actor and position.fighter(who).acted_in >= position.round
            else position.round
        )
        return [Deadline(f"Round {n}", f"R{n}", n) for n in range(first, first + count)]

    def how_often(self, position: AnyPosition) -> str:
        """Return how often a victim tries to break free. On paper, actions are not counted."""
        return "once a round" if position.is_on_paper() else super().how_often(position)

    def order(self, position: AnyPosition) -> list[Fighter]:
        """Return those still fighting, in this round's order."""
        return [fighter for fighter in self.places(position) if not fighter.out]

    def places(self, position: AnyPosition) -> list[Fighter]:
        """Return all who have a place in this round's order. Sides that joined late are last."""
        standing = position.standing()
        if position.house.initiative != "side":
            return standing
        sides = list(position.side_order) + [
            side for side in position.sides() if side not in position.side_order
        ]
        return [fighter for side in sides for fighter in standing if fighter.side == side]

    def _actions_of(self, fighter: Fighter) -> Amount:
        """Return how many actions a fighter has in a turn, which may be an unknown number."""
        return number(fighter, self._actions) if isinstance(self._actions, str) else self._actions

    def _open_round(self, runner: Runner) -> None:
        """Start a round: roll for the sides' order, or on paper run the upkeep of every hold."""
        runner.set(has_opened=True)
        if runner.position.house.initiative == "side":
            _roll_initiative(runner)
        elif runner.position.is_on_paper():
            for fighter in runner.position.fighters:
                self.run_upkeep(runner, fighter.id)

    def begin_turn(self, runner: Runner, fighter: Fighter) -> None:
        """Start a fighter's turn, lift the conditions that end then, and run their holds."""
        start = End("start", fighter.id, runner.position.round)
        lift_ended(runner, lambda end: end == start)
        runner.set(actor=fighter.id, actions_left=value(runner, self._actions_of(fighter)))
        self.run_upkeep(runner, fighter.id)

    def run_upkeep(self, runner: Runner, holder: int) -> None:
        """Apply whatever a fighter's holds do by themselves each round."""
        for hold in runner.position.holds_by(holder):
            if self._upkeep and hold.upkeep():
                self._upkeep(runner, hold)


def _has_had_turn(position: AnyPosition, end: End) -> bool:
    """Say whether the turn with which a condition ends has been taken."""
    fighter = position.find(end.who)
    return fighter is not None and fighter.acted_in >= end.time


def _roll_initiative(runner: Runner) -> None:
    """Roll a d6 for each side and order them, highest first. Ties keep the order of the list."""
    sides = runner.position.sides_left()
    cuts = None if len(sides) > 1 else ()
    rolls = [runner.roll(Roll(side, ("initiative",), 1, 6, cuts)) for side in sides]
    ranked = sorted([(-rolls[place], place) for place in range(len(sides))])
    runner.set(side_order=tuple([sides[place] for _, place in ranked]))
    if len(sides) > 1:
        runner.note("side-first", runner.position.side_order[0])
