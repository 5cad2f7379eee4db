"""What looking ahead assumes of a victim: they fight back in every way that the clock allows."""

from __future__ import annotations

from rules.analysis.branches import Branch, branches
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.running.questions import Choice, Query
from rules.engine.state.changes import changes_between
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.chance import NEVER, Chance


class Resisted(Branch):
    def ask(self, question: Choice | Query) -> int:
        if isinstance(question, Choice) and question.who:
            return question.resisting
        if self.decided:
            return super().ask(question)
        raise Unknowable


def struggle(ruleset: RuleSet, branch: Resisted, holder: int, victim: int) -> None:
    """One decision: the victim tries to break the hold, or with no `holder` any. Others wait."""
    actor = branch.at.actor
    attempt = _attempt(ruleset, branch.at, holder, victim) if actor in (victim, NOBODY) else None
    if attempt:
        ruleset.act(branch, attempt)
    if not attempt or actor == NOBODY:
        ruleset.turns.wait(branch)


def _attempt(ruleset: RuleSet, at: AnyPosition, holder: int, victim: int) -> Declaration | None:
    """On the oldest hold that allows one, or on all at once if that leaves fewer on average."""
    record, best = ruleset.schema.declaration.record, None
    for one in [holder] if holder else [hold.holder for hold in at.holds_on(victim)]:
        if not (best or ruleset.obstacle(at, record(victim, ruleset.break_action, one))):
            best = record(victim, ruleset.break_action, one)
    for name in () if holder else ruleset.mass_breaks:
        other = record(victim, name)
        if not ruleset.obstacle(at, other) and (
            not best or _holds_left(ruleset, at, other) < _holds_left(ruleset, at, best)
        ):
            best = other
    return best


def _holds_left(ruleset: RuleSet, at: AnyPosition, attempt: Declaration) -> Chance:
    mean = NEVER
    for branch, _ in branches(Resisted, ruleset.schema, at, lambda b: ruleset.act(b, attempt)):
        mean += branch.chance() * Chance(len(branch.at.holds_on(attempt.who)))
    return mean


def key_of(origin: AnyPosition, at: AnyPosition) -> str:
    """Equal for equal positions, so that they can be merged."""
    return repr(changes_between(origin, at))
