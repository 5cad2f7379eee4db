"""The conditions of these rules, and where each is kept."""

from __future__ import annotations

from typing import cast

from rules.engine.definitions.conditions import Condition, InField, InHold
from rules.engine.running.runner import AnyPlay
from rules.engine.state.position import NOBODY, AnyPosition, End, Mark
from rules.engine.state.position import Fighter as AnyFighter
from rules.games.mists.records import LIMBS, Fighter, Hold, Play
from rules.games.mists.wounds import disable


class _Disabled(Condition):
    def __init__(self, limb: str) -> None:
        super().__init__(f"{limb}-disabled", "{0}’s " + f"{limb} is disabled".replace("-", " "))
        self._limb = limb

    def marks(self, at: AnyPosition, fighter: AnyFighter) -> list[Mark]:
        return [Mark(self.name)] if self._limb in cast("Fighter", fighter).disabled else []

    def put(
        self, play: AnyPlay, who: int, source: int = NOBODY, value: int = 1, end: End | None = None
    ) -> None:
        disable(cast("Play", play), who, self._limb)

    def lift(self, play: AnyPlay, who: int) -> None:
        disabled = cast("Play", play).at.fighter(who).disabled
        play.change(who, disabled=tuple([limb for limb in disabled if limb != self._limb]))


SUBDUED: InHold[Hold] = InHold(
    "subdued", "subdues", then=lambda play, who: play.end_holds_by(who, "hold-ends-subdued")
)

CONDITIONS = (
    SUBDUED,
    InField("spent", "{0}’s next blow is spent", shown=False),
    InField("kick_wait", "{0} must wait to kick again", shown=False, settable=False),
    InHold("tried", "attempts", "{0}’s next break is a die harder", shown=False, settable=False),
) + tuple([_Disabled(limb) for limb in LIMBS])
