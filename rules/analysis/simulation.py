"""Plays fights to their end by the same rules, with no history and no words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.analysis.evaluation import ALIVE, is_at_mercy
from rules.analysis.opponent import CAPTURE, choose_defence, choose_move, foe_of
from rules.analysis.work import Work
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Unknowable
from rules.engine.moves.edits import CARRY_ON, CarryOn
from rules.engine.moves.mobs import perform
from rules.engine.running.consequences import put_out
from rules.engine.running.questions import Choice, Query, Roll
from rules.engine.running.runner import Play
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import AnyPosition, Fighter
from rules.engine.state.schema import Schema

MOST_ROUNDS = 100  # past these a fight is undecided
_PATIENCE = 20  # rounds, after which any style takes a captive sooner than hold them for ever
_GRADES = 3  # of how hurt a fighter is, within which a choice is taken to hold


class _Rolling(Play[AnyPosition]):
    def __init__(self, schema: Schema, at: AnyPosition, die: Callable[[int], int]) -> None:
        super().__init__(schema, at)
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
        self._chosen: dict[str, Declaration] = {}

    def move(self, at: AnyPosition) -> Work[Declaration | None]:
        """The actor's, as its target meets it."""
        ruleset, who = self._ruleset, at.actor
        foe = foe_of(at, who)
        key = self._likeness(at, who, foe)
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

    def _likeness(self, at: AnyPosition, who: int, foe: int) -> str:
        pair = (who, foe)
        holds = [
            (
                h.holder == who,
                h.victim == foe,
                h.victim == who,
                h.traits(),
                h.grip(),
                h.is_due(at.time()),
            )
            for h in at.holds
            if h.holder in pair or h.victim in pair
        ]
        ruleset = self._ruleset
        way_out = ruleset.schema.declaration.record(who, ruleset.break_action, foe)
        can_break = at.hold(foe, who) and not ruleset.obstacle(at, way_out)
        turn = (ruleset.turns.stage(at, who, foe), bool(can_break))
        return repr(([self._state(at.fighter(n)) for n in pair if n], holds, turn, bool(at.ground)))

    def _state(self, fighter: Fighter) -> tuple[object, ...]:
        meter = self._ruleset.meters[0]
        grade = _GRADES * meter.lost(fighter) // (meter.full(fighter) or 1)
        marks = [mark.condition for mark in fighter.marks]
        return (
            self._kinds[fighter.id],
            grade,
            fighter.prone,
            str(fighter.weapon),
            marks,
            fighter.lasting_harm(),
        )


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
        if any(map(schema.fighter.hides, at.standing())) or any(
            map(schema.weapon.hides, at.ground)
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
        play, at_mercy = _Rolling(ruleset.schema, self._at, self._die), cast("dict[int, int]", {})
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
                perform(ruleset, play, move)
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
                self._ruleset.turns.spend(play, at.actor)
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
