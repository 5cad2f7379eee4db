"""Saved parties and encounters, and the position in which their fighters start."""

from dataclasses import dataclass, replace

from rules.engine import (
    LOSS,
    MOST_FIGHTERS,
    NAME,
    AnyPosition,
    Cell,
    Fighter,
    House,
    Many,
    Maybe,
    OneOf,
    PerGame,
    RuleSet,
    check_position,
    side_named,
    stored,
    unused_name,
)
from rules.games.common.setup import Recruit

PARTY, ENCOUNTER = "party", "encounter"


@dataclass(frozen=True)
class Member:
    """One fighter in a saved party or encounter."""

    side: str = stored(NAME)
    recruit: Recruit = stored(PerGame("recruit"))
    lost: int = stored(LOSS, 0)  # This much is gone from the first meter, such as hit points.


@dataclass(frozen=True)
class Group:
    """A saved party or a prepared encounter."""

    kind: str = stored(OneOf((PARTY, ENCOUNTER)))
    name: str = stored(NAME)
    members: tuple[Member, ...] = stored(Many(PerGame("member"), MOST_FIGHTERS))
    # A group may have house rules of its own.
    house: House | None = stored(Maybe(PerGame("house")), None)

    def fighters(self, ruleset: RuleSet) -> list[Fighter]:
        """Return the members as fighters, with their losses but as yet without ids."""
        fresh = [ruleset.recruit(0, m.recruit.name, m.side, m.recruit.sheet) for m in self.members]
        return [ruleset.meters[0].losing(f, m.lost) for f, m in zip(fresh, self.members)]

    def names(self) -> list[str]:
        return [member.recruit.name for member in self.members]

    def cells(self) -> list[tuple[Cell, ...]]:
        """Return, for each member, the table cells that their weapons need."""
        return [member.recruit.cells for member in self.members]


def with_rows(house: House, brought: list[tuple[Cell, ...]]) -> House:
    """Return the house rules, adding any table rows that the fighters bring and they lack."""
    for cells in brought:
        rows = [cell.row for cell in house.cells]
        lacking = tuple([cell for cell in cells if cell.row not in rows])
        if lacking:
            house = replace(house, cells=house.cells + lacking)
    return house


def opening_position(ruleset: RuleSet, house: House, fighters: list[Fighter]) -> AnyPosition:
    """Return the opening position of a fight, numbering the fighters and making names unique."""
    roster: list[Fighter] = []
    for fighter in fighters:
        name = unused_name(fighter.name, [other.name for other in roster])
        side = side_named(fighter.side, [other.side for other in roster])
        roster.append(replace(fighter, id=len(roster) + 1, name=name, side=side))
    position = ruleset.opening(house, roster)
    check_position(ruleset, position)
    return position
