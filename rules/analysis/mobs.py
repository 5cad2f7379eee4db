"""The chance that any of a mob succeeds, where each failure may change the odds of the next."""

from __future__ import annotations

from dataclasses import replace

from rules.analysis.branches import Branch, branches, close_up
from rules.analysis.work import Work
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.moves.mobs import Together, succeeds, tries
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.chance import ALWAYS, NEVER, Chance


def any_succeeds(ruleset: RuleSet, at: AnyPosition, mob: Together) -> Work[Chance]:
    ids = [who for d in mob.declarations for who in (d.who, d.target, d.victim)]
    failing, done = [(close_up(ruleset, at, *ids), ALWAYS)], []

    def run(branch: Branch) -> bool:
        return _fails(ruleset, branch, planned)

    for planned in mob.declarations:
        done.append(planned.who)
        keys: list[object] = []
        after: list[tuple[AnyPosition, Chance]] = []
        for position, so_far in failing:
            for branch, has_failed in branches(Branch, ruleset.schema, position, run, so_far):
                if branch.world:
                    raise Unknowable
                key = _what_matters(branch.at, done) if has_failed else None
                if key in keys:
                    place = keys.index(key)
                    after[place] = (after[place][0], after[place][1] + branch.chance())
                elif key:
                    keys.append(key)
                    after.append((branch.at, branch.chance()))
                yield
        failing = after
    return sum([chance for _, chance in failing], NEVER).opposite()


def _fails(ruleset: RuleSet, branch: Branch, planned: Declaration) -> bool:
    for declared in tries(ruleset, branch, planned):
        bout, outcome = ruleset.resolved(branch, declared)
        if succeeds(outcome):
            return False
        outcome.bring_about(bout)
    return True


def _what_matters(at: AnyPosition, done: list[int]) -> object:
    """To those still to come, it is all one which of the others has a hold."""
    holds = [
        replace(
            hold,
            holder=NOBODY if hold.holder in done else hold.holder,
            victim=NOBODY if hold.victim in done else hold.victim,
        )
        for hold in at.holds
    ]
    return [fighter for fighter in at.fighters if fighter.id not in done], sorted(map(repr, holds))
