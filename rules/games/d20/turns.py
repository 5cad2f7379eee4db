"""Rounds in which each game counts its own kinds of action."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.engine import THE_TURN, Cost, Roll, number, something_else, value
from rules.games.common.rounds import NEXT_ROUND, Rounds
from rules.games.d20.records import Fighter, Position, Runner

END_TURN = "end-turn"


@dataclass(frozen=True)
class Spend(Cost):
    kind: str = ""
    varies: Callable[[Any], Cost] | None = None

    def of(self, context: Any) -> Cost:
        return self.varies(context) if self.varies else self


def spending(kind: str, words: str = "") -> Spend:
    return Spend(1, False, words, kind)


class Economy:
    """What a turn has. `spent` is the kind of each action so far."""

    main: Spend  # what anything else costs, such as a spell
    keeping: Cost | None = None  # what it costs to keep a hold from lapsing

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        raise NotImplementedError

    def left(self, position: Position, me: Fighter) -> list[str]:
        """In words. With nothing, the turn is over."""
        raise NotImplementedError

    def lost(self, position: Position, me: Fighter) -> tuple[str, ...]:
        """What counts as spent when their turn starts."""
        return ()

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Whether all that is left is movement, for which there is no use without a map."""
        return False

    def opening(self, position: Position, who: int) -> object:
        """Whatever the last action has made possible, for the next one only."""
        return None


class Counted(Rounds):
    def __init__(self, economy: Economy, upkeep: Callable[[Any, Any], None]) -> None:
        super().__init__(upkeep=upkeep)
        self.economy = economy
        self.actions = (something_else(Spend(1, varies=self._main_or_the_rest)), NEXT_ROUND)

    def _main_or_the_rest(self, context: Any) -> Cost:
        """Return the cost of Something else: the main action, or else all that is left."""
        return (
            THE_TURN
            if self.why_not_pay(context.position, context.who, self.economy.main)
            else self.economy.main
        )

    def tick(self, runner: Any) -> bool:
        position: Position = runner.position
        if position.house.initiative == "rolled":
            for fighter in position.standing():
                if fighter.count is None:
                    _roll_initiative(runner, fighter)
                    return True
        if (
            position.actor
            and position.spent
            and not self.economy.left(position, position.fighter(position.actor))
        ):
            self.wait(runner)
            return True
        return super().tick(runner)

    def why_not_pay(self, position: Any, who: int, cost: Cost) -> str:
        if not (isinstance(cost, Spend) and who and position.actor == who):
            return ""
        me = position.fighter(who)
        if self.economy.allows(position, me, position.spent, cost.kind):
            return ""
        left = " or ".join(self.economy.left(position, me))
        return f"{me.name} has only {left} left" if left else f"{me.name} has no action left"

    def pay(self, runner: Any, who: int, cost: Cost) -> None:
        if not isinstance(cost, Spend):
            super().pay(runner, who, cost)
        elif runner.position.actor == who:
            runner.set(spent=runner.position.spent + (cost.kind,))

    def begin_turn(self, runner: Any, fighter: Any) -> None:
        runner.set(spent=self.economy.lost(runner.position, fighter))
        if fighter.reactions:
            runner.change(fighter.id, reactions=0)
        super().begin_turn(runner, fighter)

    def stage(self, position: Any, who: int, foe: int) -> object:
        return position.spent, bool(self.economy.opening(position, who))

    def progress(self, runner: Any) -> str:
        position = runner.position
        left = (
            self.economy.left(position, position.fighter(position.actor)) if position.actor else []
        )
        return f" · {' or '.join(left)} left" if left else ""

    def order(self, position: Any) -> list[Any]:
        """Ties go to the higher modifier, and then by the list."""
        standing = position.standing()
        if position.house.initiative != "rolled":
            return cast("list[Any]", standing)
        ranks = [(-(f.count or 0), -(f.sheet.initiative or 0), n) for n, f in enumerate(standing)]
        return [standing[place] for _, _, place in sorted(ranks)]

    def forced(self, runner: Any) -> Any:
        position: Position = runner.position
        is_idle = (
            position.actor
            and position.spent
            and self.economy.is_idle(position, position.fighter(position.actor))
        )
        return runner.schema.declaration.record(position.actor, END_TURN) if is_idle else None

    def left_to(self, position: Any, ids: tuple[int, ...]) -> Any:
        """A holder is taken to keep a hold up."""
        holds = [hold if hold.eased() else replace(hold, end=None) for hold in position.holds]
        return replace(position, holds=tuple(holds))


def _roll_initiative(runner: Runner, fighter: Fighter) -> None:
    face = runner.roll(Roll(fighter.name, ("initiative",), 1, 20))
    runner.change(fighter.id, count=face + value(runner, number(fighter, "initiative")))
