"""The turn of fifth edition: an action, movement and one free use of an object."""

from dataclasses import replace

from rules.engine import counted
from rules.games.d20.records import GRAPPLED, RESTRAINED, Fighter, Position
from rules.games.d20.turns import Economy, spending
from rules.games.fifth.conditions import can_move
from rules.games.fifth.records import MOST_ATTACKS, sheet_of

THE_ACTION, AN_ATTACK = spending("action", "the action"), spending("attack")
HALF_A_MOVE, THE_MOVE = spending("half", "half the speed"), spending("move")
_FREE_ONCE = spending("object", "free, once a turn")
AN_INTERACTION = replace(
    _FREE_ONCE,
    varies=lambda context: THE_ACTION if "object" in context.position.spent else _FREE_ONCE,
)


class ActionAndMove(Economy):
    main = THE_ACTION

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether the turn has room for an action of this kind after the kinds in `spent`."""
        if kind in ("half", "move"):
            return "move" not in spent and spent.count("half") < 2
        most = (sheet_of(me).attacks or MOST_ATTACKS) if kind == "attack" else 1
        return kind == "object" or ("action" not in spent and spent.count("attack") < most)

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for what is left of the turn, such as "the action" or "movement"."""
        spent, most = position.spent, sheet_of(me).attacks
        if self.allows(position, me, spent, "action"):
            return ["the action"]
        if self.allows(position, me, spent, "attack"):
            return [counted(most - spent.count("attack"), "attack") if most else "any other attack"]
        return (
            ["movement"]
            if self.allows(position, me, spent, "move") and can_move(position, me)
            else []
        )

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Say whether only movement is left, with no need to stand up and nobody to drag."""
        has_use = me.prone or position.holding_as(me.id, GRAPPLED, RESTRAINED)
        return self.left(position, me) == ["movement"] and not has_use
