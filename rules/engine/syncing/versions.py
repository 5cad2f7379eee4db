"""Who made each change to a fight, and so which of two versions of it is the later."""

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
    return replace(fight, counters=_kept(counters, device))


def stamped(fight: Fight, device: str) -> Fight:
    """Count a change for `device`, and return the fight with its last entry stamped as that one."""
    fight, index = counted_on(fight, device), fight.cursor - 1
    earlier = [stamp_run for stamp_run in fight.stamp_runs if stamp_run[0] < index]
    stamp_runs = _followed_by(earlier, index, (device, dict(fight.counters)[device]))
    return replace(fight, stamp_runs=tuple(stamp_runs[-MOST_STAMP_RUNS:]))


def stamped_if_new(before: Fight, fight: Fight, device: str) -> Fight:
    """Return `fight`, stamped if a move or an answer has given it an entry that `before` lacks."""
    is_new = fight.cursor > before.cursor or fight.past()[-1:] != before.past()[-1:]
    return stamped(fight, device) if is_new else fight


def stamps(fight: Fight) -> list[Stamp]:
    """Return the stamp of each entry. Entries before the first stamp run have None."""
    found: list[Stamp] = []
    stamp_runs = ((0, "", 0),) + fight.stamp_runs
    for (_, device, count), after in zip(stamp_runs, fight.stamp_runs + ((fight.length, "", 0),)):
        size = min(after[0], fight.length) - len(found)
        found += [(device, count + n) if device else None for n in range(size)]
    return found


def with_stamps(fight: Fight, of_each: list[Stamp]) -> Fight:
    """Return the fight with these stamps, one for each entry, stored as stamp runs."""
    stamp_runs: list[StampRun] = []
    for index, stamp in enumerate(of_each):
        _followed_by(stamp_runs, index, stamp)
    return replace(fight, stamp_runs=tuple(stamp_runs[-MOST_STAMP_RUNS:]))


def _followed_by(stamp_runs: list[StampRun], index: int, stamp: Stamp) -> list[StampRun]:
    """Start a new run in `stamp_runs` unless `stamp` continues the last, and return the list."""
    start, device, count = stamp_runs[-1] if stamp_runs else (0, "", 0)
    if stamp != ((device, count + index - start) if device else None):
        stamp_runs.append((index,) + (stamp or ("", 0)))
    return stamp_runs


def counters_of_both(one: Fight, other: Fight) -> tuple[tuple[str, int], ...]:
    """Return the higher of two versions' counts of changes for each device."""
    counters = dict(one.counters)
    for device, count in other.counters:
        counters[device] = max(count, counters.get(device, 0))
    return _kept(counters)


def _kept(counters: dict[str, int], device: str = "") -> tuple[tuple[str, int], ...]:
    """Return the counters to store: those of `device` and of the busiest others, up to the limit.

    Forgetting a device can only make a link look older or diverged, and then the user is asked.
    """
    busiest = sorted(counters, key=lambda name: (name != device, -counters[name], name))
    return tuple([(name, counters[name]) for name in sorted(busiest[:MOST_DEVICES])])


def lead(one: Fight, other: Fight) -> int:
    """Return how many changes `one` has that `other` has not seen."""
    seen = dict(other.counters)
    return sum(max(0, count - seen.get(device, 0)) for device, count in one.counters)


def relation(mine: Fight, theirs: Fight) -> str:
    """Return how `theirs` compares with `mine`: "same", "later", "older" or "diverged"."""
    ahead, behind = lead(theirs, mine), lead(mine, theirs)
    if ahead:
        return "diverged" if behind else "later"
    if behind:
        return "older"
    if theirs.position == mine.position:
        return "same"
    return "later" if mine.players else "diverged"  # A player may since have been told more.
