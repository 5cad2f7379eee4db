"""A player's phone looks ahead through the requests that the GM's device has yet to take.

That lets a player make a whole turn before they send it. Nothing here is kept or sent, except the
player's own dice and choices.
"""

from dataclasses import replace
from typing import cast

from rules.engine.definitions.answers import Reported
from rules.engine.history.fight import Fight
from rules.engine.history.recorded_run import Supply, nobody_answers
from rules.engine.history.sharing import PlayerRequest
from rules.engine.running.questions import Choice, Log, Question, Rolled
from rules.engine.state.moves import Declaration
from rules.engine.syncing.requests import as_given, as_supplied, place_of_answer, sharing_of, whose
from rules.errors import Refusal


class Draft:
    """The player's copy of a fight, as it would be after its requests.

    `supply` may answer the player's further questions in the last request, which `requests` keeps.
    """

    def __init__(self, view: Fight, supply: Supply = nobody_answers) -> None:
        self.requests = sharing_of(view).requests
        self.fight = view
        self.logs: list[Log] = []  # Each request has one, which says as much as is known of it.
        self.question: Question | None = None  # The last request needs this from its player.
        # Only the GM's device can say what comes next.
        self.is_waiting = bool(view.pending_question or view.unfinished)
        self._before_last: Fight | None = None  # It is set if the last outcome is not known.
        for place, request in enumerate(self.requests):
            is_last = place + 1 == len(self.requests)
            self.logs.append(self._heading(request))
            if request.move is None or request.is_sent or self.is_waiting or self.question:
                self.is_waiting, self.question, self._before_last = True, None, None
                continue
            trial = _Trial(self.fight, request, supply if is_last else nobody_answers)
            self.requests = self.requests[:place] + (trial.request,) + self.requests[place + 1 :]
            self.logs[-1], self.question = trial.log or self.logs[-1], trial.question
            self._before_last = self.fight if trial.is_unknown else None
            self.fight = trial.after or self.fight
            self.is_waiting = not (self.question or (trial.after and not trial.after.unfinished))

    def _heading(self, request: PlayerRequest) -> Log:
        """Return the log of a request that cannot be tried here: who does or answers what."""
        ruleset, position, move = self.fight.ruleset, self.fight.position, request.move
        fighter, asked = position.find(request.seat), self.fight.pending_question
        if move:
            action = ruleset.named_in(position, move)
            words = action.label if action else move.do
        else:
            numbers = request.answers[0][1] if request.answers else ()
            options = dict(enumerate(asked.options if asked else ()))
            words = ", ".join([options.get(number, str(number)) for number in numbers])
        return (("declares", fighter.name if fighter else "?", words),)

    def outcomes_to_suppose(self) -> list[Reported]:
        """List the outcomes of the last move that only the GM knows, if one would let play go on.

        It does so if the players are then still to move, or have dice of their own to roll.
        """
        before, request = self._before_last, self.requests[-1] if self.requests else None
        if not (before and request and request.move and self.is_waiting):
            return []
        answers = before.ruleset.answers(before.position, request.move)
        plain = [answer for answer in answers if not answer.is_exceptional]
        for answer in plain:
            trial = _Trial(before, replace(request, supposed=answer.place), nobody_answers)
            after = trial.after
            if (trial.question and request.own_dice) or (after and _is_for_the_players(after)):
                return plain
        return []


def _is_for_the_players(fight: Fight) -> bool:
    """Say whether one of the players can make the next move."""
    actor = fight.position.find(fight.position.actor)
    return not fight.unfinished and (actor is None or actor.side == fight.players)


class _Trial:
    """One request, tried on a player's copy. It rolls none of the foes' dice."""

    def __init__(self, fight: Fight, request: PlayerRequest, supply: Supply) -> None:
        self.request, self._fight, self._more = request, fight, supply
        self.after: Fight | None = None  # This is the fight after the move, if that can be told.
        self.question: Question | None = None
        self.log: Log = ()
        self.is_unknown = False  # Only the GM's device can tell the outcome.
        self._unused, self._has_guessed = request.answers, False
        try:
            self._try(cast("Declaration", request.move))
        except Refusal:  # The fight has changed, and the GM's device will say why.
            self.after = self.question = None

    def _try(self, move: Declaration) -> None:
        """Play the move, and then play it by the supposed outcome if its own is not known."""
        fight, seat, supposed = self._fight, self.request.seat, self.request.supposed
        played = fight.play(move, self._supply, seat)
        self.log = tuple(played.last_run.log) if played.last_run else ()
        self.is_unknown = self._has_guessed or played.can_cancel()
        if self.is_unknown:
            self.log = self.log[:1] + self._own_rolls(played)
        if self.is_unknown and supposed is not None and not self._own_question(played):
            self._unused, rolls = self.request.answers, self.log[1:]
            played = fight.settle(move, supposed, self._supply, seat)
            log = played.last_run.log if played.last_run else []
            labels = [item[1] for item in log if isinstance(item, tuple) and item[0] == "reported"]
            self.log += tuple([("supposed", label) for label in labels])
            self.log += tuple([roll for roll in self._own_rolls(played) if roll not in rolls])
        self.question = self._own_question(played)
        if not (played.can_cancel() or (self.is_unknown and supposed is None)):
            self.after = played

    def _own_question(self, played: Fight) -> Question | None:
        question = played.question()
        return (
            question if question and whose(played.position, question) == self.request.seat else None
        )

    def _own_rolls(self, played: Fight) -> Log:
        log = played.last_run.log if played.last_run else []
        return tuple([item for item in log if isinstance(item, Rolled)])

    def _supply(self, question: Question) -> int | list[int] | None:
        """Answer the player's own questions from the request, or else add an answer to it.

        Another fighter is taken to decline any choice, so that the player's dice are reached.
        """
        if whose(self._fight.position, question) != self.request.seat:
            if isinstance(question, Choice) and question.who:
                self._has_guessed = self._has_guessed or question.matters()
                return 0
            return None
        place = place_of_answer(self._unused, question)
        if place is not None:
            given = self._unused[place]
            self._unused = self._unused[:place] + self._unused[place + 1 :]
            return as_supplied(question, given)
        answer = self._more(question)
        if answer is not None:
            answers = self.request.answers + (as_given(question, answer),)
            self.request = replace(self.request, answers=answers)
        return answer
