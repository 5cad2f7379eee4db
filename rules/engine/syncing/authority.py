"""The GM's device checks the players' requests, and plays them on the true numbers.

It takes only a player's move, and their own dice and choices. Each request is played exactly once,
or refused with a reason. Requests are played in order, and wait while a question is open.
"""

from dataclasses import replace
from typing import cast

from rules.engine.hiding.players_copy import position_as_seen
from rules.engine.history.fight import Fight
from rules.engine.history.recorded_run import Supply
from rules.engine.history.sharing import (
    LONGEST_QUESTION,
    MOST_DEVICES,
    MOST_REQUESTS,
    Given,
    PlayerRequest,
    Receipt,
    Seat,
)
from rules.engine.running.questions import Question, Roll
from rules.engine.state.moves import BaseMove, Declaration, GmEdit
from rules.engine.state.position import NOBODY
from rules.engine.syncing.masks import masks_after, names_the_unseen
from rules.engine.syncing.requests import (
    as_supplied,
    place_of_answer,
    revision,
    sharing_of,
    whose,
    with_sharing,
)
from rules.engine.syncing.versions import counted_on, stamped_if_new
from rules.errors import NotAllowed, Refusal

_LONGEST_LEAP = 1_000_000  # No phone skips more numbers, so no request can use them all up.
_CALLED_OFF = "The GM called it off"


def why_not(fight: Fight, request: PlayerRequest) -> str:
    """Return why a player may not make the move in a request now, or "" if they may.

    Whether the game's rules allow it is only found by playing it.
    """
    sharing, position = sharing_of(fight), fight.position
    fighter, seat = position.find(request.seat), sharing.seat(request.seat)
    if fighter is None or fighter.side != fight.players_side:
        return "This phone does not play that fighter"
    if request.revision < sharing.since:
        return "The GM has undone or replaced what you were looking at"
    if request.revision < seat.since and request.device != seat.device:
        return f"Another move was made for {fighter.name} first"
    if names_the_unseen(fight, request.move):
        return "That fighter is not in the fight"
    if request.time != position.time():
        return "The fight has moved on since you chose it"
    return "The GM has ended the fight" if position.ended else ""


def player_asked(fight: Fight) -> int:
    """Return the fighter whose player is to answer the open question, or NOBODY for the GM."""
    question = fight.question()
    who = whose(fight.position, question) if question else NOBODY
    is_theirs = not isinstance(question, Roll) or _own_dice(fight, who, _waiting_move(fight))
    return who if is_theirs and _is_a_players(fight, who) else NOBODY


class Authority:
    """The GM's device. Each method returns the fight with all played that can be.

    `dice` rolls the app's dice, and `gms_supply` answers whatever the GM need not be asked.
    """

    def __init__(self, device: str, dice: Supply, gms_supply: Supply) -> None:
        self._device, self._dice, self._gms_supply = device, dice, gms_supply

    def receive(self, fight: Fight, requests: tuple[PlayerRequest, ...]) -> Fight:
        """Take those of the requests that have not been taken before."""
        for request in requests:
            last = sharing_of(fight).receipt(request.device).number
            if last < request.number <= last + _LONGEST_LEAP:
                fight = self.after_answer(fight, self._taken(fight, request))
        return fight

    def awaits_a_player(self, fight: Fight) -> bool:
        """Say whether the open question is put to a player, though the GM may answer it too."""
        return player_asked(fight) != NOBODY

    def with_dice_chosen(self, fight: Fight, who: int, own_dice: bool) -> Fight:
        """Note whether a fighter's player rolls their own dice, as their phone has said."""
        seat = sharing_of(fight).seat(who)
        if seat.own_dice == own_dice:
            return fight
        return self.after_answer(fight, _with_seat(fight, replace(seat, own_dice=own_dice)))

    def supply(self, fight: Fight, move: BaseMove | None = None) -> Supply:
        """Return the supply for a move, or for the waiting one. Players keep their own dice."""
        playing, move = sharing_of(fight).playing, move or _waiting_move(fight)

        def supply(question: Question) -> int | list[int] | None:
            who = whose(fight.position, question)
            is_playing = playing and who == playing.seat
            if playing and is_playing and place_of_answer(playing.answers, question) is not None:
                return None  # `after_answer` takes it from the request.
            own_dice = _own_dice(fight, who, move) if isinstance(question, Roll) else None
            if own_dice is None:
                return self._gms_supply(question)
            return None if own_dice and question.matters() else self._dice(question)

        return supply

    def after_answer(self, before: Fight, fight: Fight) -> Fight:
        """Go on from an answer to the open question, and count any change for the players."""
        while True:
            sharing, question = sharing_of(fight), fight.question()
            playing = sharing.playing
            if question is None and not sharing.requests:
                fight = with_sharing(fight, playing=None)
                break
            if question is None:
                rest = with_sharing(fight, requests=sharing.requests[1:], playing=None)
                fight = self._begun(rest, sharing.requests[0])
                continue
            is_theirs = playing and whose(fight.position, question) == playing.seat
            place = place_of_answer(playing.answers, question) if playing and is_theirs else None
            if playing is None or place is None:
                break
            unused = replace(
                playing, answers=playing.answers[:place] + playing.answers[place + 1 :]
            )
            try:
                fight = self._answered(with_sharing(fight, playing=unused), playing.answers[place])
            except Refusal as refusal:
                fight = _refused(fight.cancel(), playing, str(refusal))
        return self._counted(before, with_sharing(fight, masks=masks_after(fight, None)))

    def after_change(self, before: Fight, fight: Fight, move: BaseMove | None = None) -> Fight:
        """Go on from the GM's own `move`, or with None from a correction or a cancellation.

        A move that was waiting goes on after an edit, if it still can.
        """
        since = revision(before) + 1
        for declared in move.declarations() if move else ():
            seat = sharing_of(fight).seat(declared.who)
            if _is_a_players(before, declared.who):
                fight = _with_seat(fight, replace(seat, device="", since=since))
        fight = with_sharing(fight, masks=masks_after(fight, move))
        if isinstance(move, GmEdit) and before.can_cancel() and not fight.unfinished:
            waiting = replace(fight, unfinished=before.unfinished)
            try:
                if not (before.unfinished and before.unfinished.corrects):
                    resumed = waiting.resume(self.supply(waiting))
                    return self.after_answer(before, stamped_if_new(fight, resumed, self._device))
            except Refusal:
                pass
        playing = sharing_of(before).playing
        if playing and before.can_cancel():
            fight = _refused(fight, playing, _CALLED_OFF)
        return self.after_answer(before, with_sharing(fight, playing=None))

    def after_undo(self, before: Fight, fight: Fight) -> Fight:
        """Go on from an undo or a redo, which makes stale whatever the players had chosen."""
        return self.after_change(before, with_sharing(fight, since=revision(fight)))

    def _taken(self, fight: Fight, request: PlayerRequest) -> Fight:
        """Give a new request its receipt. Then queue its move, give its answer, or refuse it."""
        sharing = sharing_of(fight)
        last, seat = sharing.receipt(request.device), sharing.seat(request.seat)
        # A refusal stands until the player makes a request after they could have read it.
        receipt = Receipt(last.device) if request.revision >= last.refused_at else last
        fight = _with_receipt(fight, replace(receipt, number=request.number))
        if request.revision > revision(fight):
            return _refused(fight, request, "The GM’s fight has gone back to an earlier moment")
        if request.follows != last.number:
            return _refused(fight, request, "The GM already had the move that you took back")
        if _is_a_players(fight, request.seat):
            fight = _with_seat(fight, replace(seat, own_dice=request.own_dice, seen=request.cursor))
        if request.move is None:
            return self._replied(fight, request, player_asked(replace(fight, sharing=sharing)))
        if len(sharing.requests) == MOST_REQUESTS:
            return _refused(fight, request, "Too many moves are waiting")
        return with_sharing(fight, requests=sharing.requests + (request,))

    def _replied(self, fight: Fight, request: PlayerRequest, asked: int) -> Fight:
        """Give a player's answer to the open question, if that is the one which they saw."""
        sharing = sharing_of(fight)
        is_open = asked and request.revision >= max(sharing.since, sharing.asked_at)
        try:
            if not (is_open and request.seat == asked and request.answers):
                raise NotAllowed("That question is no longer open")
            return self._answered(fight, request.answers[0])
        except Refusal as refusal:
            return _with_refusal(fight, request, f"Your answer was not used. {refusal}.")

    def _answered(self, fight: Fight, given: Given) -> Fight:
        """Give a player's answer to the open question, and play on."""
        first, rest = [as_supplied(cast("Question", fight.question()), given)], self.supply(fight)
        played = fight.resume(lambda question: first.pop() if first else rest(question))
        return stamped_if_new(fight, played, self._device)

    def _begun(self, fight: Fight, request: PlayerRequest) -> Fight:
        """Play a request's move as far as it goes, or refuse it."""
        reason, ruleset = why_not(fight, request), fight.ruleset
        if reason:
            return _refused(fight, request, reason)
        seat = sharing_of(fight).seat(request.seat)
        begun = _with_seat(fight, replace(seat, device=request.device, since=revision(fight) + 1))
        begun = replace(
            with_sharing(begun, playing=request), takebacks=fight.takebacks or int(request.is_again)
        )
        try:
            move = ruleset.left_to_the_target(fight.position, cast("Declaration", request.move))
            played = begun.play(move, self.supply(begun, move), request.seat)
        except Refusal:
            return _refused(fight, request, _reason_as_seen(fight, request))
        return stamped_if_new(fight, played, self._device)

    def _counted(self, before: Fight, fight: Fight) -> Fight:
        """Give the fight a new revision, if the players have news and no entry has given it one."""
        if _open_question(before) != _open_question(fight):
            fight = with_sharing(fight, asked_at=revision(before) + 1)
        sharing = sharing_of(fight)
        dates = [s.since for s in sharing.seats] + [r.refused_at for r in sharing.receipts]
        least = max([revision(before) + 1] + dates)
        has_news = sharing != sharing_of(before) and revision(fight) < least
        return counted_on(fight, self._device) if has_news else fight


def _is_a_players(fight: Fight, who: int) -> bool:
    fighter = fight.position.find(who)
    return fighter is not None and fighter.side == fight.players_side


def _waiting_move(fight: Fight) -> BaseMove | None:
    return fight.unfinished.move if fight.unfinished else None


def _own_dice(fight: Fight, who: int, move: BaseMove | None) -> bool | None:
    """Say whether a fighter's player rolls their own dice in a move, or None if the GM rolls."""
    sharing = sharing_of(fight)
    is_acting = move is not None and who in [declared.who for declared in move.declarations()]
    is_by_the_gm = is_acting and not (sharing.playing and sharing.playing.seat == who)
    return None if is_by_the_gm or not _is_a_players(fight, who) else sharing.seat(who).own_dice


def _open_question(fight: Fight) -> object:
    """Return a value that differs whenever the question that the players are told of does."""
    asked, waiting, question = player_asked(fight), fight.unfinished, fight.question()
    if waiting and question and (asked or sharing_of(fight).playing):
        return asked, waiting.move, waiting.answers, question.signature()
    return waiting is not None


def _reason_as_seen(fight: Fight, request: PlayerRequest) -> str:
    """Return why the rules refuse a move, in words that hold none of the hidden numbers."""
    position = position_as_seen(fight, fight.players_side)
    try:
        move = fight.ruleset.left_to_the_target(position, cast("Declaration", request.move))
        replace(fight, position=position).play(move, seat=request.seat)
    except Refusal as refusal:
        return str(refusal)
    return "Something that only the GM knows does not allow it"


def _refused(fight: Fight, request: PlayerRequest, reason: str) -> Fight:
    """Refuse a request, and with it the later ones that its player made before they could know."""
    sharing, move = sharing_of(fight), request.move
    action = fight.ruleset.named_in(fight.position, move) if move else None
    receipt = sharing.receipt(request.device)
    words = f"{action.label if action else 'Your move'} was not played. {reason}."
    if receipt.refusal:
        rest = " The moves after it were not played either."
        words = receipt.refusal.replace(rest, "") + rest
    fight = _with_refusal(fight, request, words)
    if sharing.playing and sharing.playing.device == request.device and not fight.can_cancel():
        fight = with_sharing(fight, playing=None)
    if not _is_a_players(fight, request.seat):
        return fight
    seat = sharing.seat(request.seat)
    # Another phone's moves for this fighter are not to blame, and still stand.
    device = "" if seat.device == request.device else seat.device
    return _with_seat(fight, replace(seat, device=device, since=revision(fight) + 1))


def _with_refusal(fight: Fight, request: PlayerRequest, words: str) -> Fight:
    receipt = sharing_of(fight).receipt(request.device)
    return _with_receipt(
        fight, replace(receipt, refusal=words[:LONGEST_QUESTION], refused_at=revision(fight) + 1)
    )


def _with_seat(fight: Fight, seat: Seat) -> Fight:
    others = [each for each in sharing_of(fight).seats if each.who != seat.who]
    return with_sharing(fight, seats=tuple(sorted(others + [seat], key=lambda each: each.who)))


def _with_receipt(fight: Fight, receipt: Receipt) -> Fight:
    others = [each for each in sharing_of(fight).receipts if each.device != receipt.device]
    return with_sharing(fight, receipts=tuple(others[1 - MOST_DEVICES :] + [receipt]))
