"""Plays fights to their end by the same rules, with no history and no words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.analysis.duel import ALL, Duel
from rules.analysis.evaluation import ALIVE, is_at_mercy
from rules.analysis.opponent import CAPTURE, choose_defence, choose_move, foe_of
from rules.analysis.resistance import way_out
from rules.analysis.work import Work
from rules.engine.definitions.custom import SOMETHING_ELSE
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.moves.clock import CARRY_ON, CarryOn
from rules.engine.running.consequences import put_out
from rules.engine.running.questions import Choice, Query, Roll
from rules.engine.running.runner import Play
from rules.engine.state.moves import CustomAction, Declaration
from rules.engine.state.position import AnyPosition

MOST_ROUNDS = 100  # past these a fight is undecided
_PATIENCE = 20  # rounds, after which any style takes a captive sooner than hold them for ever
_GRADES = 3  # of how hurt a fighter is, within which a choice is taken to hold


class _Rolling(Play[AnyPosition]):
    def __init__(self, ruleset: RuleSet, at: AnyPosition, die: Callable[[int], int]) -> None:
        super().__init__(ruleset, at)
        self._die = die

    def roll(self, roll: Roll) -> int:
        return roll.result_of([self._die(roll.sides) for _ in range(roll.count)])

    def ask(self, question: Choice | Query) -> int:
        if isinstance(question, Choice) and question.who:
            return question.resisting
        raise Unknowable


class Player:
    """Plays every side in its style, and remembers each choice for positions that are alike."""

    def __init__(self, ruleset: RuleSet, start: AnyPosition, styles: dict[str, str]) -> None:
        self._ruleset, self._styles = ruleset, styles
        kinds = [(fighter.side, fighter.sheet) for fighter in start.fighters]
        self._kinds = {f.id: kinds.index((f.side, f.sheet)) for f in start.fighters}
        self._duels: dict[tuple[int, int], Duel] = {}
        self._chosen: dict[str, Declaration] = {}

    def move(self, at: AnyPosition) -> Work[Declaration | None]:
        """The actor's, as its target meets it."""
        ruleset, who = self._ruleset, at.actor
        foe = foe_of(at, who)
        key = self._situation(at, who, foe)
        known = self._chosen.get(key)
        if known and (known.who != who or known.target not in (0, foe)):
            known = replace(known, who=who, target=known.target and foe)
        if known and not (ruleset.turns.commitment(at, who) or ruleset.obstacle(at, known)):
            return known
        pick = yield from choose_move(ruleset, at, who, self._styles[at.fighter(who).side])
        if pick and pick.declared.target:
            style = self._styles[at.fighter(pick.declared.target).side]
            pick = yield from choose_defence(ruleset, at, pick.declared, style)
        if pick and pick.declared.target in (0, foe):
            self._chosen[key] = pick.declared
        return pick.declared if pick else None

    def _situation(self, at: AnyPosition, who: int, foe: int) -> str:
        """Return a key that is equal wherever a fighter of this kind faces much the same choice."""
        ruleset, meter = self._ruleset, self._ruleset.meters[0]
        pair = [at.fighter(who), at.fighter(foe or who)]
        if (who, foe) not in self._duels:
            self._duels[who, foe] = Duel(ruleset, at, who, foe or who)
        duel, kinds = self._duels[who, foe], [self._kinds[fighter.id] for fighter in pair]
        grades = [_GRADES * meter.lost(fighter) // (meter.full(fighter) or 1) for fighter in pair]
        can_break = at.hold(foe, who) and not ruleset.obstacle(at, way_out(ruleset, at, who, foe))
        ends = [hold.ends() for hold in at.holds if who in (hold.holder, hold.victim)]
        due = [end.time <= at.time() for end in ends if end]
        rest = (
            kinds,
            grades,
            ruleset.turns.stage(at, who, foe),
            bool(can_break),
            due,
            bool(at.ground),
        )
        return duel.key(duel.position(at, ALL, with_others=True)) + repr(rest)


class Forecast:
    """How many fights have been played from one position, and what came of them."""

    def __init__(
        self,
        ruleset: RuleSet,
        at: AnyPosition,
        styles: dict[str, str],
        die: Callable[[int], int],
        start: CarryOn = CARRY_ON,
    ) -> None:
        """`styles` has one for each side, and `die` rolls one of so many sides."""
        schema = ruleset.schema
        if any(map(schema.fighter.has_unknown, at.standing())) or any(
            map(schema.weapon.has_unknown, at.ground)
        ):
            raise Unknowable
        self._ruleset, self._styles, self._die, self._start = ruleset, styles, die, start
        self._at = ruleset.turns.tracked(at)
        self.player = Player(ruleset, at, styles)
        self.fights = 0
        self.wins = dict.fromkeys(at.sides(), 0)
        self.lengths: list[int] = []  # in rounds, of those that were decided
        self.fallen = {fighter.id: 0 for fighter in at.standing()}
        self.taken = dict(self.fallen)

    def play_one(self) -> Work[None]:
        ruleset, turns = self._ruleset, self._ruleset.turns
        play, at_mercy = _Rolling(ruleset, self._at, self._die), cast("dict[int, int]", {})
        self._start.apply(ruleset, play)
        first = last = self._round(play.at)
        standing = -1
        while last < first + MOST_ROUNDS:
            at = play.at
            standing, before = len(at.standing()), standing
            if standing != before and at.is_decided():
                break
            if turns.tick(play):
                continue
            last = self._round(at)
            at_mercy = {victim: since for victim, since in at_mercy.items() if at.holds_on(victim)}
            is_willing = self._styles[at.fighter(at.actor).side] == CAPTURE
            if (is_willing or last >= first + _PATIENCE) and self._takes_a_captive(play, at_mercy):
                continue
            move = yield from self.player.move(at)
            if move:
                ruleset.perform(play, move)
            else:
                turns.wait(play)
            yield
        self._count(play.at, last - first + 1)

    def _round(self, at: AnyPosition) -> int:
        return cast("int", self._ruleset.turns.when(at.time())[1])

    def _takes_a_captive(self, play: _Rolling, at_mercy: dict[int, int]) -> bool:
        """One who has been at the actor's mercy since an earlier turn is tied up, as an action."""
        at = play.at
        for hold in at.holds_by(at.actor):
            if not is_at_mercy(self._ruleset, at, at.actor, hold.victim):
                at_mercy.pop(hold.victim, 0)
            elif at_mercy.setdefault(hold.victim, at.time()) < at.time():
                record = self._ruleset.schema.declaration.record
                self._ruleset.act(
                    play, record(at.actor, SOMETHING_ELSE, what=CustomAction("Tie up"))
                )
                put_out(play, hold.victim, "bound")
                return True
        return False

    def _count(self, at: AnyPosition, rounds: int) -> None:
        self.fights += 1
        left = at.sides_left()
        if len(left) == 1 and at.is_decided():
            self.wins[left[0]] += 1
            self.lengths += [] if self._at.is_decided() else [rounds]
        for fighter in at.fighters:
            if fighter.out and fighter.id in self.fallen:
                (self.taken if fighter.out in ALIVE else self.fallen)[fighter.id] += 1

    def undecided(self) -> int:
        return self.fights - sum(self.wins.values())

    def usual_length(self) -> tuple[int, int, int] | None:
        """The rounds that a tenth, a half and nine tenths of the decided fights end within."""
        lengths = sorted(self.lengths)
        if not lengths:
            return None
        low, middle, high = [lengths[len(lengths) * tenths // 10] for tenths in (1, 5, 9)]
        return low, middle, high


def margin(count: int, fights: int) -> int:
    """In points either way, 19 times in 20, by Agresti and Coull's interval."""
    share = (count + 2) / (fights + 4)
    return int(200 * (share * (1 - share) / (fights + 4)) ** 0.5) + 1
