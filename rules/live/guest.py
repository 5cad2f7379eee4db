"""A phone's side of a live table: what it tells the GM's device, and how it takes in a view."""

from __future__ import annotations

from dataclasses import replace

from rules.engine import MISSING, Data, Fight
from rules.engine.history.fight import MOST_STAMP_RUNS
from rules.engine.syncing.requests import sharing_of, with_sharing
from rules.engine.syncing.views import as_view
from rules.errors import Invalid
from rules.formats import jsontext, save
from rules.formats.codec import codec_for
from rules.live.messages import (
    BEHIND,
    LOG,
    REPORT,
    UPDATE,
    WISH,
    Exchange,
    Report,
    Update,
    WholeLog,
    Wish,
    message_text,
    read_message,
)

# A view's id ends with this on a device that has the GM's own copy of the fight too.
BESIDE_THE_GMS = "~view"


def id_at_the_table(fight_id: str) -> str:
    """Return the id that the GM's device has for a phone's copy of a fight."""
    return fight_id.replace(BESIDE_THE_GMS, "")


class Guest:
    """The table, as a phone keeps it. Its copy of the fight is not kept here."""

    def __init__(self, device: str) -> None:
        self.device = device
        self.exchange = Exchange()
        self.wish = Wish()
        self.log: WholeLog | None = None
        self.update: Update | None = None  # This is the latest from the GM's device.
        self.unread: list[str] = []  # These lines of a view have yet to be taken in.
        self.is_behind = False  # It has had to ask for entries that it lacks.
        self.owes_reply = False  # The reply waits for `try_again`, so that it slows no move.
        self._told = self.wish, False, 0  # The last of these is the number of a request.

    # Keeping it through a reload

    def packed(self) -> list[Data]:
        """Return the table as JSON data."""
        counts = [self.device, self.exchange.sent, self.exchange.heard]
        return counts + [WISH.pack(self.wish), LOG.pack(self.log)]

    @staticmethod
    def unpacked(data: Data) -> Guest:
        guest = Guest(data[0])
        guest.exchange = Exchange(data[1], data[2])
        guest.wish, guest.log = WISH.unpack(data[3]), LOG.unpack(data[4])
        return guest

    # Hearing from the GM's device

    def hear(self, text: str) -> None:
        """Note an update, for `take_in`. An old one is dropped. A damaged one raises Invalid."""
        update, lines = read_message(UPDATE, text)
        if self.exchange.hear(update):
            self.update, self.unread = update, lines
            self.owes_reply = self.owes_reply or update.wants_reply
            self.is_behind = update.state == BEHIND
            if self.is_behind:
                self.exchange.add_news()

    def is_unread_of(self, fight: Fight) -> bool:
        """Say whether the view that has yet to be taken in is of this fight."""
        return jsontext.dumps(id_at_the_table(fight.id)) in self.unread[0][:100]

    def unread_view(self) -> Fight:
        """Return the view that has yet to be taken in, with none of its entries."""
        view = save.read_head(self.unread[0])
        if not view.players:
            raise Invalid("This is not a copy for the players")
        return view

    def take_in(self, view: Fight, mine: Fight | None) -> Fight | None:
        """Return the phone's copy, `mine`, brought up to date with the unread `view`.

        If the entries that came with it would leave a gap, return None and ask for them all.
        """
        update, lines, log = self.update, self.unread[1:], self.log
        self.unread = []
        if update is None or update.first + update.missing + len(lines) != view.cursor:
            raise Invalid("This view does not match its log")
        is_whole = mine and log and log == _whole_log(mine, log.hiding)
        if update.first and not (mine and is_whole and update.first <= mine.cursor):
            self.log, self.is_behind = log if is_whole else None, True
            self.exchange.add_news()
            return None
        mine, first = mine or view, update.first
        kept = mine.entries[: max(0, first - mine.first)]
        new = [save.read_entry(view.ruleset, line) or MISSING for line in lines]
        earlier = [
            run
            for run in mine.stamp_runs
            if run[0] < min([r[0] for r in view.stamp_runs] + [first])
        ]
        fight = replace(
            view,
            entries=kept + (MISSING,) * update.missing + tuple(new),
            first=first - len(kept),
            stamp_runs=(tuple(earlier) + view.stamp_runs)[-MOST_STAMP_RUNS:],
        )
        self.log = _whole_log(fight, update.hiding)
        own = tuple([each for each in sharing_of(mine).requests if each.device == self.device])
        return as_view(fight, with_sharing(mine, requests=own), view, True, self.device)

    # Telling the GM's device

    def ask_for(self, fight_id: str, seat: int | None) -> None:
        """Ask for a fighter's seat, or with NOBODY to watch, or with None to choose again."""
        self.wish = Wish(max(self.wish.number, self.exchange.sent) + 1, fight_id, seat)

    def try_again(self) -> None:
        """Send any reply that is owed, and any news that has had none."""
        self.exchange.try_again()
        self.exchange.is_due = self.exchange.is_due or self.owes_reply

    def report(self, mine: Fight | None, own_dice: bool) -> str:
        """Return the report that is due, and count it as sent. Return "" if none is."""
        made = sharing_of(mine).requests if mine else ()
        requests = [each for each in made if each.device == self.device and each.is_sent]
        last = max([self._told[2]] + [request.number for request in requests])
        if (self.wish, own_dice, last) != self._told:
            self._told = self.wish, own_dice, last
            self.exchange.add_news()
        if not self.exchange.is_due:
            return ""
        self.owes_reply, lines = False, []
        if mine and requests:
            lines = [jsontext.dumps([codec_for(mine.ruleset).request.pack(r) for r in requests])]
        state = (
            self.device,
            self.wish,
            own_dice,
            self.log,
            id_at_the_table(mine.id) if mine else "",
        )
        return message_text(REPORT, Report(*(self.exchange.next_message() + state)), lines)


def _whole_log(view: Fight, hiding: int) -> WholeLog:
    return WholeLog(id_at_the_table(view.id), hiding, view.cursor, view.counters)
