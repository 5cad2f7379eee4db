"""How a victim fares who tries to break free at every chance, while nobody else acts."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.analysis.branches import without_bystanders
from rules.analysis.losses import Losses
from rules.analysis.resistance import Resisted, struggle
from rules.analysis.walk import Walk
from rules.analysis.work import Work
from rules.engine import MOST_DAMAGE, NEVER, AnyPosition, Chance, Dice, Meter, Roll, RuleSet

TURNS_AHEAD = 8


@dataclass(frozen=True)
class Escape:
    """Where a victim stands by one of their coming turns."""

    label: str
    short_label: str
    free: Chance
    out: Chance
    damage: Chance  # the mean, off the first meter


class _Tallied(Resisted):
    """What the victim loses of their last meter is listed, and not taken off."""

    victim = 0
    harms: tuple[int | Dice, ...] = ()

    def lose(self, who: int, meter: Meter, amount: int) -> None:
        if self._is_tallied(who, meter):
            self.harms += (amount,)
        else:
            super().lose(who, meter, amount)

    def lose_by_dice(self, who: int, meter: Meter, roll: Roll, plus: int) -> int:
        if not self._is_tallied(who, meter):
            return super().lose_by_dice(who, meter, roll, plus)
        self.harms += (Dice(roll.count, roll.sides, plus),)
        return 1

    def _is_tallied(self, who: int, meter: Meter) -> bool:
        return who == self.victim and meter is self.schema.main_meters()[-1]


def escape(ruleset: RuleSet, position: AnyPosition, holder: int, victim: int) -> Work[list[Escape]]:
    """From one holder, or with none from all. Unknown hit points are taken not to run out."""
    start = ruleset.turns.left_to(without_bystanders(position, holder, victim), (victim,))
    attempts, rows = _Struggle(ruleset, _benched(start, victim), holder, victim), []
    for deadline in ruleset.turns.deadlines(ruleset.looking(start), victim, TURNS_AHEAD):
        yield from attempts.run_to(deadline.time)
        figures = (attempts.free, attempts.out, attempts.damage())
        rows.append(Escape(deadline.label, deadline.short_label, *figures))
    return rows


def _benched(position: AnyPosition, victim: int) -> AnyPosition:
    """Those who only hold on get no turns, unless a condition might end with one."""
    if any([fighter.marks for fighter in position.fighters]):
        return position
    busy = [victim, position.actor] + [
        n for h in position.holds if h.upkeep() for n in (h.holder, h.victim)
    ]
    fighters = [f if f.id in busy else replace(f, out="fled") for f in position.fighters]
    return replace(position, fighters=tuple(fighters))


class _Struggle:
    def __init__(self, ruleset: RuleSet, start: AnyPosition, holder: int, victim: int) -> None:
        self._ruleset, self._start, self._holder, self._victim = ruleset, start, holder, victim
        self._left = ruleset.schema.main_meters()[-1].left(start.fighter(victim))
        self._held = [(start, Losses(0, [1], 1))]
        self._damage_done = NEVER  # in all that are no longer in `_held`
        self.free = self.out = NEVER

    def damage(self) -> Chance:
        damage = self._damage_done
        for position, losses in self._held:
            damage += self._damage(position, losses)
        return damage

    def run_to(self, deadline: int) -> Work[None]:
        """Play on from every position in which the victim is still held, up to a time."""
        walk = Walk(self._ruleset, *[pair for pair in self._held if pair[0].time() <= deadline])
        later = Walk(self._ruleset, *[pair for pair in self._held if pair[0].time() > deadline])
        while walk.waiting:
            for branch, _, losses in walk.step(_Tallied, self._step):
                left = yield from self._harmed(branch, losses.times(branch.chance()))
                if not self._is_held(branch.position):
                    self._end(branch.position, left)
                elif left.ways:
                    (later if branch.position.time() > deadline else walk).add(
                        branch.position, left
                    )
                yield
        self._held = later.waiting

    def _is_held(self, position: AnyPosition) -> object:
        return (
            position.hold(self._holder, self._victim)
            if self._holder
            else position.holds_on(self._victim)
        )

    def _step(self, branch: _Tallied) -> None:
        branch.victim = self._victim
        if not self._ruleset.turns.tick(branch):
            struggle(self._ruleset, branch, self._holder, self._victim)

    def _harmed(self, branch: _Tallied, losses: Losses) -> Work[Losses]:
        """What is still in the fight after the branch's harms."""
        limit, whole = self._left or MOST_DAMAGE, losses
        for harm in branch.harms:
            if isinstance(harm, int):
                losses = losses.more(harm, limit)
            else:
                losses = yield from losses.after(harm, limit)
            if self._left is None:  # only the mean can matter
                self._damage_done += self._tallied(losses.mean())
                losses = Losses(0, [sum(losses.ways)], losses.total)
        if branch.harms and self._left:
            before, after = whole.chance(), losses.chance()
            gone = before + Chance(-after.ways, after.total)
            self.out += gone
            self._damage_done += self._damage(
                branch.position, Losses(limit, [gone.ways], gone.total)
            )
        return losses

    def _end(self, position: AnyPosition, losses: Losses) -> None:
        self._damage_done += self._damage(position, losses)
        if position.fighter(self._victim).out:
            self.out += losses.chance()
        else:
            self.free += losses.chance()

    def _damage(self, position: AnyPosition, losses: Losses) -> Chance:
        first = self._ruleset.meters[0]
        lost = first.lost(position.fighter(self._victim)) - first.lost(
            self._start.fighter(self._victim)
        )
        return losses.chance() * Chance(lost) + self._tallied(losses.mean())

    def _tallied(self, mean: Chance) -> Chance:
        """It is damage only where the last meter is also the first."""
        return mean if len(self._ruleset.schema.main_meters()) == 1 else NEVER
