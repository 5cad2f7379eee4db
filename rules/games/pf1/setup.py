"""Forms and ready opponents for PF1."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from rules.engine import AnyPosition
from rules.games.common.setup import ReadyMove
from rules.games.d20.third.setup import PARTY, ThirdSetup, opponents
from rules.games.pf1.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer

_IN_A_GRAPPLE = ("grapple", "damage", "pin", "move", "tie-up")


class _Setup(ThirdSetup):
    key_inputs = "hp ac +cmb cmd"
    quick = replace(
        ThirdSetup.quick, extras=ThirdSetup.quick.extras + ((1, "not_humanoid", _IN_A_GRAPPLE),)
    )

    def as_next_acting(self, position: Any, who: int) -> AnyPosition:
        """Count a fighter's new hold as from an earlier round, as taking it used up a turn."""
        position = super().as_next_acting(position, who)
        holds = [
            replace(h, since=h.since - 1) if (h.holder, h.since) == (who, position.round) else h
            for h in position.holds
        ]
        is_new = tuple(holds) != position.holds
        return cast("AnyPosition", replace(position, holds=tuple(holds)) if is_new else position)

    def ready_moves(self) -> tuple[ReadyMove, ...]:
        """Load and return the spells that the editor offers."""
        from rules.games.pf1.ready_moves import READY_MOVES

        return READY_MOVES

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted PF1 fighters."""
        from rules.games.d20.importing.third import PF1

        return PF1


SETUP = _Setup(RULESET, PARTY, opponents({}))
