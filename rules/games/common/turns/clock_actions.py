"""The actions that only concern the clock of blows: committing, and skipping ahead."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeAlias, cast

from rules.engine.definitions.actions import (
    DONE,
    FREE,
    Action,
    Outcome,
    Requirement,
    effect,
)
from rules.engine.definitions.targeting import NO_ONE, Aiming, Whom
from rules.engine.running.context import AnyBout, Bout
from rules.engine.state import position
from rules.engine.state.modifiers import Tag
from rules.games.common.turns.clock import AnyPosition, Clock
from rules.games.common.turns.clock_records import Declaration, Fighter

ClockBout: TypeAlias = Bout[AnyPosition, Fighter, Declaration]


BLOW = "blow"  # This is the tag of an action that a fighter can commit a blow to.


def no_heading(bout: AnyBout) -> None:
    pass


class _ToAPlan(Whom):
    def choices(self, at: position.AnyPosition, who: int, target: int) -> list[Aiming]:
        return []

    def completed(self, bout: AnyBout) -> Declaration:
        commit = cast("Declaration", bout.declared)
        plan = commit.to and bout.play.rules.complete(bout.at, replace(commit.to, who=commit.who))
        return replace(commit, to=plan)


def _why_not_commit(bout: ClockBout) -> str:
    plan, rules = bout.declared.to, bout.play.rules
    if bout.actor.commitment:
        return f"{bout.actor.name} is committed already"
    if plan is None or not rules.has_tag(bout.at, plan, BLOW):
        return "A commitment must be to something done with a blow"
    if plan != plan.as_planned():
        return "Defences and modifiers are chosen when the blow comes"
    return str(rules.obstacle(bout.at, plan))


@effect("the next blow is bound to one action, and is lost if that is not allowed when it comes")
def _commits(bout: ClockBout) -> None:
    words = bout.play.rules.plan_words(bout.at, bout.declared.to)
    bout.play.note("commits", bout.actor.name, words)
    bout.play.change(bout.who, commitment=bout.declared.to)


COMMIT: Action[ClockBout] = Action(
    "commit",
    "Commit",
    (Outcome(DONE, _commits),),
    requires=(Requirement("the action is allowed now", _why_not_commit),),
    whom=_ToAPlan(),
    cost=FREE,
    heading=no_heading,
    notes=("A commitment to continue is lost like any other if the hold ends. [R]",),
    tags=(Tag.WAIT,),
)


@effect("the clock runs on to {actor}’s blow, and others are played on paper")
def _skips(bout: ClockBout) -> None:
    clock: Clock[Any] = bout.play.rules.turns
    clock.take_the_lead(bout.play, bout.who)
    bout.play.note("skips-to", bout.actor.name)
    while not bout.actor.out and clock.tick(bout.play, bout.who):
        pass


SKIP_AHEAD: Action[ClockBout] = Action(
    "skip-to",
    "Skip ahead",
    (Outcome(DONE, _skips),),
    whom=NO_ONE,
    cost=FREE,
    heading=no_heading,
    notes=(
        "The blows of others are gone, but give up nothing, not even the chance to enter a "
        "tactic, and what holds do by themselves still falls due. [R]",
    ),
    tags=(Tag.CLOCK,),
)
