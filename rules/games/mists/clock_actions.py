"""The actions that only concern the clock of blows: committing, and skipping ahead."""

from dataclasses import replace
from typing import cast

from rules.engine import (
    DONE,
    FREE,
    NO_ONE,
    Action,
    AnyContext,
    AnyPosition,
    Outcome,
    Requirement,
    TargetChoice,
    Targeting,
    effect,
)
from rules.games.mists.clock import Clock
from rules.games.mists.records import ActionContext, Declaration
from rules.games.mists.tags import Tag


def no_heading(context: AnyContext) -> None:
    """Write nothing, for an action that has no heading in the log."""


class _ToAPlan(Targeting):
    """The targeting of Commit, which has no target but carries the declaration committed to."""

    def choices(self, position: AnyPosition, who: int, target: int) -> list[TargetChoice]:
        """Offer no ready-made aims, as Commit carries a declaration and has no target."""
        return []

    def completed(self, context: AnyContext) -> Declaration:
        """Return the Commit with the actor and aim of its planned action filled in."""
        commit = cast("Declaration", context.declared)
        plan = commit.to and context.runner.rules.complete(
            context.position, replace(commit.to, who=commit.who)
        )
        return replace(commit, to=plan)


def _why_not_commit(context: ActionContext) -> str:
    plan, rules = context.declared.to, context.runner.rules
    if context.actor.commitment:
        return f"{context.actor.name} is committed already"
    if plan is None or not rules.has_tag(context.position, plan, Tag.BLOW):
        return "A commitment must be to something done with a blow"
    if plan != plan.as_planned():
        return "Defences and modifiers are chosen when the blow comes"
    return str(rules.obstacle(context.position, plan))


@effect("the next blow is bound to one action, and is lost if that is not allowed when it comes")
def _commits(context: ActionContext) -> None:
    words = context.runner.rules.plan_words(context.position, context.declared.to)
    context.runner.note("commits", context.actor.name, words)
    context.runner.change(context.who, commitment=context.declared.to)


COMMIT: Action[ActionContext] = Action(
    "commit",
    "Commit",
    (Outcome(DONE, _commits),),
    requires=(Requirement("the action is allowed now", _why_not_commit),),
    targeting=_ToAPlan(),
    cost=FREE,
    heading=no_heading,
    notes=(
        "A fighter who has committed to the next step of a tactic loses that blow if the hold "
        "ends. [R]",
    ),
    tags=(Tag.WAIT,),
)


@effect("the clock runs on to {actor}’s blow, and others are played on paper")
def _skips(context: ActionContext) -> None:
    clock: Clock = context.runner.rules.turns
    clock.take_the_lead(context.runner, context.who)
    context.runner.note("skips-to", context.actor.name)
    while not context.actor.out and clock.tick(context.runner, context.who):
        pass


SKIP_AHEAD: Action[ActionContext] = Action(
    "skip-to",
    "Skip ahead",
    (Outcome(DONE, _skips),),
    targeting=NO_ONE,
    cost=FREE,
    heading=no_heading,
    notes=(
        "The other fighters’ blows go by. They keep any tactic that is under way, and any chance "
        "to begin one at its second step. A bear hug still squeezes on time. [R]",
    ),
    tags=(Tag.CLOCK,),
)
