"""Where each fighter stands in the picture, so that nobody hides anybody else.

Those who share a spot, as a swallower and its victim or the two in a pin do, are a *group*. Groups
stand in *columns*, from left to right. The columns are then scaled together to fit the frame.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TypeAlias

from rules.engine import Hold, distinct
from web.app.fight.figurines import FLAT, GROUND, INSIDE, ON_TOP, WIDTH, Figurine, box_round
from web.app.fight.silhouettes import COILING

Cast: TypeAlias = dict[int, Figurine]  # by the fighter's id

_MARGIN = 6
_LARGEST_ZOOM, _LARGEST_ZOOM_ALONE = 80, 105  # These are percentages.
# These are the gaps between two columns, before the zoom.
_APART, _AT_A_LIMBS_LENGTH, _CLOSE, _IN_THE_JAWS = 56, 30, 4, -32
_TIER_HEIGHT, _TIER_GAP = 66, 22  # A crowd stands in two tiers, with room for names between them.
_TOO_TALL_FOR_A_TIER = 150


def staged(figurines: Cast, holds: list[Hold], pair: list[int]) -> Cast:
    """Give each figurine its place. `holds` are the bodily holds among them."""
    return _Stage(figurines, holds).arranged(pair) if pair else {}


class _Stage:
    """The groups that some fighters' holds put them in, and the arranging of those groups."""

    def __init__(self, figurines: Cast, holds: list[Hold]) -> None:
        self._figurines, self._holds = figurines, holds
        self._hosts: dict[int, int] = {}  # whom each fighter is inside, or on top of
        self._swallowed: list[int] = []
        for hold in holds:
            if hold.encloses() and self._join(hold.victim, hold.holder):
                self._swallowed.append(hold.victim)
        for hold in holds:
            is_free = hold.victim not in self._hosts and not self._guests(hold.victim, False)
            if hold.pins_flat() and is_free and not self._guests(hold.holder, False):
                self._join(hold.holder, hold.victim)

    def _join(self, guest: int, host: int) -> bool:
        """Put one fighter in another's group, unless they have a place already. Say if it did."""
        can_join = guest not in self._hosts and self._leader(host) != guest
        if can_join:
            self._hosts[guest] = host
        return can_join

    def _leader(self, who: int) -> int:
        """Return the member of a fighter's group who is on the ground, and who stands for it."""
        return self._leader(self._hosts[who]) if who in self._hosts else who

    def _guests(self, host: int, are_inside: bool) -> list[int]:
        """Return those who are directly inside a fighter, or else those on top of them."""
        guests = sorted([who for who in self._hosts if self._hosts[who] == host])
        return [who for who in guests if (who in self._swallowed) == are_inside]

    def _holds_between(self, one: int, other: int) -> list[Hold]:
        """Return the holds between two groups, in either direction."""
        ends = ((one, other), (other, one))
        return [h for h in self._holds if (self._leader(h.holder), self._leader(h.victim)) in ends]

    def arranged(self, pair: list[int]) -> Cast:
        """Return every figurine in its place in the frame."""
        cast: Cast = {}
        edge, before = 0, [0]
        columns = self._columns(distinct([self._leader(who) for who in pair]))
        for leaders, facing in columns:
            column = self._column(leaders, facing)
            left, _, right, _ = box_round(list(column.values()))
            edge += self._gap(before, leaders) if cast else 0
            cast.update(_moved(column, edge - left, 0))
            edge, before = edge + right - left, leaders
        left, top, right, _ = box_round(list(cast.values()))
        zoom = min(
            _LARGEST_ZOOM if len(columns) > 1 else _LARGEST_ZOOM_ALONE,
            100 * (WIDTH - 2 * _MARGIN) // (right - left),
            100 * (GROUND - _MARGIN) // -top,
        )
        return _moved(cast, WIDTH // 2 - (left + right) * zoom // 200, GROUND, zoom)

    def _columns(self, pair: list[int]) -> list[tuple[list[int], int]]:
        """Return the groups of each column from left to right, with the way that they face.

        A crowd surrounds the one whom it holds or is held by, so that no hold crosses another.
        """
        first, last = pair[0], pair[-1]
        others = [who for who in sorted(self._figurines) if who not in self._hosts]
        others = [who for who in others if who not in pair]
        with_first = [who for who in others if first == last or self._holds_between(who, first)]
        with_last = [who for who in others if who not in with_first]
        if first == last:
            return self._surrounded(first, with_first, 1)
        if not self._holds_between(first, last):
            shared = [who for who in with_first if self._holds_between(who, last)]
            if not shared:
                return self._surrounded(first, with_first, 1) + self._surrounded(
                    last, with_last, -1
                )
            with_first = [who for who in with_first if who not in shared]
            middle = [([first], 1), (shared, -1), ([last], -1)]
        elif len(with_last) > 2 and not with_first:
            return self._surrounded(last, [first] + with_last, -1, True)
        elif len(with_first) > 2 and not with_last:
            return self._surrounded(first, [last] + with_first, 1, True)
        else:
            middle = [([first], 1), ([last], -1)]
        return self._flank(with_first, 1) + middle + self._flank(with_last, -1)

    def _surrounded(
        self, centre: int, crowd: list[int], facing: int, starts_in_front: bool = False
    ) -> list[tuple[list[int], int]]:
        """Return the columns of one group, with half of a crowd on each side of it."""
        halves = crowd[::2], crowd[1::2]
        left, right = halves if (facing > 0) != starts_in_front else (halves[1], halves[0])
        if len(crowd) == 1 and self._figurines[centre].is_beast():
            facing = -1 if left else 1
        return self._flank(left, 1) + [([centre], facing)] + self._flank(right, -1)

    def _flank(self, crowd: list[int], facing: int) -> list[tuple[list[int], int]]:
        """Return the columns of a crowd that all face one way. The large have one each."""
        large = [who for who in crowd if -self._figurines[who].box()[1] > _TOO_TALL_FOR_A_TIER]
        small = [who for who in crowd if who not in large]
        columns = [small] * bool(small) + [[who] for who in large]
        return [(column, facing) for column in (columns[::-1] if facing > 0 else columns)]

    def _gap(self, one: list[int], other: list[int]) -> int:
        """Return the gap between two neighbouring columns, which depends on what joins them."""
        holds = [hold for a in one for b in other for hold in self._holds_between(a, b)]
        if not holds:
            return _APART
        holder, victim = self._figurines[holds[0].holder], self._figurines[holds[0].victim]
        if len(one + other) > 2 or holder.token in COILING:
            return _AT_A_LIMBS_LENGTH
        if holder.is_beast() and not victim.is_beast():
            return _IN_THE_JAWS * min(holder.size, victim.size) // 100
        return _CLOSE

    def _column(self, leaders: list[int], facing: int) -> Cast:
        """Return one group at the origin, or several smaller ones in two tiers."""
        groups = [self._group(who, replace(self._figurines[who], facing=facing)) for who in leaders]
        if len(groups) == 1:
            return groups[0]
        boxes = [box_round(list(group.values())) for group in groups]
        percent = min(100, 100 * _TIER_HEIGHT // max([-box[1] for box in boxes]))
        step = max([box[2] - box[0] for box in boxes]) * percent // 100 + _TIER_GAP
        column: Cast = {}
        for place, group in enumerate(groups):
            # An odd one out is half way up, from where its hold passes between the two tiers.
            halves = 1 if place == len(groups) - 1 and place % 2 == 0 else place % 2 * 2
            rise = (_TIER_HEIGHT + _TIER_GAP) * halves // 2
            column.update(_moved(group, -facing * step * (place // 2), -rise, percent))
        return column

    def _group(self, who: int, figurine: Figurine) -> Cast:
        """Return a placed figurine, with anyone who is inside it or on top of it."""
        group = {who: figurine}
        for guest in self._guests(who, False):
            group[who] = figurine = replace(figurine, pose=FLAT)
            group.update(self._group(guest, _on_top_of(figurine, self._figurines[guest])))
        inside = self._guests(who, True)
        for place, guest in enumerate(inside):
            victim = _inside(figurine, self._figurines[guest], place, len(inside))
            group.update(self._group(guest, victim))
        return group


def _moved(cast: Cast, across: int, down: int, percent: int = 100) -> Cast:
    """Return the figurines scaled and shifted together."""
    return {who: cast[who].moved(across, down, percent) for who in cast}


def _on_top_of(victim: Figurine, holder: Figurine) -> Figurine:
    """Place a holder on a victim who lies flat, so that the victim's head is left in view."""
    holder = replace(holder, pose=ON_TOP, facing=-victim.facing)
    if victim.is_beast():
        return replace(holder, x=victim.x, y=victim.y, lift=(victim.y - victim.box()[1]) * 3 // 5)
    x = victim.x + victim.facing * (holder.box()[2] - victim.sized(46))
    return replace(holder, x=x, y=victim.y, lift=victim.sized(18 if holder.is_beast() else 8))


def _inside(swallower: Figurine, victim: Figurine, place: int, count: int) -> Figurine:
    """Place one of `count` victims in a swallower's belly, small enough to fit."""
    x, y, _, radius = swallower.belly(count)
    victim = replace(victim, pose=INSIDE, size=100, weapon="", facing=swallower.facing)
    left, top, right, _ = victim.box()
    size = max(1, radius * (160 if count == 1 else 135) // max(right - left, -top))
    x += radius * (2 * place + 1 - count) * 3 // 5
    return replace(victim, x=x, y=y - top * size // 200, size=size)
