"""The chance that any of a mob succeeds, where each failure may change the odds of the next."""

from dataclasses import replace

from rules.analysis.branches import Branch, without_bystanders
from rules.analysis.walk import CERTAIN, Walk
from rules.analysis.work import Work
from rules.engine import (
    NEVER,
    NOBODY,
    AnyPosition,
    Chance,
    Declaration,
    MobMove,
    RuleSet,
    member_declarations,
)
from rules.errors import Unknowable


def any_succeeds(ruleset: RuleSet, position: AnyPosition, mob: MobMove) -> Work[Chance]:
    """Work out the chance that at least one member of a mob succeeds."""
    ids = [who for d in mob.members for who in (d.who, d.target, d.victim)]
    failing, done = Walk(ruleset, (without_bystanders(position, *ids), CERTAIN)), []

    def run(branch: Branch) -> bool:
        return _fails(ruleset, branch, planned)

    for planned in mob.members:
        done.append(planned.who)
        for branch, has_failed, shares in failing.step(Branch, run):
            if branch.world:
                raise Unknowable
            if has_failed:
                failing.add(branch.position, shares.along(branch), _without(branch.position, done))
            yield
    return sum([shares.total() for _, shares in failing.waiting], NEVER).opposite()


def _fails(ruleset: RuleSet, branch: Branch, planned: Declaration) -> bool:
    """Play one member's tries, and say whether they all fail."""
    for declared in member_declarations(ruleset, branch, planned):
        context, outcome = ruleset.resolved(branch, declared)
        if outcome.is_success():
            return False
        outcome.bring_about(context)
    return True


def _without(position: AnyPosition, done: list[int]) -> AnyPosition:
    """Leave out the members who have acted. It does not matter to the rest which has a hold."""
    holds = [
        replace(
            hold,
            holder=NOBODY if hold.holder in done else hold.holder,
            victim=NOBODY if hold.victim in done else hold.victim,
        )
        for hold in position.holds
    ]
    fighters = tuple([fighter for fighter in position.fighters if fighter.id not in done])
    return replace(position, fighters=fighters, holds=tuple(sorted(holds, key=repr)), ground=())
