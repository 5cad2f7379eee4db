"""What a fighter sets out to do."""

from __future__ import annotations

from dataclasses import dataclass

from rules.engine.state.position import NOBODY


@dataclass(frozen=True)
class Declaration:
    """Rule sets add the details that their actions take."""

    who: int
    do: str
    target: int = NOBODY
    victim: int = NOBODY
    part: str = ""
    weapon: str = ""
    modifier: int = 0
    die_modifier: int = 0

    def tidied(self) -> Declaration:
        """With one spelling for each meaning."""
        return self
