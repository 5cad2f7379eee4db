"""Compares two versions of a fight, by their counters and their entries' stamps."""

from dataclasses import replace

from rules.engine.history.fight import MOST_STAMP_RUNS, Fight, StampRun
from rules.engine.syncing.versions import Stamp, counters_to_keep, followed_by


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
        followed_by(stamp_runs, index, stamp)
    return replace(fight, stamp_runs=tuple(stamp_runs[-MOST_STAMP_RUNS:]))


def counters_of_both(one: Fight, other: Fight) -> tuple[tuple[str, int], ...]:
    """Return the higher of two versions' counts of changes for each device."""
    counters = dict(one.counters)
    for device, count in other.counters:
        counters[device] = max(count, counters.get(device, 0))
    return counters_to_keep(counters)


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
