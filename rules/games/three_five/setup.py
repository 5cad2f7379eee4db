"""Forms and ready opponents for 3.5."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rules.games.common.setup import ReadyMove
from rules.games.d20.third.setup import PARTY, ThirdSetup, opponents
from rules.games.three_five.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer


class _Setup(ThirdSetup):
    key_inputs = "hp ac +grapple"

    def ready_moves(self) -> tuple[ReadyMove, ...]:
        """Load and return the spells that the editor offers."""
        from rules.games.three_five.ready_moves import READY_MOVES

        return READY_MOVES

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted 3.5 fighters."""
        from rules.games.d20.importing.third import THREE_FIVE

        return THREE_FIVE


SETUP = _Setup(RULESET, PARTY, opponents({"stable": True}))
