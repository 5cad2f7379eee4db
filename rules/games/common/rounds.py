"""Turns by rounds: three kinds of initiative, and actions to spend."""

from __future__ import annotations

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
    lift_ended,
    number,
    requirement,
    settled,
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

_SLOTS = 12


def _next_round(runner: Runner) -> None:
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
        actions: int | str = 1,  # that a turn has, or the number on a sheet that says
        upkeep: Callable[[Any, Any], None] | None = None,  # of a hold, as its holder's turn starts
    ) -> None:
        self._actions = actions
        self._upkeep = upkeep

    def tick(self, runner: Runner) -> bool:
        position = runner.position
        if not position.has_opened:
            self._open_round(runner)
        elif position.is_on_paper() and position.actor:
            runner.set(actor=NOBODY, actions_left=0)
        elif position.is_on_paper() or position.actor or not position.standing():
            return False
        else:
            lift_ended(runner, lambda end: _has_had_turn(position, end))
            waiting = [
                fighter for fighter in self.order(position) if fighter.acted_in < position.round
            ]
            if waiting:
                self.begin_turn(runner, waiting[0])
            else:
                _next_round(runner)
        return True

    def pay(self, runner: Runner, who: int, cost: Cost) -> None:
        position = runner.position
        if position.actor != who:
            return
        if cost.ends_turn or position.actions_left <= cost.actions:
            runner.change(who, acted_in=position.round)
            runner.set(actor=NOBODY, actions_left=0)
        else:
            runner.set(actions_left=position.actions_left - cost.actions)

    def wait(self, runner: Runner) -> None:
        if runner.position.actor:
            self.pay(runner, runner.position.actor, Cost(1, ends_turn=True))
        else:
            _next_round(runner)

    def give(self, runner: Runner, who: int) -> None:
        """The round goes on from this fighter's place in the order."""
        if runner.position.is_on_paper():
            return
        if not runner.position.has_opened:
            runner.set(has_opened=True, side_order=(runner.position.fighter(who).side,))
        this_round, has_gone = runner.position.round, True
        for fighter in self.order(runner.position):
            has_gone = has_gone and fighter.id != who
            if has_gone != (fighter.acted_in >= this_round):
                runner.change(fighter.id, acted_in=this_round if has_gone else this_round - 1)
        self.begin_turn(runner, runner.position.fighter(who))

    def can_step_in(self, position: AnyPosition, who: int) -> bool:
        return position.is_on_paper() or position.fighter(who).acted_in < position.round

    def step_in(self, runner: Runner, who: int) -> None:
        if not runner.position.is_on_paper():
            self.begin_turn(runner, runner.position.fighter(who))

    def surprise(self, runner: Runner, who: int) -> None:
        runner.change(who, acted_in=runner.position.round)

    def after_rounds(self, runner: Runner, rounds: int, who: int, moment: str) -> End:
        return End(moment, who, runner.position.next_turn_of(who, moment).time + rounds - 1)

    def after_sheet_edit(self, runner: Runner, old: Fighter) -> None:
        """In the middle of a turn, the actions that have been used stay used."""
        position = runner.position
        had, has = [settled(runner, self._actions_of(f)) for f in (old, position.fighter(old.id))]
        if position.actor != old.id or had is None or has is None:
            return
        left = min(has, position.actions_left + has - had)
        if left > 0:
            runner.set(actions_left=left)
        else:
            self.wait(runner)

    def stage(self, position: AnyPosition, who: int, foe: int) -> object:
        return position.actions_left

    def tracked(self, position: AnyPosition) -> AnyPosition:
        return (
            replace(position, house=replace(position.house, initiative="list"))
            if position.is_on_paper()
            else position
        )

    def when(self, time: int) -> Phrase:
        return ("round", time)

    def progress(self, runner: Runner) -> str:
        position = runner.position
        actions = (
            settled(runner, self._actions_of(position.fighter(position.actor)))
            if position.actor
            else None
        )
        if actions is None or actions == 1:
            return ""
        return f" · action {max(1, actions - position.actions_left + 1)} of {actions}"

    def coming(self, runner: Runner) -> list[Slot]:
        position = runner.position
        if not position.actor:
            return [Slot(fighter.id) for fighter in self.order(position)]
        others = [fighter for fighter in self.order(position) if fighter.id != position.actor]
        slots = [Slot(position.actor, "", "now")]
        slots += [Slot(f.id) for f in others if f.acted_in < position.round][:_SLOTS]
        slots += [Slot(f.id, "", "spent") for f in others if f.acted_in >= position.round][:_SLOTS]
        return slots[:_SLOTS]

    def deadlines(self, runner: Runner, who: int, count: int) -> list[Deadline]:
        position = runner.position
        first = (
            position.round + 1
            if position.actor and position.fighter(who).acted_in >= position.round
            else position.round
        )
        return [Deadline(f"Round {n}", f"R{n}", n) for n in range(first, first + count)]

    def order(self, position: AnyPosition) -> list[Fighter]:
        """Everyone who is not out, in this round's order. Sides that joined late come last."""
        standing = position.standing()
        if position.house.initiative != "side":
            return standing
        sides = list(position.side_order) + [
            side for side in position.sides() if side not in position.side_order
        ]
        return [fighter for side in sides for fighter in standing if fighter.side == side]

    def _actions_of(self, fighter: Fighter) -> Amount:
        return number(fighter, self._actions) if isinstance(self._actions, str) else self._actions

    def _open_round(self, runner: Runner) -> None:
        runner.set(has_opened=True)
        if runner.position.house.initiative == "side":
            _roll_initiative(runner)
        elif runner.position.is_on_paper():
            for fighter in runner.position.fighters:
                self._keep_up(runner, fighter.id)

    def begin_turn(self, runner: Runner, fighter: Fighter) -> None:
        start = End("start", fighter.id, runner.position.round)
        lift_ended(runner, lambda end: end == start)
        runner.set(actor=fighter.id, actions_left=value(runner, self._actions_of(fighter)))
        self._keep_up(runner, fighter.id)

    def _keep_up(self, runner: Runner, holder: int) -> None:
        for hold in runner.position.holds_by(holder):
            if self._upkeep and hold.upkeep():
                self._upkeep(runner, hold)


def _has_had_turn(position: AnyPosition, end: End) -> bool:
    fighter = position.find(end.who)
    return fighter is not None and fighter.acted_in >= end.time


def _roll_initiative(runner: Runner) -> None:
    sides = runner.position.sides_left()
    cuts = None if len(sides) > 1 else ()
    rolls = [runner.roll(Roll(side, ("initiative",), 1, 6, cuts)) for side in sides]
    ranked = sorted([(-rolls[place], place) for place in range(len(sides))])
    runner.set(side_order=tuple([sides[place] for _, place in ranked]))
    if len(sides) > 1:
        runner.note("side-first", runner.position.side_order[0])
