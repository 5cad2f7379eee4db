"""The shape that tactics share: a first blow that can be defended against, and then steps."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.engine.definitions.actions import (
    FAILURE,
    HIT,
    MISS,
    SUCCESS,
    Action,
    Alternative,
    Detail,
    Effect,
    Look,
    Outcome,
    Requirement,
)
from rules.engine.definitions.aims import Aim
from rules.engine.definitions.modifying import modifiers_on
from rules.engine.running.context import Formula
from rules.engine.values.text import capital
from rules.games.common.actions import learned
from rules.games.mists import rolls
from rules.games.mists.defences import DEFENCE, REPLIES, defending_spends_a_blow
from rules.games.mists.holds import A_BLOW, abandons, told_test
from rules.games.mists.records import Bout
from rules.games.mists.tags import Tag


@dataclass(frozen=True)
class Step:
    """A later blow. The outcomes that are its goal lead on, if there is a step after it."""

    resolve: Formula[Bout, str]
    outcomes: tuple[Outcome[Bout], ...]
    allowed: Requirement[Bout] | None = None  # in place of the tactic's column of the Hold table


def test_at(
    difficulty: Formula[Bout, int],
    success: tuple[Effect[Bout], ...],
    failure: tuple[Effect[Bout], ...],
    ability: str = "combat",
    style: Callable[[Bout], str] = lambda bout: "grapple",
) -> Step:
    def resolve(bout: Bout) -> str:
        me, dice = bout.actor, difficulty.work(bout) + bout.given(rolls.MORE_DICE)
        purpose = ("step-test", bout.hold().tactic.replace("-", " "), bout.target.name)
        score = rolls.score(me, ability, style(bout)) + modifiers_on(bout, Tag.STEP_TEST).factors
        return told_test(bout, rolls.a_test(bout.play, me, purpose, dice, score))

    words = f"a test of {capital(ability)} + levels, at {difficulty.words}"
    outcomes = (Outcome(SUCCESS, *success, is_goal=True), Outcome(FAILURE, *failure))
    return Step(Formula(words, resolve), outcomes)


def tactic(
    name: str,
    label: str,
    resolve: Formula[Bout, str],
    on_hit: tuple[Outcome[Bout], ...],
    on_miss: tuple[Effect[Bout], ...] = (),
    requires: tuple[Requirement[Bout], ...] = (),
    details: tuple[Detail[Bout], ...] = (),
    then: Action[Bout] | None = None,
    group: str = "",
    aim: Aim | None = None,
    notes: tuple[str, ...] = (),
    *,
    tags: tuple[str, ...],
    look: Look,
) -> Action[Bout]:
    outcomes = [
        _with(outcome, (), (defending_spends_a_blow,), leads_on=then is not None)
        for outcome in on_hit + (Outcome(MISS, *(on_miss + REPLIES)),)
    ]
    return Action(
        name,
        label,
        tuple(outcomes),
        resolve,
        (learned(name),) + requires,
        cost=A_BLOW,
        gives_up=(abandons,),
        details=details + (DEFENCE,),
        then=then,
        group=group,
        aim=aim,
        notes=notes,
        look=look,
        tags=(Tag.BLOW, Tag.TACTIC) + tags,
    )


def hit(*effects: Effect[Bout]) -> tuple[Outcome[Bout], ...]:
    return (Outcome(HIT, *effects, is_goal=True),)


def later_steps(
    name: str,
    label: str,
    steps: tuple[Step, ...],
    column: Requirement[Bout],
    requires: tuple[Requirement[Bout], ...] = (),
    aim: Aim | None = None,
    *,
    look: Look,
) -> Action[Bout] | None:
    """The second step, which leads to the others."""
    then = None
    for number in range(len(steps) + 1, 1, -1):
        step = steps[number - 2]
        outcomes = [
            _with(o, (_advancing(number + 1 if then and o.is_goal else 0),), (), then is not None)
            for o in step.outcomes
        ]
        then = Action(
            name,
            label,
            tuple(outcomes),
            step.resolve,
            (step.allowed or column,) + requires,
            cost=A_BLOW,
            then=then,
            step=number,
            heading=_heading(label, number, len(steps) + 1),
            aim=aim,
            look=look,
        )
    return then


def _with(
    outcome: Outcome[Bout],
    before: tuple[Effect[Bout], ...],
    after: tuple[Effect[Bout], ...],
    leads_on: bool,
) -> Outcome[Bout]:
    is_goal, goes_on = outcome.is_goal and not leads_on, outcome.is_goal and leads_on
    effects = before + outcome.effects + after
    return Outcome(outcome.name, *effects, is_goal=is_goal, goes_on=goes_on)


def _advancing(step: int) -> Effect[Bout]:
    """To a step, or with 0 to the tactic's end."""

    def advance(bout: Bout) -> None:
        hold = bout.hold()
        bout.play.put_hold(replace(hold, tactic=hold.tactic if step else "", step=step))

    return Effect("", advance)


def _heading(label: str, step: int, steps: int) -> Callable[[Bout], None]:
    return lambda bout: bout.play.note(
        "step", bout.actor.name, label, step, steps, bout.target.name
    )


def aiming(label: str, parts: tuple[str, ...], hands: tuple[int, ...]) -> tuple[Detail[Bout], ...]:
    """Where it takes hold, and with how many hands."""

    def usual_part(bout: Bout) -> str:
        caught = bout.at.hold(bout.who, bout.whom) if bout.declared.enter else None
        return caught.part if caught else "body" if "body" in parts else "weapon-arm"

    where: Detail[Bout] = Detail(
        "part",
        "Where to grab",
        tuple([_part(part) for part in parts]),
        lambda part: f"{label} does not work on the {str(part).replace('-', ' ')}",
        usual_part,
    )
    how: Detail[Bout] = Detail(
        "hands",
        "Hands",
        tuple([_HANDS[count - 1] for count in hands]),
        lambda count: f"{label} is not done with {'one hand' if count == 1 else 'two'}",
        lambda bout: hands[0] if bout.actor.weapon else hands[-1],
        can_enable=True,
    )
    return where, how


def _part(part: str) -> Alternative[Bout]:
    words = part.replace("-", " ")
    return Alternative(part, Formula(words, lambda bout: capital(bout.target.part_words(part))))


_HANDS: tuple[Alternative[Bout], ...] = (
    Alternative(1, Formula("one", lambda bout: "One hand")),
    Alternative(2, Formula("two", lambda bout: "Two hands")),
)
