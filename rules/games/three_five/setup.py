"""Forms and ready opponents for 3.5."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rules.games.d20.third.setup import PARTY, ThirdSetup, opponents
from rules.games.three_five.ready_moves import READY_MOVES
from rules.games.three_five.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer


class _Setup(ThirdSetup):
    ready_moves = READY_MOVES
    key_inputs = "hp ac +grapple"

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted 3.5 fighters."""
        from rules.games.d20.importing.third import THREE_FIVE

        return THREE_FIVE


SETUP = _Setup(RULESET, PARTY, opponents({"stable": True}))
