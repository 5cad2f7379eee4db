"""How much of a foe's damage the players are told of.

They can add up the damage that they deal, so they see that total. But at 0 the total is the foe's
hit points, and so it would be again with any healing added to it. Their count therefore starts
afresh when a foe falls, and the fighter's `uncounted` keeps what they are no longer told.
"""

from dataclasses import replace
from typing import TypeVar

from rules.engine.running.runner import AnyRunner
from rules.engine.state.meters import Meter
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.values.kinds import MOST_DAMAGE, Data

F = TypeVar("F", bound=Fighter)
# A fighter who goes out in one of these ways from 0 has just 1 left.
_LEFT_AT_ONE = ("fled", "surrendered", "bound")


def _losses(meters: tuple[Meter, ...], fighter: Fighter) -> tuple[int, ...]:
    """Return how much a fighter has lost from each of the meters."""
    return tuple([meter.lost(fighter) for meter in meters])


def _uncounted(meters: tuple[Meter, ...], fighter: Fighter) -> tuple[int, ...]:
    """Return the losses to hide from the players: all of them, if they would show a full value."""
    would_tell = fighter.out and (
        fighter.out in _LEFT_AT_ONE or any([meter.left(fighter) == 0 for meter in meters])
    )
    return _losses(meters, fighter) if would_tell else fighter.uncounted


def _shifted(meters: tuple[Meter, ...], fighter: F, amounts: list[int]) -> F:
    """Return a fighter with one of `amounts` added to their losses on each meter."""
    losses: dict[str, Data] = {
        meter.name + "_lost": max(0, min(MOST_DAMAGE, meter.lost(fighter) + amount))
        for meter, amount in zip(meters, amounts)
    }
    return replace(fighter, **losses)


def keep_losses_uncounted(runner: AnyRunner, before: AnyPosition) -> None:
    """Update `uncounted` after anything that may have healed a fighter or brought one back."""
    meters = runner.schema.meters
    for fighter in runner.position.fighters:
        was = before.find(fighter.id)
        hidden = _uncounted(meters, was) if was and was is not fighter else ()
        uncounted = tuple([min(pair) for pair in zip(hidden, _losses(meters, fighter))])
        if uncounted and uncounted != fighter.uncounted:
            runner.change(fighter.id, uncounted=uncounted)


def with_losses_seen(meters: tuple[Meter, ...], real: Fighter, seen: F) -> F:
    """Return `seen` with only the losses of `real` that the players count.

    Zeros in its `uncounted` show that their count has started afresh.
    """
    hidden = _uncounted(meters, real)
    if not hidden:
        return seen
    counted = _shifted(meters, seen, [-amount for amount in hidden])
    return replace(counted, uncounted=(0,) * len(meters))


def is_counted_afresh(meters: tuple[Meter, ...], fighter: Fighter) -> bool:
    """Say whether a fighter's losses are only those that the players have counted since a fall."""
    has_zeros = bool(fighter.uncounted) and not any(fighter.uncounted)
    return has_zeros and meters[0].full(fighter) is None
