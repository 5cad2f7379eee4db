"""What a fight in rounds, with hit points, is made of. A rule set extends these records."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from rules.engine.errors import Invalid
from rules.engine.running.context import Bout
from rules.engine.running.runner import Play as AnyGamesPlay
from rules.engine.state import position
from rules.engine.state import schema as shared
from rules.engine.state.declarations import Declaration
from rules.engine.state.meters import Meter
from rules.engine.state.position import End, Hold
from rules.engine.state.schema import FLAG, NAME, Schema
from rules.engine.values.kinds import Field, Kind, Many, Number, OneOf, Shape

LAST_ROUND = 9_999_999
ROUND = Number(0, LAST_ROUND)
HIT_POINTS = Meter("hp", "hp", "down")
INITIATIVE = Field(
    "initiative",
    OneOf(("list", "side", "table"), ("In list order", "By side, on a d6", "Kept on paper")),
    "Who goes when",
    "On paper, anyone may act at any time and you say when a round ends.",
)


@dataclass(frozen=True)
class Fighter(position.Fighter):
    hp_lost: int = 0
    acted_in: int = 0  # the last round in which they had their turn


@dataclass(frozen=True)
class House(position.House):
    initiative: str = "list"


F_co = TypeVar("F_co", bound=Fighter, covariant=True)
H_co = TypeVar("H_co", bound=Hold, covariant=True)


@dataclass(frozen=True)
class Position(position.Position[F_co, H_co], Generic[F_co, H_co]):
    house: House
    round: int = 1
    has_opened: bool = False  # whatever starts this round has happened
    side_order: tuple[str, ...] = ()
    actions_left: int = 0  # of the actor's turn

    def time(self) -> int:
        return self.round

    def is_on_paper(self) -> bool:
        return self.house.initiative == "table"

    def on_new_round(self) -> dict[str, object]:
        """New values for a rule set's own fields."""
        return {}

    def next_turn_of(self, who: int, moment: str) -> End:
        """Its "start" or "end", for a condition that lasts until then."""
        has_gone = self.is_on_paper() or self.fighter(who).acted_in >= self.round
        return End(moment, who, self.round + 1 if has_gone or self.actor == who else self.round)


AnyPosition: TypeAlias = Position[Fighter, Hold]
Play: TypeAlias = AnyGamesPlay[AnyPosition]
RoundsBout: TypeAlias = Bout[AnyPosition, Fighter, Declaration]
Extension: TypeAlias = tuple[type, tuple[Field, ...]]  # a record, and the fields that it adds


def schema(
    sheet: Shape,
    weapon: Kind = NAME,
    parts: tuple[str, ...] = ("", "body"),
    settings: tuple[Field, ...] = (),
    house: Extension = (House, ()),
    fighter: Extension = (Fighter, ()),
    hold: Extension = (Hold, ()),
    position: Extension = (Position, ()),
    declaration: Extension = (Declaration, ()),
    shown: tuple[str, ...] = ("weapon",),
    armor: tuple[str, tuple[int, ...]] = ("", ()),
    initiative: Field = INITIATIVE,
    tallies: tuple[Meter, ...] = (),
) -> Schema:
    """The records of a game that has rounds and hit points."""
    part, settings = OneOf(parts), (initiative,) + settings
    early = tuple([field for field in settings if not field.is_spare])  # spare ones are stored last
    houses = Shape(house[0], (shared.CELLS,) + early + house[1] + settings[len(early) :])
    own = (Field("hp_lost", shared.LOSS), Field("acted_in", ROUND)) + fighter[1] + (shared.MARKS,)
    own += (Field("carried", Many(weapon, shared.MOST_WEAPONS), is_spare=True), shared.UNCOUNTED)
    fighters = Shape(fighter[0], shared.fighter_fields(sheet, weapon) + own)
    holds = Shape(hold[0], shared.hold_fields(part) + hold[1])
    clock = (
        Field("round", Number(1, LAST_ROUND)),
        Field("has_opened", FLAG),
        Field("side_order", Many(NAME, 100)),
        Field("actions_left", Number(0, 12)),
    )
    first = shared.position_fields(houses, fighters, holds, weapon)
    positions = Shape(position[0], first + clock + position[1] + shared.POSITION_TAIL)
    moves = Shape(declaration[0], shared.declaration_fields(part) + declaration[1])
    return Schema(
        positions,
        fighters,
        sheet,
        houses,
        moves,
        weapon,
        settings,
        (HIT_POINTS,) + tallies,
        shown,
        armor,
    )


def check_order(at: AnyPosition) -> None:
    if any(fighter.acted_in > at.round for fighter in at.fighters):
        raise Invalid("A fighter has acted in a round that has not come")
    if len(set(at.side_order)) < len(at.side_order):
        raise Invalid("A side has two places in the order")
