"""How much of a foe's damage the players are told of.

They can add up the damage that they deal, so they see that total. But at 0 the total is the foe's
hit points, and so it would be again with any healing added to it. Their count therefore starts
afresh when a foe falls, and the fighter's `uncounted` keeps what they are no longer told.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from rules.engine.running.runner import AnyRunner
from rules.engine.state.meters import Meter
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.values.kinds import MOST_DAMAGE, Data

F = TypeVar("F", bound=Fighter)
_LEFT_AT_ONE = ("fled", "surrendered", "bound")  # one who goes out like this from 0 has just 1 left


def _losses(meters: tuple[Meter, ...], fighter: Fighter) -> tuple[int, ...]:
    return tuple([meter.lost(fighter) for meter in meters])


def _would_tell(meters: tuple[Meter, ...], fighter: Fighter) -> bool:
    """Say whether the fighter's losses, as they stand, would give away a full value."""
    if not fighter.out:
        return False
    return fighter.out in _LEFT_AT_ONE or any([meter.left(fighter) == 0 for meter in meters])


def _uncounted(meters: tuple[Meter, ...], fighter: Fighter) -> tuple[int, ...]:
    return _losses(meters, fighter) if _would_tell(meters, fighter) else fighter.uncounted


def _shifted(meters: tuple[Meter, ...], fighter: F, amounts: list[int]) -> F:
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
    """Give `seen` the losses of `real` that the players count. Zeros mark a fresh count."""
    hidden = _uncounted(meters, real)
    if not hidden:
        return seen
    counted = _shifted(meters, seen, [-amount for amount in hidden])
    return replace(counted, uncounted=(0,) * len(meters))


def with_losses_restored(meters: tuple[Meter, ...], theirs: F, mine: Fighter) -> F:
    """Add to the players' count of a fighter's losses what was left out of it."""
    whole = replace(theirs, uncounted=mine.uncounted)
    if not is_counted_afresh(meters, theirs):
        return whole
    whole = _shifted(meters, whole, list(_uncounted(meters, mine)))
    if theirs.out == meters[0].when_empty and not mine.out:  # I have taken back the blow since.
        return _shifted(meters, whole, [(meters[0].full(mine) or 0) - meters[0].lost(whole)])
    return whole


def is_counted_afresh(meters: tuple[Meter, ...], fighter: Fighter) -> bool:
    """Say whether a fighter's losses are only those that the players have counted since a fall."""
    has_zeros = bool(fighter.uncounted) and not any(fighter.uncounted)
    return has_zeros and meters[0].full(fighter) is None
