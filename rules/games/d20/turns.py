"""Rounds in which each game counts its own kinds of action."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.engine.definitions.actions import THE_TURN, Cost
from rules.engine.definitions.custom import something_else
from rules.engine.running.questions import Roll
from rules.engine.running.unknowns import number, value
from rules.games.common.turns.rounds import NEXT_ROUND, Rounds
from rules.games.d20.records import Fighter, Play, Position

END_TURN = "end-turn"


@dataclass(frozen=True)
class Spend(Cost):
    kind: str = ""
    varies: Callable[[Any], Cost] | None = None

    def of(self, bout: Any) -> Cost:
        return self.varies(bout) if self.varies else self


def spending(kind: str, words: str = "") -> Spend:
    return Spend(1, False, words, kind)


class Economy:
    """What a turn has. `spent` is the kind of each action so far."""

    main: Spend  # what anything else costs, such as a spell
    keeping: Cost | None = None  # what it costs to keep a hold from lapsing

    def allows(self, at: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        raise NotImplementedError

    def left(self, at: Position, me: Fighter) -> list[str]:
        """In words. With nothing, the turn is over."""
        raise NotImplementedError

    def lost(self, at: Position, me: Fighter) -> tuple[str, ...]:
        """What counts as spent when their turn starts."""
        return ()

    def is_idle(self, at: Position, me: Fighter) -> bool:
        """Whether all that is left is movement, for which there is no use without a map."""
        return False

    def opening(self, at: Position, who: int) -> object:
        """Whatever the last action has made possible, for the next one only."""
        return None


class Counted(Rounds):
    def __init__(self, economy: Economy, upkeep: Callable[[Any, Any], None]) -> None:
        super().__init__(upkeep=upkeep)
        self.economy = economy
        self.actions = (something_else(Spend(1, varies=self._main_or_the_rest)), NEXT_ROUND)

    def _main_or_the_rest(self, bout: Any) -> Cost:
        """Return the cost of Something else: the main action, or else all that is left."""
        return (
            THE_TURN
            if self.why_not_pay(bout.at, bout.who, self.economy.main)
            else self.economy.main
        )

    def tick(self, play: Any) -> bool:
        at: Position = play.at
        if at.house.initiative == "rolled":
            for fighter in at.standing():
                if fighter.count is None:
                    _roll_initiative(play, fighter)
                    return True
        if at.actor and at.spent and not self.economy.left(at, at.fighter(at.actor)):
            self.wait(play)
            return True
        return super().tick(play)

    def why_not_pay(self, at: Any, who: int, cost: Cost) -> str:
        if not (isinstance(cost, Spend) and who and at.actor == who):
            return ""
        me = at.fighter(who)
        if self.economy.allows(at, me, at.spent, cost.kind):
            return ""
        left = " or ".join(self.economy.left(at, me))
        return f"{me.name} has only {left} left" if left else f"{me.name} has no action left"

    def pay(self, play: Any, who: int, cost: Cost) -> None:
        if not isinstance(cost, Spend):
            super().pay(play, who, cost)
        elif play.at.actor == who:
            play.set(spent=play.at.spent + (cost.kind,))

    def begin_turn(self, play: Any, fighter: Any) -> None:
        play.set(spent=self.economy.lost(play.at, fighter))
        if fighter.reactions:
            play.change(fighter.id, reactions=0)
        super().begin_turn(play, fighter)

    def stage(self, at: Any, who: int, foe: int) -> object:
        return at.spent, bool(self.economy.opening(at, who))

    def progress(self, play: Any) -> str:
        at = play.at
        left = self.economy.left(at, at.fighter(at.actor)) if at.actor else []
        return f" · {' or '.join(left)} left" if left else ""

    def order(self, at: Any) -> list[Any]:
        """Ties go to the higher modifier, and then by the list."""
        standing = at.standing()
        if at.house.initiative != "rolled":
            return cast("list[Any]", standing)
        ranks = [(-(f.count or 0), -(f.sheet.initiative or 0), n) for n, f in enumerate(standing)]
        return [standing[place] for _, _, place in sorted(ranks)]

    def forced(self, play: Any) -> Any:
        at: Position = play.at
        is_idle = at.actor and at.spent and self.economy.is_idle(at, at.fighter(at.actor))
        return play.schema.declaration.record(at.actor, END_TURN) if is_idle else None

    def left_to(self, at: Any, ids: tuple[int, ...]) -> Any:
        """A holder is taken to keep a hold up."""
        holds = [hold if hold.eased() else replace(hold, end=None) for hold in at.holds]
        return replace(at, holds=tuple(holds))


def _roll_initiative(play: Play, fighter: Fighter) -> None:
    face = play.roll(Roll(fighter.name, ("initiative",), 1, 20))
    play.change(fighter.id, count=face + value(play, number(fighter, "initiative")))
