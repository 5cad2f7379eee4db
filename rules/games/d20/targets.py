"""The ways in which the d20 games' actions choose their targets."""

from dataclasses import replace
from typing import Any

from rules.engine import A_HOLDER, Another, Declaration, TargetChoice, Targeting, fill_for_fight
from rules.errors import quoted
from rules.games.d20.records import UNARMED


class _WithAWeapon(Another):
    """The targeting of an attack, which chooses a foe and the weapon to use."""

    caption = "{target}, with the {weapon}"

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer an attack on the target with each ready weapon that is worth listing."""
        me = position.fighter(who)
        names = [weapon.name for weapon in me.ready()]
        has_better = names[1:] and not (position.in_holds_with(who) and not me.sheet.naturals)
        offered = [
            name
            for name in names
            if name != UNARMED or not has_better or name in map(str, me.sheet.naturals)
        ]
        return [{"target": target, "weapon": name} for name in offered]

    def completed(self, context: Any) -> Declaration:
        """Return the declaration with the actor's first ready weapon, if it names none."""
        declared: Declaration = context.declared
        return replace(declared, weapon=declared.weapon or context.actor.ready()[0].name)

    def obstacle(self, context: Any) -> str:
        """Return why the weapon is not ready or the target cannot be aimed at, or else ""."""
        name = context.declared.weapon
        if context.actor.wielding(name):
            return super().obstacle(context)
        return f"{context.actor.name} has no {quoted(name)} ready"


class _Ally(Another):
    caption = "{target}"
    takes_target = False

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer each other fighter on the actor's side who is still in the fight."""
        side = position.fighter(who).side
        return [{"target": f.id} for f in position.standing() if f.side == side and f.id != who]


class _InAHold(Targeting):
    """The targeting of someone in a hold with the actor. It prefers the selected target."""

    def __init__(self, is_held: bool = False, holds_only: bool = False) -> None:
        self.is_held, self.is_holding = is_held, not is_held
        self.takes_target = not is_held
        self.caption = "from {target}" if is_held else ""
        self._holds_only = holds_only

    def _others(self, position: Any, who: int) -> list[int]:
        """List the fighters in a hold with `who`, or with `holds_only` just those they hold."""
        if self._holds_only:
            return [hold.victim for hold in position.holds_by(who)]
        return list(position.in_holds_with(who))

    def choices(self, position: Any, who: int, target: int) -> list[TargetChoice]:
        """Offer one fighter who is in a hold with the actor, preferring the picked target."""
        others = self._others(position, who)
        return [{"target": target if target in others else others[0]}] if others else []

    def obstacle(self, context: Any) -> str:
        """Return a refusal if the target is not in a suitable hold with the actor, or else ""."""
        if context.whom in self._others(context.position, context.who):
            return ""
        doing = "holding" if self._holds_only else "grappling"
        return fill_for_fight(
            f"{{actor}} is not {doing} " + ("{target}" if context.whom else "anyone"), context
        )


FROM_A_HOLDER = type(A_HOLDER)()
FROM_A_HOLDER.caption = "from {target}"
WITH_A_WEAPON = _WithAWeapon()
AN_ALLY = _Ally()
ONE_HELD = _InAHold(holds_only=True)
A_GRAPPLER = _InAHold()
OUT_OF_A_GRAPPLE = _InAHold(is_held=True)
