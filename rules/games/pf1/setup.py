"""Forms and ready opponents for PF1."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from rules.engine import AnyPosition
from rules.games.d20.third.setup import PARTY, ThirdSetup, opponents
from rules.games.pf1.ready_moves import READY_MOVES
from rules.games.pf1.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer

_IN_A_GRAPPLE = ("grapple", "damage", "pin", "move", "tie-up")


class _Setup(ThirdSetup):
    ready_moves = READY_MOVES
    key_inputs = "hp ac +cmb cmd"
    quick = replace(
        ThirdSetup.quick, extras=ThirdSetup.quick.extras + ((1, "not_humanoid", _IN_A_GRAPPLE),)
    )

    def as_next_acting(self, position: Any, who: int) -> AnyPosition:
        """Go on to the next round after taking hold, as that took this round's standard action."""
        is_new = any([hold.since == position.round for hold in position.holds_by(who)])
        return cast(
            "AnyPosition", replace(position, round=position.round + 1) if is_new else position
        )

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted PF1 fighters."""
        from rules.games.d20.importing.third import PF1

        return PF1


SETUP = _Setup(RULESET, PARTY, opponents({}))
