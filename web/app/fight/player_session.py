"""An open fight on a player's phone, where every move is a request to the GM's device."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.engine import (
    NOBODY,
    AnyPosition,
    BaseMove,
    Choice,
    Declaration,
    Fight,
    PlayerRequest,
    Question,
    Roll,
    Rolled,
)
from rules.engine.syncing import views
from rules.engine.syncing.drafts import Draft
from rules.engine.syncing.requests import as_given, revision, sharing_of, with_sharing
from rules.errors import NotAllowed
from rules.text.posts import question_and_advice
from web.app.fight.seat import seat_of, take_seat
from web.app.fight.session import Session, app_dice
from web.app.shell import browser
from web.app.shell.choices import OWN_DICE


class ToTheGm:
    """The interface of a live table, through which requests reach the GM's device at once."""

    def is_in_step(self) -> bool:
        raise NotImplementedError

    def taken(self) -> tuple[int, ...]:
        """Return the fighters who have a phone at the table."""
        raise NotImplementedError

    def ask_for(self, seat: int | None) -> None:
        """Ask for a fighter's seat, or with NOBODY to watch, or with None to choose again."""
        raise NotImplementedError

    def be_the_table_view(self) -> None:
        raise NotImplementedError


class PlayerSession(Session):
    """`fight` is the GM's last view, with the requests that the GM has yet to take."""

    to_the_gm: ToTheGm | None = None
    _drafted: tuple[Fight, Draft] | None = None

    def resume(self) -> None:
        """Open the fight afresh if the GM's own copy has taken the place of the players'."""
        if not self.fight.players:
            self.app.go("fight", self.fight.id)

    def take_seat(self, who: int | None) -> None:
        """Set the fighter whom this phone plays: NOBODY to only watch, or None to pick again.

        At a live table, the GM's device gives out the seats.
        """
        if self.to_the_gm:
            self.to_the_gm.ask_for(who)
        if not self.is_live() or who is None:
            take_seat(self.fight, who)
        self.changed()

    def take_view(self, fight: Fight, first_new: int, has_new_seat: bool) -> None:
        """Take a view from a live table. A move that is half chosen stays, if it can."""
        before = self.fight
        self._unsaved_from = min(self._unsaved_from, first_new)
        if fight.cursor < before.cursor:
            self.unread_from = None
        states = [(f.position, f.pending_question, sharing_of(f).requests) for f in (before, fight)]
        if has_new_seat or states[0] != states[1]:
            self._show(fight)
        else:
            self._announce(fight)
            self.fight = replace(fight, position=before.position)

    # How things stand

    def is_live(self) -> bool:
        """Say whether a request would reach the GM's device at once."""
        return self.to_the_gm is not None and self.to_the_gm.is_in_step()

    def draft(self) -> Draft:
        """Return the look-ahead through the requests, which is worked out once for each change."""
        fight, last = self.fight, self._drafted
        if not (last and last[0].sharing is fight.sharing and last[0].position is fight.position):
            last = self._drafted = fight, Draft(fight)
        return last[1]

    def position(self) -> AnyPosition:
        return self.draft().fight.position

    def requests(self) -> tuple[PlayerRequest, ...]:
        """Return the requests that the GM's device has yet to take."""
        return sharing_of(self.fight).requests

    def refusal(self) -> str:
        """Return why the GM's device refused this phone's last move, until that has been read."""
        is_read = self.requests() or browser.recall("refusal-read") == self._refusal_key()
        return "" if is_read else sharing_of(self.fight).receipt(self.device).refusal

    def dismiss_refusal(self) -> None:
        browser.remember("refusal-read", self._refusal_key())

    def _refusal_key(self) -> str:
        return f"{self.fight.id} {sharing_of(self.fight).receipt(self.device).refused_at}"

    def question(self) -> Question | None:
        """Return the GM's question for this player, or else the one that their move needs."""
        own = self.draft().question if self._is_last_mine() else None
        return self._question_from_the_gm() or own

    def _question_from_the_gm(self) -> Question | None:
        """Return the pending question, if it is for this player and they have not answered it."""
        asked, seen = self.fight.pending_question, revision(self.fight)
        is_answered = any([not r.move and r.revision == seen for r in self.requests()])
        if not (asked and asked.who and asked.who == seat_of(self.fight)) or is_answered:
            return None
        if asked.dice is None:
            words, advice = question_and_advice(asked)
            return Choice(asked.who, ("shown-note", words), asked.options, detail=advice)
        # The roll's bonus stays on the GM's device, as a foe's numbers can be part of it.
        purpose = ("shown-note", f"{asked.words} Give the dice alone, and Clinch adds any bonus.")
        count, sides, keeps = asked.dice
        return Roll(self.fight.position.fighter(asked.who).name, purpose, count, sides, keeps=keeps)

    def step(self) -> int:
        return sum([1 + len(request.answers) for request in self.requests()])

    def is_held_up(self) -> bool:
        """Say whether nobody can move on this phone until it hears from another."""
        return self.draft().is_waiting or self.draft().question is not None

    def must_wait(self) -> bool:
        """Say whether this phone waits for somebody else, or for a seat to be picked."""
        seat, position = seat_of(self.fight), self.position()
        if seat is None or self.question():
            return seat is None
        if self.is_held_up() or position.is_decided():
            return self.is_held_up()
        return not seat or bool(position.fighter(seat).out) or position.actor not in (NOBODY, seat)

    def _is_last_mine(self) -> bool:
        """Say whether the last request is for this phone's fighter, and can still be changed."""
        return [r.seat for r in self.requests()[-1:] if not r.is_sent] == [seat_of(self.fight)]

    # Making requests

    def play(self, move: BaseMove, first_roll: int | None = None) -> None:
        """Ask for a move, and roll whatever dice of the player's can be rolled already."""
        seat = seat_of(self.fight) or NOBODY
        refusal = move.why_not_by(self.position(), seat)
        if refusal or not isinstance(move, Declaration) or self.is_held_up():
            raise NotAllowed(refusal or "Wait for the GM")
        self.fight.ruleset.allowed(self.position(), move)
        first = None if first_roll is None else self.draft().fight.play(move).question()
        self._request(move, *([as_given(first, first_roll)] if first and first_roll else []))

    def answer(self, answer: int) -> None:
        self._give(answer)

    def roll_for_me(self) -> None:
        self._give(None)

    def _give(self, answer: int | None) -> None:
        """Answer the open question. If `answer` is None, the app rolls."""
        question = self.question()
        if question is None:
            raise NotAllowed("No roll is waiting")
        if answer is not None:
            question.check(answer)
        given = as_given(
            question, cast("list[int]", app_dice(question)) if answer is None else answer
        )
        if self._question_from_the_gm():
            self._request(None, given)
        else:
            self._amend(
                replace(self.requests()[-1], answers=self.requests()[-1].answers + (given,))
            )

    def suppose(self, outcome: int) -> None:
        """Go on as if the last move had come out in this way. The GM's device still decides."""
        self._amend(replace(self.requests()[-1], supposed=outcome))

    def _request(self, move: Declaration | None, *answers: tuple[str, tuple[int, ...]]) -> None:
        """Add a request for a move, or with None for an answer to the GM's question."""
        last = browser.recall("last-request")
        sender = self.device, int(last) + 1 if last.isdigit() else 1
        seat, time = seat_of(self.fight) or NOBODY, self.position().time()
        view = views.with_request(self.fight, sender, seat, time, move, answers, OWN_DICE.is_on())
        browser.remember("last-request", str(sharing_of(view).requests[-1].number))
        self._look_ahead(views.as_sent(view) if self.is_live() else view)

    def send_what_is_ready(self) -> None:
        """Make final the requests that were made out of touch, once they have all their dice."""
        is_waiting = not all([request.is_sent for request in self.requests()])
        if is_waiting and self.is_live() and self.draft().question is None:
            self.take(views.as_sent(self.fight))

    def _amend(self, last: PlayerRequest) -> None:
        self._look_ahead(with_sharing(self.fight, requests=self.requests()[:-1] + (last,)))

    def _look_ahead(self, view: Fight) -> None:
        """Take a copy whose last request has changed, with any dice that the app rolls for it."""
        draft = Draft(view, self._own_supply())
        view = with_sharing(view, requests=draft.requests)
        self._drafted = view, draft
        self.take(view)

    # Taking requests back

    def can_cancel(self) -> bool:
        return self._is_last_mine() and self.draft().question is not None

    def can_undo(self) -> bool:
        """Say whether the last request is this player's. Only the GM undoes what is played."""
        return self._is_last_mine()

    def can_redo(self) -> bool:
        return False

    async def undo(self) -> None:
        self.cancel()

    def cancel(self) -> None:
        """Take back the last request, if it is this player's."""
        if self._is_last_mine():
            had_dice = any([isinstance(item, Rolled) for item in self.draft().logs[-1]])
            self.take(views.without_last_request(self.fight, had_dice))
            self.app.notices.announcement = "Undone."
