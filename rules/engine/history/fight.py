"""A fight with its history. Every method returns a new fight, so a failure changes nothing."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import TypeAlias, cast

from rules.engine.definitions.actions import AnyOutcome
from rules.engine.definitions.invariants import check_position
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.history.recorded_run import (
    OVERRULED,
    REROLLED,
    SETTLED,
    Answer,
    RecordedRun,
    Supply,
    after_a_new_roll,
    nobody_answers,
    part_of,
)
from rules.engine.history.sharing import MOST_DEVICES, PendingQuestion, Sharing
from rules.engine.moves.clock import CARRY_ON, CarryOn
from rules.engine.running.questions import PHRASE, Log, Phrase, Question, Roll, Rolled
from rules.engine.state.changes import Change, applied, changes_between
from rules.engine.state.modifiers import Tag
from rules.engine.state.moves import BaseMove, ClockAction, Declaration, typed_numbers
from rules.engine.state.position import AnyPosition
from rules.engine.values.kinds import (
    ANY_NUMBER,
    FLAG,
    NAME,
    WORD,
    Many,
    Maybe,
    Number,
    OneOf,
    PerGame,
    Row,
    Text,
)
from rules.engine.values.records import Shape, public, public_part, stored
from rules.errors import Invalid, NotAllowed

MOST_ENTRIES = 100_000
MOST_STAMP_RUNS = 200
_MOST_IN_AN_ENTRY = 5000
_ANSWERS = Many(Row(Text(100), ANY_NUMBER), _MOST_IN_AN_ENTRY)
_INDEX, _CHANGES = Number(0, MOST_ENTRIES), Number(0, 999_999_999)


@dataclass(frozen=True)
class Entry:
    """One move in the log: what it said and what it changed.

    `move` and `answers` are kept so that a die can be corrected. Loading a fight never plays them.
    """

    when: Phrase = public(PHRASE)
    topic: str = public(WORD)  # This is the name of the action, if the move is one.
    log: Log = public(Many(PerGame("log_item"), _MOST_IN_AN_ENTRY))
    changes: tuple[Change, ...] = stored(Many(PerGame("change"), _MOST_IN_AN_ENTRY), ())
    move: BaseMove | None = stored(Maybe(PerGame("move")), None)
    answers: tuple[Answer, ...] = stored(_ANSWERS, ())
    corrects: bool = public(FLAG, False)  # This is the entry before it, played again.
    # The verdict is "" unless the action had a goal.
    verdict: str = public(OneOf(("", "won", "goes-on", "lost")), "", since=2)
    # The position after this entry is not known, so a later entry has its changes.
    is_joined: bool = stored(FLAG, False, since=2)

    def words_only(self, log: Log) -> Entry:
        """Return an entry that can only be shown, and not applied, with this as its log."""
        return replace(cast("Entry", public_part(self)), log=log)


# This keeps the place of an entry that a link had no room for, or that was damaged.
MISSING = Entry(("missing",), "", (), is_joined=True)

# This is all that the players' copy has of a private note. It keeps its place, and is never shown.
HIDDEN_NOTE: Log = (("private-note",),)

# A stamp run is an index, a device and a count. The entries from that index on are that device's
# changes from that count on. If the device is "", their maker is not known.
StampRun: TypeAlias = tuple[int, str, int]


@dataclass(frozen=True)
class Unfinished:
    """A move that is waiting for an answer, and the answers that it has had."""

    move: BaseMove = public(PerGame("move"))
    answers: tuple[Answer, ...] = public(_ANSWERS, ())
    corrects: bool = public(FLAG, False)
    # The move itself is finished and is the last entry. Only what follows it is waiting.
    is_kept: bool = public(FLAG, False, since=2)


@dataclass(frozen=True)
class Fight:
    """A position, and the log of the moves that led to it.

    The log has `length` entries. The first `cursor` are in force and the rest can be redone. The
    first `floor` cannot be undone. `entries` may hold only a part of the log, from index `first`.
    """

    ruleset: RuleSet
    id: str = public(NAME)
    title: str = public(NAME)
    position: AnyPosition = public(PerGame("position"))
    # This counts the changes that were made on each device.
    counters: tuple[tuple[str, int], ...] = public(Many(Row(NAME, _CHANGES), MOST_DEVICES), ())
    cursor: int = public(_INDEX, 0)
    length: int = public(_INDEX, 0)
    floor: int = public(_INDEX, 0)
    unfinished: Unfinished | None = stored(Maybe(PerGame("unfinished")), None)
    entries: tuple[Entry, ...] = ()
    first: int = 0
    last_run: RecordedRun | None = None  # This is the run of the latest move.
    skips_idle: bool = True  # A move that leaves no real choice is made automatically.
    gm_rolls_for_others: bool = False  # The GM reports the others' rolls, even with known numbers.
    # These say which device made each entry, in the same way on every phone.
    stamp_runs: tuple[StampRun, ...] = public(
        Many(Row(_INDEX, WORD, _CHANGES), MOST_STAMP_RUNS), (), since=2
    )
    origin: str = public(WORD, "", since=2)  # It names a history that began with no stamps.
    renames: int = public(_CHANGES, 0, since=2)
    # This counts the rolls that were undone and not made again.
    takebacks: int = public(_CHANGES, 0, since=2)
    players: str = public(WORD, "", since=2)  # In a copy for the players, this is their side.
    pending_question: PendingQuestion | None = public(Maybe(Shape(PendingQuestion)), None, since=2)
    players_side: str = stored(WORD, "", since=3)  # In the GM's copy, this is the players' side.
    sharing: Sharing | None = stored(Maybe(PerGame("sharing")), None, since=3)

    def entry(self, index: int) -> Entry | None:
        """Return the entry at an index of the whole log, or None if it is not loaded."""
        place = index - self.first
        return self.entries[place] if 0 <= place < len(self.entries) else None

    def latest_result(self) -> tuple[int, Entry | None]:
        """Return the last entry with something to show, after the count of entries through it."""
        count = self.cursor
        while count > self.first and self._has_no_news(self.entries[count - 1 - self.first]):
            count -= 1
        return count, self.entry(count - 1)

    def _has_no_news(self, entry: Entry) -> bool:
        """Say whether an entry is a hidden note, or in a view, a bare one such as End turn."""
        is_bare = self.players and len(entry.log) == 1 and entry.topic and not entry.verdict
        return bool(is_bare) or entry.log == HIDDEN_NOTE

    def past(self) -> tuple[Entry, ...]:
        """Return the loaded entries that are in force, leaving out any that were undone."""
        return self.entries[: self.cursor - self.first]

    def reaches_back_to(self, index: int) -> bool:
        """Say whether the loaded entries lead back to a known position at `index` or before."""
        earlier = self.entries[: max(0, index - self.first)]
        return self.first <= min(index, self.floor) or not all([e.is_joined for e in earlier])

    def can_reach_ahead(self) -> bool:
        """Say whether every entry that a redo needs is loaded."""
        later = self.entries[self.cursor - self.first :]
        return self.cursor + len(later) == self.length or not all([e.is_joined for e in later])

    def known_positions(self) -> Generator[None, None, dict[int, AnyPosition]]:
        """Return each position that the loaded entries lead to, by the count of entries before it.

        This is a generator that yields after each entry, so that the work can be done in slices.
        """
        known, earliest = {self.cursor: self.position}, max(self.floor, self.first)
        past = [(n, n) for n in range(self.cursor - 1, earliest - 1, -1)]
        future = [(n, n + 1) for n in range(self.cursor, self.first + len(self.entries))]
        for walk in (past, future):
            position = self.position
            for index, place in walk:
                try:
                    position = applied(
                        position, self.entries[index - self.first].changes, walk is past
                    )
                except Invalid:
                    break
                if place == self.floor or (place > self.first and not self._is_joined(place - 1)):
                    known[place] = position
                yield
        return known

    def play(
        self, move: BaseMove, supply: Supply = nobody_answers, seat: int | None = None
    ) -> Fight:
        """Make a move for the GM, or for the player of the fighter `seat`."""
        if isinstance(move, Declaration) and self.ruleset.has_tag(self.position, move, Tag.CLOCK):
            move = ClockAction(move)
        self._check_seat(move, seat)
        return self._run(Unfinished(move), supply)

    def settle(
        self, move: Declaration, answer: int, supply: Supply, seat: int | None = None
    ) -> Fight:
        """Make a move whose outcome the table reports, as the `place` of one of its answers."""
        self._check_seat(move, seat)
        return self._run(Unfinished(move, ((SETTLED, answer),)), supply)

    def _check_seat(self, move: BaseMove, seat: int | None) -> None:
        """Raise NotAllowed if the player of the fighter `seat` may not make this move."""
        refusal = "" if seat is None else move.why_not_by(self.position, seat)
        if refusal:
            raise NotAllowed(refusal)

    def is_between_decisions(self) -> bool:
        """Say whether the clock must run before anyone can act.

        That is so of a new fight, and of a link that stopped short of a decision.
        """
        is_at_the_end = self.cursor == self.length and not self.unfinished
        return is_at_the_end and not (self.position.actor or self.players)

    def resume(self, supply: Supply = nobody_answers) -> Fight:
        """Run the unfinished move again, taking any further answers from `supply`."""
        return self._run(self.unfinished, supply) if self.unfinished else self

    def question(self) -> Question | None:
        """Return the question that the unfinished move is waiting on, if there is one."""
        return self.last_run.question if self.last_run and self.unfinished else None

    def answer(self, answer: int, supply: Supply = nobody_answers) -> Fight:
        """Answer the waiting question, and carry on with the unfinished move."""
        question = self.question()
        if not (self.unfinished and self.last_run and question):
            raise NotAllowed("No roll is waiting")
        question.check(answer)
        answers = self.unfinished.answers + ((self.last_run.key_of(question), answer),)
        return self._run(replace(self.unfinished, answers=answers), supply)

    def can_cancel(self) -> bool:
        """Say whether a move is waiting and can be called off. The clock's rolls cannot be."""
        action = self.unfinished
        return action is not None and not (action.is_kept or _carries_on(action))

    def cancel(self) -> Fight:
        """Call off the unfinished move, if that is allowed."""
        if not self.can_cancel():
            return self
        takebacks = self.takebacks + bool(self.last_run and _has_dice(tuple(self.last_run.log)))
        return replace(self, unfinished=None, last_run=None, takebacks=takebacks)

    def waiting(self) -> Unfinished | None:
        """Return the unfinished move in a form that can be resumed without the log.

        Return None if nothing is unfinished, or if a correction is, since that needs the log.
        """
        action = self.unfinished
        if action and action.is_kept:
            last = self.entry(self.cursor - 1)
            return Unfinished(CARRY_ON, action.answers[len(last.answers) :]) if last else None
        return None if action and action.corrects else action

    def undo(self) -> Fight:
        """Return the fight with its last move taken back, or raise NotAllowed if there is none."""
        entry = self.entry(self.cursor - 1)
        if self.cursor <= self.floor or entry is None:
            raise NotAllowed("There is nothing to undo")
        cursor = self.cursor - 1
        while cursor > max(self.floor, self.first) and self._is_joined(cursor - 1):
            cursor -= 1
        undone = replace(self, takebacks=self.takebacks + _has_dice(entry.log))
        return undone._moved(applied(self.position, entry.changes, backwards=True), cursor)

    def redo(self) -> Fight:
        """Return the fight with an undone move put back, or raise NotAllowed if there is none."""
        index = self.cursor
        while self._is_joined(index):
            index += 1
        entry = self.entry(index)
        if entry is None:
            raise NotAllowed("There is nothing to redo")
        redone = replace(self, takebacks=max(0, self.takebacks - _has_dice(entry.log)))
        return redone._moved(applied(self.position, entry.changes), index + 1)

    def _is_joined(self, index: int) -> bool:
        """Say whether the entry at `index` has its changes in a later one, so is undone with it."""
        entry = self.entry(index)
        return entry is not None and entry.is_joined

    def replay(self) -> RecordedRun:
        """Run the last move again with its recorded answers, to show which questions it asked."""
        entry = self.entry(self.cursor - 1)
        if entry is None or entry.move is None:
            raise NotAllowed("The last result was not rolled here, so it cannot be corrected")
        run = RecordedRun(self.ruleset, self._before_last_action(), entry.answers, nobody_answers)
        run.gm_rolls_for_others = self.gm_rolls_for_others
        return run.run(entry.move, self.skips_idle)

    def correct(self, index: int, answer: int, supply: Supply = nobody_answers) -> Fight:
        """Change one answer of the last action, keeping the later ones while they still fit."""
        replay, entry = self.replay(), self.past()[-1]
        if entry.move is None or not 0 <= index < len(replay.asked):
            raise NotAllowed("The last action had no such roll")
        replay.asked[index].check(answer)
        old, later = entry.answers[index], entry.answers[index + 1 :]
        if isinstance(replay.asked[index], Roll):
            later = after_a_new_roll(old, later)
        answers = entry.answers[:index] + ((old[0], answer),) + later
        return self._run(Unfinished(entry.move, answers, corrects=True), supply)

    def reroll(self, index: int, result: int, supply: Supply = nobody_answers) -> Fight:
        """Give one roll of the last action a new result, as a hero point does."""
        return self._with_changed_roll(index, REROLLED, result, supply)

    def overrule(self, index: int, supply: Supply = nobody_answers) -> Fight:
        """Make one roll of the last action succeed, as Legendary Resistance does."""
        return self._with_changed_roll(index, OVERRULED, None, supply)

    def changeable_rolls(self) -> list[tuple[int, Roll]]:
        """List each check or attack roll of the last action, after the index of its answer."""
        rolls = [(n, q) for n, q in enumerate(self.replay().asked) if isinstance(q, Roll)]
        return [(index, roll) for index, roll in rolls if roll.rolls_high and roll.terms]

    def _with_changed_roll(
        self, index: int, change: str, result: int | None, supply: Supply
    ) -> Fight:
        """Play the last action again with one roll changed, and an answer that says how."""
        rolls, entry = dict(self.changeable_rolls()), self.past()[-1]
        if entry.move is None or index not in rolls:
            raise NotAllowed("The last action had no such roll")
        old = entry.answers[index]
        if result is not None:
            rolls[index].check(result)
        changed = (old if result is None else (old[0], result), (part_of(old) + change, 1))
        later = entry.answers[index + 1 :]
        while later and later[0][0] in (part_of(old) + REROLLED, part_of(old) + OVERRULED):
            later = later[1:]
        answers = entry.answers[:index] + changed + after_a_new_roll(old, later)
        return self._run(Unfinished(entry.move, answers, corrects=True), supply)

    def correct_move(self, move: BaseMove, supply: Supply = nobody_answers) -> Fight:
        """Play the last move again with its own dice, after a number in it has been changed."""
        self.replay()
        return self._run(Unfinished(move, self.past()[-1].answers, corrects=True), supply)

    def with_entry(self, entry: Entry, position: AnyPosition) -> Fight:
        """Return the fight with a new entry that leads to `position`. Undone entries are lost."""
        cursor = self.cursor + 1
        entries = self.past() + (entry,)
        return replace(
            self, position=position, entries=entries, cursor=cursor, length=cursor, unfinished=None
        )

    def _moved(self, position: AnyPosition, cursor: int) -> Fight:
        """Return the fight after an undo or a redo, with any question that the clock then asks."""
        check_position(self.ruleset, position)
        moved = replace(self, position=position, cursor=cursor, unfinished=None, last_run=None)
        waiting = moved._run(Unfinished(CARRY_ON), nobody_answers)
        return waiting if waiting.unfinished else moved

    def _before_last_action(self) -> AnyPosition:
        """Return the position before the last move, and before any corrections of it."""
        position = self.position
        for entry in reversed(self.past()):
            position = applied(position, entry.changes, backwards=True)
            if not entry.corrects:
                check_position(self.ruleset, position)
                return position
        raise NotAllowed("The action to be corrected is too far back in the log")

    def _without_last_entry(self) -> Fight:
        """Return the fight as it was before the action that is waiting for an answer."""
        entry = self.entry(self.cursor - 1)
        if entry is None or self.cursor <= self.floor:
            raise NotAllowed("The action that is waiting is not in the log")
        position = applied(self.position, entry.changes, backwards=True)
        check_position(self.ruleset, position)
        return replace(self, position=position, cursor=self.cursor - 1)

    def _run(self, action: Unfinished, supply: Supply) -> Fight:
        """Run a move as far as its answers go. Log what is finished, and keep the rest waiting."""
        base = self._without_last_entry() if action.is_kept else self
        start = base._before_last_action() if action.corrects else base.position
        last_run = RecordedRun(self.ruleset, start, action.answers, supply)
        last_run.gm_rolls_for_others = self.gm_rolls_for_others
        last_run.run(action.move, self.skips_idle)
        action = replace(action, answers=tuple(last_run.answers))
        if last_run.question is None:
            fight = base._with_result(
                action, start, last_run.position, tuple(last_run.log), last_run.outcome
            )
            is_again = fight.cursor > base.cursor and ("again",) in fight.entries[-1].log
            return replace(fight, last_run=last_run, takebacks=self.takebacks - is_again)
        if last_run.finished is None or _carries_on(action):
            action = replace(action, answers=action.answers + last_run.unused())
            return replace(base, unfinished=replace(action, is_kept=False), last_run=last_run)
        position, noted, answered = last_run.finished
        so_far = replace(action, answers=action.answers[:answered])
        fight = base._with_result(
            so_far, start, position, tuple(last_run.log[:noted]), last_run.outcome
        )
        return replace(fight, unfinished=replace(action, is_kept=True), last_run=last_run)

    def _with_result(
        self,
        action: Unfinished,
        start: AnyPosition,
        end: AnyPosition,
        log: Log,
        outcome: AnyOutcome | None,
    ) -> Fight:
        """Return the fight with an entry for a finished move, unless the clock ran idly."""
        ruleset, move = self.ruleset, action.move
        changes = changes_between(self.position, end)
        is_start = _carries_on(action) and self.cursor == self.floor
        if _carries_on(action) and not log and (is_start or not changes):
            return replace(self, position=end, unfinished=None)
        if action.corrects:
            log = (("corrected",),) + log
        if move.heading():
            log = (("begins" if is_start and not self.cursor else move.heading(),),) + log
        topic = verdict = ""
        for declared in move.declarations()[:1]:
            played = ruleset.action_for(start, ruleset.complete(start, declared))
            topic, verdict = played.name, _verdict(outcome) if outcome and played.has_goal() else ""
        if self.takebacks and _has_dice(log) and not action.corrects:
            log += (("again",),)
        when = ruleset.turns.when(start.time())
        kept = move if action.answers or typed_numbers(move) else None
        entry = Entry(when, topic, log, changes, kept, action.answers, action.corrects, verdict)
        fight = self.with_entry(entry, end)
        return replace(fight, floor=fight.cursor if is_start else self.floor)


def _has_dice(log: Log) -> bool:
    return any([isinstance(item, Rolled) for item in log])


def _verdict(outcome: AnyOutcome) -> str:
    """Return "won", "goes-on" or "lost" for an action's outcome."""
    return "won" if outcome.is_goal else "goes-on" if outcome.goes_on else "lost"


def _carries_on(action: Unfinished) -> bool:
    """Say whether a move only lets the clock run on, and is not a correction."""
    return isinstance(action.move, CarryOn) and not action.corrects
