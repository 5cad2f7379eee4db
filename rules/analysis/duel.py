"""Two fighters taken out of their fight, to compare how they stand at different moments."""

from dataclasses import replace

from rules.analysis.walk import position_key
from rules.engine import NOBODY, AnyPosition, Data, RuleSet

ME, FOE, ANOTHER = 1, 2, 3  # These are the ids within a duel.
# These say which handicaps are kept: none, those that have no end, or all.
NO_HANDICAPS, LASTING, ALL = range(3)


class Duel:
    """A maker of positions in which two fighters are alone and unhurt, but keep their handicaps."""

    def __init__(self, ruleset: RuleSet, position: AnyPosition, who: int, foe: int) -> None:
        self._ids = {foe: FOE, who: ME}
        pair = zip((ME, FOE), (position.fighter(who), position.fighter(foe)))
        fresh = [ruleset.recruit(n, f.name, f.side, f.sheet) for n, f in pair]
        self._pair = (who, foe)
        self._fresh = replace(position, fighters=tuple(fresh), holds=(), actor=NOBODY, bounds=())

    def position(self, position: AnyPosition, kept: int, with_others: bool = False) -> AnyPosition:
        """Return the duel with the handicaps of `position`, and perhaps its holds with others."""
        if kept == NO_HANDICAPS:
            return self._fresh
        fighters = []
        for fresh, now in zip(self._fresh.fighters, map(position.fighter, self._pair)):
            marks = [
                replace(m, source=NOBODY, end=None) for m in now.marks if kept == ALL or not m.end
            ]
            state: dict[str, Data] = {
                "prone": now.prone,
                "weapon": now.weapon,
                "marks": tuple(marks),
            }
            fighters.append(replace(fresh, **state | now.lasting_harm()))
        holds = []
        for hold in position.holds:
            holder, victim = [self._ids.get(who, ANOTHER) for who in (hold.holder, hold.victim)]
            others = (holder, victim).count(ANOTHER)
            if others <= with_others and (kept == ALL or not hold.ends()):
                holds.append(replace(hold.without_times(), holder=holder, victim=victim))
        return replace(self._fresh, fighters=tuple(fighters), holds=tuple(holds))

    def key(self, position: AnyPosition) -> str:
        """Return the key of one of this duel's positions."""
        return position_key(self._fresh, position)
