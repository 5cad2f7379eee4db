"""Whom the d20 games aim their actions at."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine.definitions.targeting import A_HOLDER, Aiming, Another, Whom
from rules.engine.errors import quoted
from rules.engine.state.moves import Declaration
from rules.games.d20.records import UNARMED


class _Armed(Another):
    """A foe, and the weapon to use."""

    caption = "{target}, with the {weapon}"

    def choices(self, at: Any, who: int, target: int) -> list[Aiming]:
        me = at.fighter(who)
        names = [weapon.name for weapon in me.ready()]
        has_better = names[1:] and not (at.in_holds_with(who) and not me.sheet.naturals)
        offered = [
            name
            for name in names
            if name != UNARMED or not has_better or name in map(str, me.sheet.naturals)
        ]
        return [{"target": target, "weapon": name} for name in offered]

    def completed(self, bout: Any) -> Declaration:
        declared: Declaration = bout.declared
        return replace(declared, weapon=declared.weapon or bout.actor.ready()[0].name)

    def obstacle(self, bout: Any) -> str:
        name = bout.declared.weapon
        if bout.actor.wielding(name):
            return super().obstacle(bout)
        return f"{bout.actor.name} has no {quoted(name)} ready"


class _Ally(Another):
    caption = "{target}"
    takes_target = False

    def choices(self, at: Any, who: int, target: int) -> list[Aiming]:
        side = at.fighter(who).side
        return [{"target": f.id} for f in at.standing() if f.side == side and f.id != who]


class _Locked(Whom):
    """One of those in a hold with the actor: the one picked, if they are."""

    def __init__(self, is_held: bool = False, holds_only: bool = False) -> None:
        self.is_held, self.is_holding = is_held, not is_held
        self.takes_target = not is_held
        self.caption = "from {target}" if is_held else ""
        self._holds_only = holds_only

    def _others(self, at: Any, who: int) -> list[int]:
        others = [h.victim for h in at.holds_by(who)] if self._holds_only else at.in_holds_with(who)
        return list(others)

    def choices(self, at: Any, who: int, target: int) -> list[Aiming]:
        others = self._others(at, who)
        return [{"target": target if target in others else others[0]}] if others else []

    def obstacle(self, bout: Any) -> str:
        if bout.whom in self._others(bout.at, bout.who):
            return ""
        doing = "holding" if self._holds_only else "grappling"
        return f"{bout.actor.name} is not {doing} {bout.target.name if bout.whom else 'anyone'}"


FROM_A_HOLDER = type(A_HOLDER)()
FROM_A_HOLDER.caption = "from {target}"
WITH_A_WEAPON = _Armed()
AN_ALLY = _Ally()
ONE_HELD = _Locked(holds_only=True)
A_GRAPPLER = _Locked()
OUT_OF_A_GRAPPLE = _Locked(is_held=True)
