"""Runs one move with the answers so far, to its end or to the first question without one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, cast

from rules.engine.definitions.actions import AnyOutcome
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid
from rules.engine.moves.edits import GiveTurn, Ruling, rule
from rules.engine.moves.mobs import perform
from rules.engine.running.questions import Choice, Query, Question, Roll, Rolled
from rules.engine.running.runner import Play
from rules.engine.state.declarations import Declaration
from rules.engine.state.position import AnyPosition
from rules.engine.values.kinds import whole_number

Move: TypeAlias = Declaration | Ruling
Answer: TypeAlias = tuple[str, int]  # a question's signature, then any faces; and its answer
Supply: TypeAlias = Callable[[Question], int | list[int] | None]  # None leaves the question open

FACES = " ="  # between a signature and the faces
MOST_FACES = 10

_MOST_FORCED_MOVES = 60
_OF_THE_GM = "ask-"  # how the signature of a question about unknown numbers begins


class _Unanswered(Exception):
    pass


def nobody_answers(question: Question) -> None:
    return None


class Attempt(Play[AnyPosition]):
    """Afterwards `question` is what is still to be answered, or None if nothing is.

    The move itself may be finished even so, with only what follows it still waiting. `finished` is
    then the position, and how much of the log and the answers, that are beyond doubt.
    """

    keeps_log = True

    def __init__(
        self, ruleset: RuleSet, at: AnyPosition, given: tuple[Answer, ...], supply: Supply
    ) -> None:
        super().__init__(ruleset.schema, at)
        self.answers: list[Answer] = []
        self.asked: list[Question] = []
        self.question: Question | None = None
        self.outcome: AnyOutcome | None = None  # of the move, if it is a declaration
        self.finished: tuple[AnyPosition, int, int] | None = None
        self.dropped = 0  # given answers that no longer fit the questions
        self._ruleset = ruleset
        self._was_decided = at.is_decided()
        self._given = list(given)
        self._supply = supply

    def run(self, move: Move, skips_idle: bool = True) -> Attempt:
        try:
            self._perform(move)
            # One who is given the turn keeps it, so that the GM can allow what the rules would not.
            is_forcing = skips_idle and not isinstance(move, GiveTurn)
            for _ in range(_MOST_FORCED_MOVES if is_forcing else 0):
                forced = self._ruleset.turns.forced(self)
                if forced is None:
                    break
                self._perform(forced)
        except _Unanswered:
            pass
        self.dropped += len(self._given)
        return self

    def _perform(self, move: Move) -> None:
        ruleset = self._ruleset
        if isinstance(move, Ruling):
            rule(ruleset, self, move)
        else:
            outcome = perform(ruleset, self, ruleset.allowed(self.at, move))
            self.outcome = self.outcome if self.finished else outcome
        self._keep()
        while ruleset.turns.tick(self):
            self._keep()

    def _keep(self) -> None:
        at, last = self.at, self.finished
        # Only a change among the fighters, or the GM's word, can decide a fight.
        if last is None or at.fighters is not last[0].fighters:
            is_decided = at.is_decided()
            if is_decided != self._was_decided:
                self._was_decided = is_decided
                self.set(decided_at=at.time() if is_decided else None)
        self.finished = (self.at, len(self.log), len(self.answers))

    def roll(self, roll: Roll) -> int:
        result = self._answer(roll)
        dice = (roll.who, roll.purpose, roll.count, roll.sides)
        workings = (roll.need, roll.rolls_high, roll.terms)
        is_on_table = roll.need is not None and bool(roll.rows)
        faces = _faces(self.answers[-1][0], roll, result)
        details = (is_on_table, roll.keeps, faces, roll.natural_need)
        self.log.append(Rolled(*(dice + (result,) + workings + details)))
        return result

    def ask(self, question: Choice | Query) -> int:
        return self._answer(question)

    def _answer(self, question: Question) -> int:
        answer = self._recalled(question) or self._supplied(question)
        question.check(answer[1])
        self.asked.append(question)
        self.answers.append(answer)
        return answer[1]

    def _supplied(self, question: Question) -> Answer:
        given, signature = self._supply(question), question.signature()
        if given is None:
            self.question = question
            raise _Unanswered
        if isinstance(given, int):
            return signature, given
        if 1 < len(given) <= MOST_FACES:
            signature += FACES + ",".join(map(str, given))
        return signature, cast("Roll", question).result_of(given)

    def _recalled(self, question: Question) -> Answer | None:
        # A word of the GM's that is no longer needed does not void the dice that came after it.
        while self._given and self._given[0][0].startswith(_OF_THE_GM):
            if self._given[0][0] == question.signature():
                break
            del self._given[0]
        if not self._given:
            return None
        signature, answer = self._given[0]
        if signature.partition(FACES)[0] == question.signature() and _fits(question, answer):
            return self._given.pop(0)
        self.dropped, self._given = len(self._given), []
        return None


def _faces(signature: str, roll: Roll, result: int) -> tuple[int, ...]:
    """None are given for a result that has since been corrected."""
    faces = [whole_number(face) or 0 for face in signature.partition(FACES)[2].split(",")]
    is_sound = len(faces) == roll.count > 1 and all([0 < face <= roll.sides for face in faces])
    return tuple(faces) if is_sound and roll.result_of(faces) == result else ()


def _fits(question: Question, answer: int) -> bool:
    try:
        question.check(answer)
    except Invalid:
        return False
    return True
