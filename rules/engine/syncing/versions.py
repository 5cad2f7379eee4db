"""Who made each change to a fight."""

from dataclasses import replace
from typing import TypeAlias

from rules.engine.history.fight import MOST_STAMP_RUNS, Fight, StampRun
from rules.engine.history.sharing import MOST_DEVICES

# A stamp identifies an entry by the device that made it and that device's count of changes.
Stamp: TypeAlias = tuple[str, int] | None


def counted_on(fight: Fight, device: str) -> Fight:
    """Return the fight with one more change counted for `device`."""
    counters = dict(fight.counters)
    counters[device] = counters.get(device, 0) + 1
    return replace(fight, counters=counters_to_keep(counters, device))


def stamped(fight: Fight, device: str) -> Fight:
    """Count a change for `device`, and return the fight with its last entry stamped as that one."""
    fight, index = counted_on(fight, device), fight.cursor - 1
    earlier = [stamp_run for stamp_run in fight.stamp_runs if stamp_run[0] < index]
    stamp_runs = followed_by(earlier, index, (device, dict(fight.counters)[device]))
    return replace(fight, stamp_runs=tuple(stamp_runs[-MOST_STAMP_RUNS:]))


def stamped_if_new(before: Fight, fight: Fight, device: str) -> Fight:
    """Return `fight`, stamped if a move or an answer has given it an entry that `before` lacks."""
    is_new = fight.cursor > before.cursor or fight.past()[-1:] != before.past()[-1:]
    return stamped(fight, device) if is_new else fight


def followed_by(stamp_runs: list[StampRun], index: int, stamp: Stamp) -> list[StampRun]:
    """Start a new run in `stamp_runs` unless `stamp` continues the last, and return the list."""
    start, device, count = stamp_runs[-1] if stamp_runs else (0, "", 0)
    if stamp != ((device, count + index - start) if device else None):
        stamp_runs.append((index,) + (stamp or ("", 0)))
    return stamp_runs


def counters_to_keep(counters: dict[str, int], device: str = "") -> tuple[tuple[str, int], ...]:
    """Return the counters to store: those of `device` and of the busiest others, up to the limit.

    Forgetting a device can only make a link look older or diverged, and then the user is asked.
    """
    busiest = sorted(counters, key=lambda name: (name != device, -counters[name], name))
    return tuple([(name, counters[name]) for name in sorted(busiest[:MOST_DEVICES])])
