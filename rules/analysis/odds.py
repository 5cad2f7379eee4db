"""The chance that a declaration gets what it is after, while nobody interferes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.analysis.branches import Branch, World, branches, close_up, weighed
from rules.analysis.work import Work
from rules.engine.definitions.actions import AnyOutcome
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.running.questions import Roll
from rules.engine.running.runner import Play
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.chance import ALWAYS, NEVER, Chance, Odds
from rules.engine.values.kinds import Data


class _IfItHits(Branch):
    """The declaration's first roll is granted, if it is an attack on unknown numbers."""

    def granted(self, roll: Roll) -> int | None:
        if self.depth or self.total > 1 or self.world:
            return None
        return self.suppose([roll.sides if roll.rolls_high else 1] + [d for d in roll.digits if d])


def carried_through(
    kind: type[Branch],
    ruleset: RuleSet,
    at: AnyPosition,
    declared: Declaration,
    plays_out: Callable[[AnyOutcome], bool],
    onlooker: int = NOBODY,
) -> Iterator[Branch | None]:
    """The last branch of every way in which a declaration goes while nobody else acts.

    A last outcome has its effects only if it `plays_out`. None is a pause between steps.
    """
    near = close_up(ruleset, at, declared.who, declared.target, declared.victim, onlooker)
    steps: list[tuple[AnyPosition, Declaration, Chance, World]] = [(near, declared, ALWAYS, ())]

    def run(branch: Branch) -> Declaration | None:
        return _stepped(ruleset, branch, step, plays_out)

    while steps:
        at, step, so_far, world = steps.pop()
        for branch, following in branches(kind, ruleset.schema, at, run, so_far, world):
            if following:
                steps.append((branch.at, following, branch.chance(), branch.world))
            yield None if following else branch


def _stepped(
    ruleset: RuleSet, branch: Branch, step: Declaration, plays_out: Callable[[AnyOutcome], bool]
) -> Declaration | None:
    """Plays one step, and gives the next."""
    bout, outcome = ruleset.resolved(branch, step)
    branch.outcome = outcome
    if outcome.goes_on or plays_out(outcome):
        outcome.bring_about(bout)
    return ruleset.follow_up(branch.at, step) if outcome.goes_on else None


def goal_odds(
    ruleset: RuleSet, at: AnyPosition, declared: Declaration, if_it_hits: bool = False
) -> Work[Odds]:
    """Of a complete, allowed declaration."""
    near = close_up(ruleset, at, declared.who, declared.target, declared.victim)
    return (yield from _odds_from(_IfItHits if if_it_hits else Branch, ruleset, near, declared, []))


def _odds_from(
    kind: type[Branch],
    ruleset: RuleSet,
    at: AnyPosition,
    step: Declaration,
    known: list[tuple[AnyPosition, Odds]],
) -> Work[Odds]:
    """Most ways through a step leave the same position, so what follows it is worked out once."""
    lows, highs = [], []
    for branch, following in branches(
        kind, ruleset.schema, at, lambda branch: _stepped(ruleset, branch, step, lambda _: False)
    ):
        low = high = branch.chance() if branch.outcome and branch.outcome.is_goal else NEVER
        if following:
            found = [odds for position, odds in known if position == branch.at]
            if not found:
                found.append((yield from _odds_from(Branch, ruleset, branch.at, following, known)))
                known.append((branch.at, found[0]))
            low, high = branch.chance() * found[0].low, branch.chance() * found[0].high
        lows.append((branch.world, low))
        highs.append((branch.world, high))
        yield
    least = weighed(lows)
    return least if lows == highs else Odds(least.low, weighed(highs).high)


def goal_chance(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> Work[Chance]:
    odds = yield from goal_odds(ruleset, at, declared)
    if not odds.is_exact():
        raise Unknowable
    return odds.low


class _Unrolled(Play[AnyPosition]):
    def roll(self, roll: Roll) -> int:
        raise Unknowable


def is_met_unrolled(ruleset: RuleSet, at: AnyPosition, declared: Declaration) -> bool:
    """A defence can give away what the action is for, as when it takes the weapon hand."""
    aim, who, target = ruleset.action_for(at, declared).aim, declared.who, declared.target
    if aim is None or aim.is_met(at, who, target):
        return False
    play = _Unrolled(ruleset.schema, at)
    try:
        ruleset.resolved(play, declared)
    except Unknowable:
        pass
    return aim.is_met(play.at, who, target)


def supposing(at: AnyPosition, who: int, name: str, value: Data) -> AnyPosition:
    """The position if a fighter's unknown number had this value."""
    fighters = [
        replace(f, sheet=replace(f.sheet, **{name: value})) if f.id == who else f
        for f in at.fighters
    ]
    return replace(at, fighters=tuple(fighters))
