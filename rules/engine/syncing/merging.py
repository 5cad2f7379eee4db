"""Makes one history of two versions of a fight, with no entry lost and none repeated.

Every phone numbers a fight's entries alike. A stamp that two histories share therefore proves that
they are the same up to there, and the first two stamps that differ show where they part.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import cast

from rules.engine.history.fight import MISSING, Entry, Fight, Unfinished
from rules.engine.history.sharing import Sharing
from rules.engine.running.questions import Log, Rolled
from rules.engine.state.changes import changes_between
from rules.engine.state.position import AnyPosition
from rules.engine.syncing.comparing import counters_of_both, lead, stamps, with_stamps
from rules.engine.syncing.requests import revision
from rules.engine.syncing.versions import Stamp

_MOST_LINES_SUMMED_UP = 200


@dataclass(frozen=True)
class _Step:
    """One version's entry at an index of its log, with its stamp and the position after it."""

    entry: Entry
    stamp: Stamp
    after: AnyPosition | None

    def worth(self) -> tuple[int, int, int]:
        """Rank the step: having a log counts most, then having a stamp, then having more detail."""
        log = self.entry.log
        rolls = [item for item in log if isinstance(item, Rolled)]
        detail = len(log) + sum([len(roll.terms) + (roll.need is not None) for roll in rolls])
        return int(bool(log)), int(bool(self.stamp)), detail


class Merge:
    """A merge of this device's version of a fight, `mine`, with another version, `theirs`.

    If `follows` is true, the result takes their position, and otherwise it keeps mine. All of their
    entries must be loaded. Theirs must hide no number that mine has, as nothing puts one back.
    """

    def __init__(self, mine: Fight, theirs: Fight, follows: bool) -> None:
        self._mine, self._theirs, self._follows = mine, theirs, follows
        self._my_stamps, self._their_stamps = stamps(mine), stamps(theirs)
        self._are_numbered_alike = mine.origin == theirs.origin or not mine.length
        self._proven, self._parting = self._common_ground(mine)
        brought = [n for n, entry in enumerate(theirs.entries) if entry is not MISSING]
        start = min(brought[:1] + [self._parting, max(0, theirs.cursor - 1), mine.cursor])
        self._start = start if self._are_numbered_alike else mine.cursor

    def _common_ground(self, mine: Fight) -> tuple[int, int]:
        """Return how many entries the two logs certainly share, and how many they may share."""
        proven, seen, counted = 0, dict(self._theirs.counters), dict(mine.counters)
        for index, (my, their) in enumerate(zip(self._my_stamps, self._their_stamps)):
            if my and my == their:
                proven = index + 1
            elif my and (their or (my[0] in counted and my[1] > seen.get(my[0], 0))):
                return proven, index
        return proven, min(mine.length, self._theirs.length)

    def has_enough(self) -> bool:
        """Say whether all the entries of `mine` that the merge needs are loaded."""
        mine = self._mine
        return mine.reaches_back_to(self._start) and mine.first + len(mine.entries) == mine.length

    def made(self) -> Generator[None, None, Fight]:
        """Return the merged fight. This generator yields often, so that it can run in slices."""
        mine, theirs, fight = self._mine, self._theirs, self._mine
        if self._are_numbered_alike:
            fight = yield from self._woven()
        elif self._follows:
            fight = _summed_up(mine, theirs)
        if theirs.renames and (theirs.renames, theirs.title) > (mine.renames, mine.title):
            fight = replace(fight, title=theirs.title, renames=theirs.renames)
        if theirs.players_side and not mine.players and (self._follows or not mine.players_side):
            fight = replace(fight, players_side=theirs.players_side)
        if self._follows:
            fight = replace(fight, takebacks=theirs.takebacks, sharing=_sharing_after(mine, theirs))
            counters = counters_of_both(mine, theirs)
            return replace(fight, counters=counters, unfinished=theirs.waiting(), last_run=None)
        if not (lead(mine, theirs) or lead(theirs, mine)):
            fight = replace(fight, sharing=mine.sharing or theirs.sharing)
        if not lead(mine, theirs) and _goes_further(theirs.waiting(), mine.waiting()):
            return replace(fight, unfinished=theirs.waiting(), last_run=None)
        return fight

    def _woven(self) -> Generator[None, None, Fight]:
        """Merge two logs that are numbered alike, taking the better entry at each index."""
        mine, theirs = self._mine, self._theirs
        my_positions = yield from mine.known_positions()
        # Undo must not lead to a position that is in doubt.
        if self._follows and self._proven < self._parting:
            my_positions = {
                n: position for n, position in my_positions.items() if n <= self._proven
            }
        their_positions = yield from theirs.known_positions()
        leader = theirs if self._follows else mine
        position = leader.position
        # Entries that the other version has only undone can still be redone here.
        length = leader.length if self._proven < theirs.length else mine.length
        start = max([index for index in my_positions if index <= self._start] or [self._start])
        before, floor = my_positions.get(start), mine.floor
        if not (before and leader.cursor):
            is_shared = start <= self._proven
            before, floor = their_positions.get(start) if is_shared else None, start
        entries = list(mine.entries[: start - mine.first])
        found = [self._my_stamp(index) for index in range(start)]
        for index in range(start, length):
            step = _better(
                self._my_step(index, my_positions), self._their_step(index, their_positions)
            )
            after = position if index + 1 == leader.cursor else step.after
            entries.append(_between(step.entry, before, after))
            found.append(step.stamp)
            floor, before = floor if before else index + 1, after or before
            yield
        woven = replace(mine, position=position, entries=tuple(entries), origin=theirs.origin)
        return with_stamps(replace(woven, cursor=leader.cursor, length=length, floor=floor), found)

    def _my_step(self, index: int, positions: dict[int, AnyPosition]) -> _Step | None:
        """Return my step at an index, or None if I have none or their history replaces it."""
        is_dropped = self._follows and index >= self._parting and self._proven < self._theirs.length
        entry = None if is_dropped else self._mine.entry(index)
        return _Step(entry, self._my_stamp(index), positions.get(index + 1)) if entry else None

    def _my_stamp(self, index: int) -> Stamp:
        """Return my stamp at an index, or None if they may have undone that entry.

        Such an entry keeps its words until a whole history settles the doubt.
        """
        is_in_doubt = self._follows and self._proven <= index < self._parting
        return None if is_in_doubt else self._my_stamps[index]

    def _their_step(self, index: int, positions: dict[int, AnyPosition]) -> _Step | None:
        """Return their step at an index. It has only its words, as its dice cannot be corrected."""
        entry = self._theirs.entry(index) if self._follows or index < self._proven else None
        after = positions.get(index + 1)
        return (
            _Step(entry.words_only(entry.log), self._their_stamps[index], after) if entry else None
        )


def _sharing_after(mine: Fight, theirs: Fight) -> Sharing | None:
    """Return the `sharing` of a fight that follows theirs.

    If they played on without knowing of the players, all that the players chose before is stale.
    """
    if theirs.sharing or not mine.sharing:
        return theirs.sharing
    return replace(mine.sharing, requests=(), playing=None, since=revision(theirs))


def _better(my: _Step | None, their: _Step | None) -> _Step:
    """Return the more complete of two steps at one index. At least one must be given."""
    if my is None or their is None:
        return cast("_Step", my or their)
    best = my if my.worth() >= their.worth() else their
    is_same = my.stamp and my.stamp == their.stamp
    return replace(best, after=my.after or their.after) if is_same else best


def _between(entry: Entry, before: AnyPosition | None, after: AnyPosition | None) -> Entry:
    """Return an entry with the changes that lead from `before` to `after`, if both are known."""
    changes = changes_between(before, after) if before and after else ()
    if not (entry.log or after):
        return MISSING
    if changes == entry.changes and entry.is_joined == (after is None):
        return entry
    return replace(entry.words_only(entry.log), changes=changes, is_joined=after is None)


def _goes_further(theirs: Unfinished | None, mine: Unfinished | None) -> bool:
    """Say whether their unfinished move is mine with more answers, or only they have one."""
    if theirs is None or mine is None:
        return theirs is not None
    begun = replace(theirs, answers=theirs.answers[: len(mine.answers)])
    return begun == mine != theirs


def _summed_up(mine: Fight, theirs: Fight) -> Fight:
    """Add all that is new in `theirs` to `mine` as one entry, for logs that cannot be matched."""
    seen = dict(mine.counters)
    log: Log = ()
    for entry, stamp in list(zip(theirs.past(), stamps(theirs)))[-max(1, lead(theirs, mine)) :]:
        is_seen = stamp and stamp[1] <= seen.get(stamp[0], -1)
        log = () if is_seen else log + entry.log
    position = theirs.position
    when = mine.ruleset.turns.when(mine.position.time())
    log = (("from-link",),) + log[-_MOST_LINES_SUMMED_UP:]
    entry = Entry(when, "", log, changes_between(mine.position, position))
    return with_stamps(mine.with_entry(entry, position), stamps(mine)[: mine.cursor] + [None])
