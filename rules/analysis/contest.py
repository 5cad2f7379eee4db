"""The chance of an aim or a goal, with the clock running and a target who fights back."""

from __future__ import annotations

from dataclasses import dataclass

from rules.analysis.branches import branches, close_up
from rules.analysis.rehearsal import rehearse_onwards
from rules.analysis.resistance import Resisted, key_of, struggle
from rules.analysis.work import Work
from rules.engine.definitions.aims import Aim
from rules.engine.definitions.repertoire import choosing
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import AnyPosition
from rules.engine.values.chance import ALWAYS, NEVER, Chance


@dataclass(frozen=True)
class Contest:
    chance: Chance
    defence: str  # the label of the target's best, or empty if there is none to choose
    declared: Declaration  # against that defence


def defences(
    ruleset: RuleSet, at: AnyPosition, declared: Declaration
) -> list[tuple[str, Declaration]]:
    """The declaration as it would be against each choice that is open to its target, by label."""
    bout = ruleset.imagined(at, declared)
    for detail in ruleset.action_of(bout).details:
        if detail.is_theirs and detail.is_offered(bout):
            each = [
                (o.label.work(bout), choosing(declared, detail, o.value)) for o in detail.options
            ]
            allowed = [pair for pair in each if not ruleset.obstacle(at, pair[1])]
            return allowed if len(allowed) > 1 else [("", allowed[0][1])]
    return [("", declared)]


def leads_to(ruleset: RuleSet, at: AnyPosition, declared: Declaration, aim: Aim) -> bool:
    """Whether the aim would be met if an allowed declaration got what it is after."""
    last = rehearse_onwards(ruleset, at, declared)[-1]
    ends = [take.end for take in last if take.outcome.is_goal]
    return any([aim.is_met(end, declared.who, declared.target) for end in ends])


def contest(
    ruleset: RuleSet, at: AnyPosition, declared: Declaration, aim: Aim | None = None
) -> Work[Contest]:
    """Against the target's best defence, every opening and every break attempt.

    With an aim, it is the chance that the aim is met once the declaration has run its course.
    """
    trial = _Trial(ruleset, at, declared, aim)
    best = Contest(Chance(2), "", declared)
    for label, defended in defences(ruleset, at, declared):
        chance = yield from trial.chance_of(defended)
        if chance < best.chance:
            best = Contest(chance, label, defended)
    return best


class _Trial:
    def __init__(
        self, ruleset: RuleSet, at: AnyPosition, declared: Declaration, aim: Aim | None
    ) -> None:
        self._ruleset, self._declared, self._aim = ruleset, declared, aim
        self._who, self._target = declared.who, declared.target
        near = close_up(ruleset, at, declared.who, declared.target, declared.victim)
        self._start = ruleset.turns.left_to(near, (declared.who, declared.target))
        self._onwards: dict[str, Chance] = {}  # different defences mostly leave the same positions

    def chance_of(self, declared: Declaration) -> Work[Chance]:
        chance = NEVER
        schema, start = self._ruleset.schema, self._start
        for branch, verdict in branches(Resisted, schema, start, lambda b: self._act(b, declared)):
            if verdict is None:
                key = key_of(start, branch.at)
                if key not in self._onwards:
                    self._onwards[key] = yield from self._chance_from(branch.at)
                chance += branch.chance() * self._onwards[key]
            elif verdict:
                chance += branch.chance()
            yield
        return chance

    def _chance_from(self, at: AnyPosition) -> Work[Chance]:
        """Step every state until it has a verdict, merging equal ones on the way."""
        states, won = [(at, ALWAYS)], NEVER
        while states:
            merged: dict[str, tuple[AnyPosition, Chance]] = {}
            for position, so_far in states:
                runs = branches(Resisted, self._ruleset.schema, position, self._step, so_far)
                for branch, verdict in runs:
                    if verdict is None:
                        key = key_of(states[0][0], branch.at)
                        earlier = merged[key][1] if key in merged else NEVER
                        merged[key] = (branch.at, earlier + branch.chance())
                    elif verdict:
                        won += branch.chance()
                    yield
            states = list(merged.values())
        return won

    def _step(self, branch: Resisted) -> bool | None:
        ruleset = self._ruleset
        while ruleset.turns.tick(branch) and not branch.depth:
            if not ruleset.turns.follow_up(branch.at, self._who):
                break
        following = ruleset.follow_up(branch.at, self._declared)
        if following and not branch.depth:
            if branch.at.actor == self._who:
                return self._act(branch, following)
            struggle(ruleset, branch, self._who, self._target)
        return self._verdict(branch)

    def _act(self, branch: Resisted, declared: Declaration) -> bool | None:
        """Whether it is won, or None while it goes on."""
        bout, outcome = self._ruleset.resolved(branch, declared)
        if not (outcome.goes_on or self._aim):
            return outcome.is_goal
        outcome.bring_about(bout)
        return self._verdict(branch)

    def _verdict(self, branch: Resisted) -> bool | None:
        at = branch.turned_at or branch.at
        if self._ruleset.follow_up(at, self._declared):
            return None
        return self._aim is not None and self._aim.is_met(at, self._who, self._target)
