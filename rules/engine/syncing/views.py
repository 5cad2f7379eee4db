"""A player's copy of a fight: the view that the GM last sent, and the requests made on it."""

from dataclasses import replace

from rules.engine.history.fight import Fight
from rules.engine.history.sharing import MOST_REQUESTS, Given, PlayerRequest, Sharing
from rules.engine.state.moves import Declaration
from rules.engine.syncing.requests import revision, sharing_of, untaken, with_sharing
from rules.errors import NotAllowed


def with_request(
    view: Fight,
    sender: tuple[str, int],
    seat: int,
    time: int,
    move: Declaration | None,
    answers: tuple[Given, ...] = (),
    own_dice: bool = False,
) -> Fight:
    """Return the copy with one more request. `sender` is a device and its next number."""
    sharing, (device, number) = sharing_of(view), sender
    if len(sharing.requests) == MOST_REQUESTS:
        raise NotAllowed("Send your moves to the GM before you make any more")
    earlier = [request.number for request in sharing.requests if request.device == device]
    follows = max(earlier + [sharing.receipt(device).number])
    request = PlayerRequest(
        device,
        max(number, follows + 1),
        follows,
        seat,
        revision(view),
        view.cursor,
        time,
        move,
        answers,
        own_dice,
        sharing.has_taken_back,
    )
    return with_sharing(view, requests=sharing.requests + (request,), has_taken_back=False)


def as_sent(view: Fight) -> Fight:
    """Return the copy with its requests marked as sent to a live table, which makes them final."""
    requests = sharing_of(view).requests
    return with_sharing(view, requests=tuple([replace(each, is_sent=True) for each in requests]))


def without_last_request(view: Fight, had_dice: bool) -> Fight:
    """Return the copy with its last request taken back. The next roll then says so in the log."""
    sharing = sharing_of(view)
    has_taken_back = had_dice or sharing.has_taken_back or sharing.requests[-1].is_again
    return with_sharing(view, requests=sharing.requests[:-1], has_taken_back=has_taken_back)


def as_view(merged: Fight, mine: Fight, theirs: Fight, is_current: bool, device: str) -> Fight:
    """Finish the merge of a player's copy, `mine`, with one from the GM or from another player.

    `is_current` says whether theirs is at least as new. Nothing in the result can be undone.
    It keeps each request that the GM's device has yet to take.
    """
    leader = theirs if is_current else mine
    merged = replace(
        merged,
        entries=merged.past(),
        length=merged.cursor,
        floor=merged.cursor,
        counters=leader.counters,
        unfinished=leader.waiting(),
        players=leader.players,
        pending_question=leader.pending_question,
    )
    if not leader.players:
        return replace(merged, sharing=leader.sharing, players_side=leader.players_side)
    sharing = Sharing(sharing_of(leader).receipts, (), sharing_of(mine).has_taken_back)
    requests = _joined(
        sharing_of(mine).requests, sharing_of(theirs).requests if theirs.players else (), device
    )
    waiting = tuple(untaken(sharing, requests)[:MOST_REQUESTS])
    return replace(merged, sharing=replace(sharing, requests=waiting))


def _joined(
    mine: tuple[PlayerRequest, ...], theirs: tuple[PlayerRequest, ...], device: str
) -> list[PlayerRequest]:
    """Join two phones' lists of requests. Of each other device, the later list is believed."""

    def last(requests: tuple[PlayerRequest, ...], sender: str) -> int:
        return max([0] + [each.number for each in requests if each.device == sender])

    def is_theirs(sender: str) -> bool:
        return sender != device and last(theirs, sender) >= last(mine, sender)

    keys = [(each.device, each.number) for each in mine]
    # Their order is kept, since they may have moved after seeing a request of mine.
    joined = [
        each if is_theirs(each.device) else mine[keys.index((each.device, each.number))]
        for each in theirs
        if is_theirs(each.device) or (each.device, each.number) in keys
    ]
    return joined + [each for each in mine if not (is_theirs(each.device) or each in joined)]
