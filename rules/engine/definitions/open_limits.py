"""The limits of a move that is allowed only because a size is unknown.

A requirement cannot ask the GM, so it gives the move the benefit of the doubt. Whoever shows or
plays the move must then state the limit.
"""

from dataclasses import replace

from rules.engine.definitions.actions import AnyAction, AnyRequirement, first_unmet
from rules.engine.running.context import AnyContext
from rules.engine.running.runner import AnyRunner
from rules.engine.running.unknowns import Told
from rules.engine.state.position import AnyPosition, Bound
from rules.engine.values.kinds import ANY_NUMBER


class OpenLimits:
    """The requirements of an allowed action that the GM's answers could still break."""

    def __init__(self, action: AnyAction, context: AnyContext) -> None:
        self._context = context
        doubtful = context.run_by(self._told(False))
        self._requirements: tuple[AnyRequirement, ...] = ()
        self.refusals: list[str] = []  # Each is what a requirement would say if it were broken.
        for required in action.requires:
            refusal = required.why_not(doubtful)
            if refusal and not required.why_not(context):
                self._requirements += (required,)
                self.refusals.append(refusal)
        # This is the position as it would be if every limit were known to be met.
        self.if_met: AnyPosition = context.position
        if self._requirements:
            hopeful = self._told(True)
            self.ask(hopeful)
            self.if_met = hopeful.position

    def _told(self, answer: bool) -> Told:
        """Return a runner at the move's position, which gives this answer to every question."""
        return Told(self._context.runner.rules, self._context.position, answer)

    def ask(self, runner: AnyRunner) -> None:
        """Put the question behind each limit to a runner, who learns the answers."""
        first_unmet(self._requirements, self._context.run_by(runner))

    def in_doubt_again(self, after: AnyPosition) -> AnyPosition:
        """Return a position that followed from `if_met`, without what was supposed there.

        Whatever the GM has said since then is kept.
        """
        before = {bound.key: bound for bound in self._context.position.bounds}
        supposed = {bound.key: bound for bound in self.if_met.bounds}
        kept = []
        for bound in after.bounds:
            unbounded = Bound(bound.key, *ANY_NUMBER.limits())
            known, taken = before.get(bound.key, unbounded), supposed.get(bound.key, unbounded)
            low = known.low if bound.low == taken.low else bound.low
            high = known.high if bound.high == taken.high else bound.high
            if (low, high) != (unbounded.low, unbounded.high):
                kept.append(Bound(bound.key, low, high))
        return replace(after, bounds=tuple(kept))
