"""Rounds in which each game counts its own kinds of action."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from rules.engine import THE_TURN, Cost, Roll, number, something_else, value
from rules.games.common.rounds import NEXT_ROUND, Rounds
from rules.games.d20.records import Fighter, Position, Runner

END_TURN = "end-turn"


@dataclass(frozen=True)
class Spend(Cost):
    """A cost that uses up one kind of action, such as a move action.

    If the kind depends on the action's context, `varies` returns the real cost.
    """

    kind: str = ""
    varies: Callable[[Any], Cost] | None = None

    def of(self, context: Any) -> Cost:
        """Return the cost for this context, which is this one unless it `varies`."""
        return self.varies(context) if self.varies else self


def spending(kind: str, words: str = "") -> Spend:
    """Return the cost of one action of a kind. `words` is what the page calls it."""
    return Spend(1, False, words, kind)


class Economy:
    """One game's rules for which actions fit in a turn."""

    main: Spend  # This is the cost of Something else, such as a spell.
    keeping: Cost | None = None  # This is the cost of keeping a hold from lapsing.

    def allows(self, position: Position, me: Fighter, spent: tuple[str, ...], kind: str) -> bool:
        """Say whether a fighter can take an action of this kind after the kinds in `spent`."""
        raise NotImplementedError

    def left(self, position: Position, me: Fighter) -> list[str]:
        """Return words for each thing that is left of the turn. With none, the turn is over."""
        raise NotImplementedError

    def lost(self, position: Position, me: Fighter) -> tuple[str, ...]:
        """Return the kinds of action that already count as spent when a fighter's turn starts."""
        return ()

    def is_idle(self, position: Position, me: Fighter) -> bool:
        """Say whether all that is left of the turn is movement that is of no use without a map."""
        return False

    def opening(self, position: Position, who: int) -> object:
        """Return any follow-up that the last action has allowed, for the next action only."""
        return None


class CountedRounds(Rounds):
    """Rounds in which an `Economy` counts the actions of each turn."""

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
        """Take one automatic step, such as rolling initiative, and say whether there was one."""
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
        """Return why what is left of a fighter's turn cannot cover a cost, or "" if it can."""
        if not (isinstance(cost, Spend) and who and position.actor == who):
            return ""
        me = position.fighter(who)
        if self.economy.allows(position, me, position.spent, cost.kind):
            return ""
        left = " or ".join(self.economy.left(position, me))
        return f"{me.name} has only {left} left" if left else f"{me.name} has no action left"

    def pay(self, runner: Any, who: int, cost: Cost) -> None:
        """Take a cost out of a fighter's turn. A `Spend` made out of turn is free."""
        if not isinstance(cost, Spend):
            super().pay(runner, who, cost)
        elif runner.position.actor == who:
            runner.set(spent=runner.position.spent + (cost.kind,))

    def begin_turn(self, runner: Any, fighter: Any) -> None:
        """Start a fighter's turn, with their actions and reactions renewed."""
        runner.set(spent=self.economy.lost(runner.position, fighter))
        if fighter.reactions:
            runner.change(fighter.id, reactions=0)
        super().begin_turn(runner, fighter)

    def stage(self, position: Any, who: int, foe: int) -> object:
        """Return how far the turn has come: the actions spent, and whether a follow-up is open."""
        return position.spent, bool(self.economy.opening(position, who))

    def progress(self, runner: Any) -> str:
        """Return " · a move action left" or the like for a heading, or "" if nothing is left."""
        position = runner.position
        left = (
            self.economy.left(position, position.fighter(position.actor)) if position.actor else []
        )
        return f" · {' or '.join(left)} left" if left else ""

    def order(self, position: Any) -> list[Any]:
        """Return the fighters in turn order. Ties go to the higher modifier, then by the list."""
        standing = position.standing()
        if position.house.initiative != "rolled":
            return cast("list[Any]", standing)
        ranks = [(-(f.count or 0), -(f.sheet.initiative or 0), n) for n, f in enumerate(standing)]
        return [standing[place] for _, _, place in sorted(ranks)]

    def forced(self, runner: Any) -> Any:
        """Return End turn if the actor has only useless movement left, or else None."""
        position: Position = runner.position
        is_idle = (
            position.actor
            and position.spent
            and self.economy.is_idle(position, position.fighter(position.actor))
        )
        return runner.schema.declaration.record(position.actor, END_TURN) if is_idle else None

    def for_lookahead(self, position: Any, ids: tuple[int, ...]) -> Any:
        """Return the position for looking ahead, in which holders always keep their holds up."""
        holds = [hold if hold.eased() else replace(hold, end=None) for hold in position.holds]
        return replace(position, holds=tuple(holds))


def _roll_initiative(runner: Runner, fighter: Fighter) -> None:
    face = runner.roll(Roll(fighter.name, ("initiative",), 1, 20))
    runner.change(fighter.id, count=face + value(runner, number(fighter, "initiative")))
