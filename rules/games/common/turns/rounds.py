"""Turns by rounds: three kinds of initiative, and actions to spend."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.engine.definitions.actions import (
    DONE,
    FREE,
    ONE_ACTION,
    Action,
    AnyAction,
    Cost,
    Effect,
    Outcome,
    requirement,
)
from rules.engine.definitions.conditions import lift_ended
from rules.engine.definitions.custom import something_else
from rules.engine.definitions.targeting import THE_TABLE
from rules.engine.definitions.turns import Deadline, Slot, Turns
from rules.engine.errors import NotAllowed
from rules.engine.running.questions import Phrase, Roll
from rules.engine.running.unknowns import Amount, number, settled, value
from rules.engine.state.modifiers import Tag
from rules.engine.state.position import NOBODY, End
from rules.games.common.turns.round_records import (
    LAST_ROUND,
    AnyPosition,
    Fighter,
    Play,
    RoundsBout,
)

_SLOTS = 12


def _next_round(play: Play) -> None:
    if play.at.round == LAST_ROUND:
        raise NotAllowed("This fight has run out of rounds")
    play.set(round=play.at.round + 1, has_opened=False, **play.at.on_new_round())
    lift_ended(play, lambda end: end.time < play.at.round)
    if not play.at.is_decided():
        play.note("new-round", play.at.round)


@requirement(
    "the order is kept on paper", "Rounds end by themselves, unless the order is kept on paper"
)
def _on_paper(bout: RoundsBout) -> bool:
    return bout.at.is_on_paper()


NEXT_ROUND: Action[RoundsBout] = Action(
    "next-round",
    "Next round",
    whom=THE_TABLE,
    cost=FREE,
    requires=(_on_paper,),
    outcomes=(Outcome(DONE, Effect("a round begins", lambda bout: _next_round(bout.play))),),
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

    def tick(self, play: Play) -> bool:
        at = play.at
        if not at.has_opened:
            self._open_round(play)
        elif at.is_on_paper() and at.actor:
            play.set(actor=NOBODY, actions_left=0)
        elif at.is_on_paper() or at.actor or not at.standing():
            return False
        else:
            lift_ended(play, lambda end: _has_had_turn(at, end))
            waiting = [fighter for fighter in self.order(at) if fighter.acted_in < at.round]
            if waiting:
                self.begin_turn(play, waiting[0])
            else:
                _next_round(play)
        return True

    def pay(self, play: Play, who: int, cost: Cost) -> None:
        at = play.at
        if at.actor != who:
            return
        if cost.ends_turn or at.actions_left <= cost.actions:
            play.change(who, acted_in=at.round)
            play.set(actor=NOBODY, actions_left=0)
        else:
            play.set(actions_left=at.actions_left - cost.actions)

    def wait(self, play: Play) -> None:
        if play.at.actor:
            self.pay(play, play.at.actor, Cost(1, ends_turn=True))
        else:
            _next_round(play)

    def give(self, play: Play, who: int) -> None:
        """The round goes on from this fighter's place in the order."""
        if play.at.is_on_paper():
            return
        if not play.at.has_opened:
            play.set(has_opened=True, side_order=(play.at.fighter(who).side,))
        this_round, has_gone = play.at.round, True
        for fighter in self.order(play.at):
            has_gone = has_gone and fighter.id != who
            if has_gone != (fighter.acted_in >= this_round):
                play.change(fighter.id, acted_in=this_round if has_gone else this_round - 1)
        self.begin_turn(play, play.at.fighter(who))

    def can_step_in(self, at: AnyPosition, who: int) -> bool:
        return at.is_on_paper() or at.fighter(who).acted_in < at.round

    def step_in(self, play: Play, who: int) -> None:
        if not play.at.is_on_paper():
            self.begin_turn(play, play.at.fighter(who))

    def surprise(self, play: Play, who: int) -> None:
        play.change(who, acted_in=play.at.round)

    def after_rounds(self, play: Play, rounds: int, who: int, moment: str) -> End:
        return End(moment, who, play.at.next_turn_of(who, moment).time + rounds - 1)

    def after_edit(self, play: Play, old: Fighter) -> None:
        """In the middle of a turn, the actions that have been used stay used."""
        at = play.at
        had, has = [settled(play, self._actions_of(f)) for f in (old, at.fighter(old.id))]
        if at.actor != old.id or had is None or has is None:
            return
        left = min(has, at.actions_left + has - had)
        if left > 0:
            play.set(actions_left=left)
        else:
            self.wait(play)

    def stage(self, at: AnyPosition, who: int, foe: int) -> object:
        return at.actions_left

    def tracked(self, at: AnyPosition) -> AnyPosition:
        return replace(at, house=replace(at.house, initiative="list")) if at.is_on_paper() else at

    def when(self, time: int) -> Phrase:
        return ("round", time)

    def progress(self, play: Play) -> str:
        at = play.at
        actions = settled(play, self._actions_of(at.fighter(at.actor))) if at.actor else None
        if actions is None or actions == 1:
            return ""
        return f" · action {max(1, actions - at.actions_left + 1)} of {actions}"

    def coming(self, play: Play) -> list[Slot]:
        at = play.at
        if not at.actor:
            return [Slot(fighter.id) for fighter in self.order(at)]
        others = [fighter for fighter in self.order(at) if fighter.id != at.actor]
        slots = [Slot(at.actor, "", "now")]
        slots += [Slot(f.id) for f in others if f.acted_in < at.round][:_SLOTS]
        slots += [Slot(f.id, "", "spent") for f in others if f.acted_in >= at.round][:_SLOTS]
        return slots[:_SLOTS]

    def deadlines(self, play: Play, who: int, count: int) -> list[Deadline]:
        at = play.at
        first = at.round + 1 if at.actor and at.fighter(who).acted_in >= at.round else at.round
        return [Deadline(f"Round {n}", f"R{n}", n) for n in range(first, first + count)]

    def order(self, at: AnyPosition) -> list[Fighter]:
        """Everyone who is not out, in this round's order. Sides that joined late come last."""
        standing = at.standing()
        if at.house.initiative != "side":
            return standing
        sides = list(at.side_order) + [side for side in at.sides() if side not in at.side_order]
        return [fighter for side in sides for fighter in standing if fighter.side == side]

    def _actions_of(self, fighter: Fighter) -> Amount:
        return number(fighter, self._actions) if isinstance(self._actions, str) else self._actions

    def _open_round(self, play: Play) -> None:
        play.set(has_opened=True)
        if play.at.house.initiative == "side":
            _roll_initiative(play)
        elif play.at.is_on_paper():
            for fighter in play.at.fighters:
                self._keep_up(play, fighter.id)

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        start = End("start", fighter.id, play.at.round)
        lift_ended(play, lambda end: end == start)
        play.set(actor=fighter.id, actions_left=value(play, self._actions_of(fighter)))
        self._keep_up(play, fighter.id)

    def _keep_up(self, play: Play, holder: int) -> None:
        for hold in play.at.holds_by(holder):
            if self._upkeep and hold.upkeep():
                self._upkeep(play, hold)


def _has_had_turn(at: AnyPosition, end: End) -> bool:
    fighter = at.find(end.who)
    return fighter is not None and fighter.acted_in >= end.time


def _roll_initiative(play: Play) -> None:
    sides = play.at.sides_left()
    cuts = None if len(sides) > 1 else ()
    rolls = [play.roll(Roll(side, ("initiative",), 1, 6, cuts)) for side in sides]
    ranked = sorted([(-rolls[place], place) for place in range(len(sides))])
    play.set(side_order=tuple([sides[place] for _, place in ranked]))
    if len(sides) > 1:
        play.note("side-first", play.at.side_order[0])
