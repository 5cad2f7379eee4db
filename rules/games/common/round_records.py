"""The records of a fight that has rounds and hit points. A rule set extends them."""

from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from rules import engine
from rules.engine import (
    FLAG,
    LOSS,
    NAME,
    ActionContext,
    Declaration,
    End,
    Hold,
    Kind,
    Many,
    Meter,
    Number,
    OneOf,
    Schema,
    Shape,
    public,
)
from rules.engine import Runner as AnyGamesRunner
from rules.errors import Invalid

LAST_ROUND = 9_999_999
ROUND = Number(0, LAST_ROUND)
HIT_POINTS = Meter("hp", "hp", "down")


@dataclass(frozen=True)
class Fighter(engine.Fighter):
    hp_lost: int = public(LOSS, 0)
    acted_in: int = public(ROUND, 0)  # This is the last round in which they had their turn.


@dataclass(frozen=True)
class House(engine.House):
    initiative: str = public(
        OneOf(("list", "side", "table"), ("In list order", "By side, on a d6", "Kept on paper")),
        "list",
        "Who goes when",
        "On paper, anyone may act at any time and you say when a round ends.",
    )


F_co = TypeVar("F_co", bound=Fighter, covariant=True)
H_co = TypeVar("H_co", bound=Hold, covariant=True)


@dataclass(frozen=True)
class Position(engine.Position[F_co, H_co], Generic[F_co, H_co]):
    house: House
    round: int = public(Number(1, LAST_ROUND), 1)
    has_opened: bool = public(FLAG, False)  # This is set once the start of the round has been run.
    side_order: tuple[str, ...] = public(Many(NAME, 100), ())
    actions_left: int = public(Number(0, 12), 0)  # The actor has this many left in their turn.

    def time(self) -> int:
        """Return the present time, which is the number of the round."""
        return self.round

    def is_on_paper(self) -> bool:
        """Say whether the table keeps the order of turns on paper, so that anyone may act."""
        return self.house.initiative == "table"

    def on_new_round(self) -> dict[str, object]:
        """Return the values that a rule set's own fields take when a new round begins."""
        return {}

    def next_turn_of(self, who: int, moment: str) -> End:
        """Return the "start" or "end" of a fighter's next turn, as the end of a condition."""
        has_gone = self.is_on_paper() or self.fighter(who).acted_in >= self.round
        return End(moment, who, self.round + 1 if has_gone or self.actor == who else self.round)


AnyPosition: TypeAlias = Position[Fighter, Hold]
Runner: TypeAlias = AnyGamesRunner[AnyPosition]
RoundsContext: TypeAlias = ActionContext[AnyPosition, Fighter, Declaration]


def schema(sheet: Shape, weapon: Kind = NAME, parts: tuple[str, ...] = (), **own: Any) -> Schema:
    """Return the schema of a game with rounds and hit points.

    `parts` are what can be held besides the body. `own` replaces any other argument of `Schema`.
    """
    usual: dict[str, Any] = {"position": Position, "fighter": Fighter, "hold": Hold, "house": House}
    usual.update(declaration=Declaration, meters=(HIT_POINTS,))
    return Schema(
        sheet=sheet, kinds={"weapon": weapon, "part": OneOf(("", "body") + parts)}, **usual | own
    )


def check_order(position: AnyPosition) -> None:
    """Raise Invalid if a fighter has acted in a future round, or a side is in the order twice."""
    if any(fighter.acted_in > position.round for fighter in position.fighters):
        raise Invalid("A fighter has acted in a round that has not come")
    if len(set(position.side_order)) < len(position.side_order):
        raise Invalid("A side has two places in the order")
