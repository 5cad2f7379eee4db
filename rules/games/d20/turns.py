"""The costs of actions, and the base of each game's rules for what fits in a turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.engine import Cost
from rules.games.d20.records import Fighter, Position

END_TURN = "end-turn"


@dataclass(frozen=True)
class Spend(Cost):
    """A cost that uses up one kind of action, such as a move action.

    If the kind depends on the action's context, `varies` returns the real cost.
    """

    kind: str = ""
    varies: Callable[[Any], Cost] | None = None

    def of(self, context: Any) -> Cost:
        """Return the cost for this context, which is this one unless it `varies`."""
        return self.varies(context) if self.varies else self


def spending(kind: str, words: str = "", on_a_card: str = "") -> Spend:
    """Return the cost of one action of a kind. `words` is what the page calls it."""
    return Spend(1, False, words, on_a_card, kind)


class Economy:
    """One game's rules for which actions fit in a turn."""

    main: Spend  # This is the cost of Something else, such as a spell.
    quick: Spend | None = None  # This is the cost of a bonus or swift action, if there are any.
    keeping: Cost | None = None  # This is the cost of keeping a hold from lapsing.

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether a fighter can take an action of this kind after the kinds in `spent`."""
        raise NotImplementedError

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for each thing that is left of the turn. With none, the turn is over."""
        raise NotImplementedError

    def lost(self, position: Position, me: Fighter) -> tuple[str, ...]:
        """Return the kinds of action that already count as spent when a fighter's turn starts."""
        return ()

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Say whether all that is left of the turn is movement that is of no use without a map."""
        return False

    def opening(self, position: Position, who: int) -> object:
        """Return any follow-up that the last action has allowed, for the next action only."""
        return None
