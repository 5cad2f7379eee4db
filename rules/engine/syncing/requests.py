"""What both ends of a player's request agree on: revisions, and whose a question is."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.history.fight import Fight
from rules.engine.history.sharing import Given, PlayerRequest, Sharing
from rules.engine.running.questions import MOST_FACES, Question, Roll
from rules.engine.state.position import NOBODY, AnyPosition
from rules.engine.values.kinds import Data
from rules.errors import Invalid


def revision(fight: Fight) -> int:
    """Return the number of changes that the fight has had. A players' copy has the GM's."""
    return sum([count for _, count in fight.counters])


def sharing_of(fight: Fight) -> Sharing:
    """Return the state of a shared fight, or that of one which is shared from now on."""
    if fight.sharing or fight.players:
        return fight.sharing or Sharing()
    return Sharing(since=revision(fight), shared_at=fight.cursor)


def with_sharing(fight: Fight, **values: Data) -> Fight:
    """Return the fight with these fields of its `sharing` replaced."""
    return replace(fight, sharing=replace(sharing_of(fight), **values))


def untaken(sharing: Sharing, requests: Iterable[PlayerRequest]) -> list[PlayerRequest]:
    """Return those of the requests that the GM's device has given no receipt for."""
    return [each for each in requests if each.number > sharing.receipt(each.device).number]


def entries_seen(fight: Fight) -> list[int]:
    """Return how many entries each player who is still standing is known to have had."""
    sharing = sharing_of(fight)
    seats = [sharing.seat(f.id) for f in fight.position.standing() if f.side == fight.players_side]
    seen = [sharing.shared_at if seat.seen is None else seat.seen for seat in seats]
    return [min(count, fight.cursor) for count in seen or [fight.cursor]]


def whose(position: AnyPosition, question: Question) -> int:
    """Return the fighter who makes a roll or a choice, or NOBODY if it is the GM's."""
    if not isinstance(question, Roll):
        return question.who
    return next(
        (fighter.id for fighter in position.fighters if fighter.name == question.who), NOBODY
    )


def as_given(question: Question, answer: int | list[int]) -> Given:
    """Return an answer, or the faces of a roll's dice, as a request holds it."""
    if isinstance(answer, list) and isinstance(question, Roll) and len(answer) > MOST_FACES:
        answer = question.result_of(answer)
    return question.signature(), (answer,) if isinstance(answer, int) else tuple(answer)


def as_supplied(question: Question, given: Given) -> int | list[int]:
    """Return a request's answer as a supply gives it, or raise Invalid if it is impossible."""
    numbers = list(given[1])
    if len(numbers) == 1:
        question.check(numbers[0])
        return numbers[0]
    count, sides = (question.count, question.sides) if isinstance(question, Roll) else (1, 0)
    if len(numbers) != count or not all([0 < face <= sides for face in numbers]):
        raise Invalid("Those are not the dice that were asked for")
    return numbers


def place_of_answer(answers: tuple[Given, ...], question: Question) -> int | None:
    """Return the place of the first of a request's answers that is to this question, or None."""
    return next((n for n, given in enumerate(answers) if given[0] == question.signature()), None)
