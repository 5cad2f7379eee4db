"""The actions that only concern the clock of blows: committing, and skipping ahead."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeAlias, cast

from rules.engine.definitions.actions import DONE, FREE, Action, Effect, Outcome, Requirement
from rules.engine.definitions.repertoire import Repertoire
from rules.engine.definitions.targeting import NO_ONE, Aiming, Whom
from rules.engine.running.context import AnyBout, Bout
from rules.engine.state import declarations, position
from rules.games.common.turns.clock import AnyPosition, Clock
from rules.games.common.turns.clock_records import Declaration, Fighter

ClockBout: TypeAlias = Bout[AnyPosition, Fighter, Declaration]


def no_heading(bout: AnyBout) -> None:
    pass


class _ToAPlan(Whom):
    def __init__(self, blows: Repertoire) -> None:
        self._blows = blows

    def choices(self, at: position.AnyPosition, who: int, target: int) -> list[Aiming]:
        return []

    def completed(
        self, at: position.AnyPosition, declared: declarations.Declaration
    ) -> Declaration:
        commit = cast("Declaration", declared)
        plan = commit.to and self._blows.complete(at, replace(commit.to, who=commit.who))
        return replace(commit, to=cast("Declaration | None", plan))


def committing(blows: Repertoire) -> Action[ClockBout]:
    def why_not(bout: ClockBout) -> str:
        plan = bout.declared.to
        if bout.actor.commitment:
            return f"{bout.actor.name} is committed already"
        if plan is None or not blows.has(plan.do):
            return "A commitment must be to something done with a blow"
        if plan != plan.as_planned():
            return "Defences and modifiers are chosen when the blow comes"
        return blows.obstacle(bout.at, plan)

    def commit(bout: ClockBout) -> None:
        if bout.declared.to:
            bout.play.note("commits", bout.actor.name, blows.plan_words(bout.at, bout.declared.to))
            bout.play.change(bout.who, commitment=bout.declared.to)

    words = "the next blow is bound to one action, and is lost if that is not allowed when it comes"
    return Action(
        "commit",
        "Commit",
        (Outcome(DONE, Effect(words, commit)),),
        requires=(Requirement("the action is allowed now", why_not),),
        whom=_ToAPlan(blows),
        cost=FREE,
        heading=no_heading,
        notes=("A commitment to continue is lost like any other if the hold ends. [R]",),
    )


def skipping(clock: Clock[Any]) -> Action[ClockBout]:
    def skip(bout: ClockBout) -> None:
        clock.take_the_lead(bout.play, bout.who)
        bout.play.note("skips-to", bout.actor.name)
        while not bout.actor.out and clock.tick(bout.play, bout.who):
            pass

    words = "the clock runs on to {actor}’s blow, and others are played on paper"
    return Action(
        "skip-to",
        "Skip ahead",
        (Outcome(DONE, Effect(words, skip)),),
        whom=NO_ONE,
        cost=FREE,
        heading=no_heading,
        notes=(
            "The blows of others are gone, but give up nothing, not even the chance to enter a "
            "tactic, and what holds do by themselves still falls due. [R]",
        ),
    )
