"""The GM's side of a live table: who has which seat, and what each phone must be sent."""

from __future__ import annotations

import binascii
from dataclasses import replace

from rules.engine import NOBODY, Data, Fight, Many, PlayerRequest
from rules.engine.history.sharing import MOST_REQUESTS
from rules.engine.syncing.authority import Authority
from rules.engine.syncing.requests import sharing_of
from rules.errors import Invalid
from rules.formats import jsontext, save
from rules.formats.codec import codec_for
from rules.live.messages import (
    BEHIND,
    LOG,
    PAUSED,
    PLAYING,
    REPORT,
    UPDATE,
    Exchange,
    Report,
    Update,
    WholeLog,
    message_text,
    read_message,
)
from rules.text.posts import for_players

MOST_PHONES = 20
MOST_ENTRIES = 600  # A phone that is further behind has a gap in its log.
_MOST_LOG_BYTES = 150_000
_MOST_UNASKED = 12  # A phone that lacks more entries must ask for them, as it may have gone.


class Phone:
    """One phone at the table, which is known by its public key."""

    def __init__(self, key: str, device: str, number: int) -> None:
        self.key, self.device, self.number = key, device, number
        self.exchange = Exchange()
        self.seat: int | None = None  # It is NOBODY for a watcher.
        self.name = ""  # This is the name of its fighter, which finds them in the next fight.
        self.wishes = 0  # This is the number of its last wish for a seat.
        self.log: WholeLog | None = None
        self.is_asking = False  # It has reported, and waits for a reply.
        self.unserved: tuple[Report, list[str]] | None = None  # This has yet to be acted on.
        # These sum up the fight and the seats, as it was last sent them.
        self.shown: object = None
        self.seats: object = None

    def is_here(self) -> bool:
        return self.exchange.is_answering

    def has_left(self) -> bool:
        """Say whether the phone has just said that it is leaving the table."""
        wish = self.unserved[0].wish if self.unserved else None
        return wish is not None and wish.number > 0 and not wish.fight


class Host:
    """The table, as the GM's device keeps it. Its fight is the GM's own, and is not kept here."""

    def __init__(self, fight_id: str) -> None:
        self.fight_id = fight_id
        self.phones: list[Phone] = []
        self._hiding = [0, 0]  # Only the count leaves this device, as the checksum is of secrets.

    # Keeping it through a reload

    def packed(self) -> list[Data]:
        """Return the table as JSON data."""
        phones = [
            [p.key, p.device, p.exchange.sent, p.exchange.heard, p.seat, p.name, p.wishes]
            + [LOG.pack(p.log), p.number]
            for p in self.phones
        ]
        return [self.fight_id, phones, self._hiding]

    @staticmethod
    def unpacked(data: Data) -> Host:
        host = Host(data[0])
        host._hiding = data[2]
        for key, device, sent, heard, seat, name, wishes, log, number in data[1]:
            phone = Phone(key, device, number)
            phone.exchange = Exchange(sent, heard)
            phone.seat, phone.name, phone.wishes, phone.log = seat, name, wishes, LOG.unpack(log)
            host.phones.append(phone)
        return host

    # Hearing from the phones

    def find(self, key: str) -> Phone | None:
        return next((phone for phone in self.phones if phone.key == key), None)

    def hear(self, key: str, text: str) -> None:
        """Note a phone's report, for `serve`. A damaged or an old one is dropped."""
        try:
            report, lines = read_message(REPORT, text)
        except Invalid:
            return
        phone = self.find(key)
        if phone is None:
            # Receipts go by device, so no phone may claim another's.
            if report.device in [p.device for p in self.phones] or self.phones[MOST_PHONES - 1 :]:
                return
            phone = Phone(key, report.device, max([0] + [p.number for p in self.phones]) + 1)
            phone.exchange = Exchange(report.heard)  # It may have been here, and been removed.
            self.phones.append(phone)
        if phone.exchange.hear(report):
            phone.log, phone.unserved = report.log, (report, lines)
            phone.is_asking = phone.is_asking or report.wants_reply
            phone.exchange.is_due = phone.exchange.is_due or report.wants_reply

    def has_unserved(self) -> bool:
        return any([phone.unserved for phone in self.phones])

    def serve(self, fight: Fight, authority: Authority) -> Fight:
        """Grant the phones' wishes for seats, and return the fight with their requests played."""
        for phone in self.phones:
            self._follow_seat(phone, fight)
        for phone in self.phones:
            if phone.unserved is None:
                continue
            (report, lines), phone.unserved = phone.unserved, None
            self._grant_wish(phone, report, fight)
            if phone.seat:
                fight = authority.with_dice_chosen(fight, phone.seat, report.own_dice)
            if lines and report.fight == fight.id:
                fight = authority.receive(fight, _requests(fight, phone, lines[0]))
        return fight

    def _follow_seat(self, phone: Phone, fight: Fight) -> None:
        """Keep a seat's name up to date, and free the seat if it is no longer a player's."""
        fighter = fight.position.find(phone.seat or NOBODY)
        if fighter and fighter.side == fight.players_side:
            phone.name = fighter.name
        elif phone.seat:
            phone.seat = None

    def _grant_wish(self, phone: Phone, report: Report, fight: Fight) -> None:
        """Give a phone the seat that it has newly asked for, unless another phone has it."""
        wish = report.wish
        if wish.number <= phone.wishes:
            return
        phone.wishes = wish.number
        if not wish.seat or (wish.fight == fight.id and wish.seat not in self.taken()):
            phone.seat, phone.name = wish.seat, ""
            self._follow_seat(phone, fight)

    def taken(self) -> tuple[int, ...]:
        """Return the fighters who have a phone."""
        return tuple(sorted([phone.seat for phone in self.phones if phone.seat]))

    # What the GM does

    def show(self, fight: Fight) -> None:
        """Put another fight on the table. Each player keeps the fighter of the same name."""
        self.fight_id = fight.id
        party = {f.name: f.id for f in fight.position.fighters if f.side == fight.players_side}
        for phone in sorted(self.phones, key=lambda phone: not phone.seat):
            phone.seat = NOBODY if phone.seat == NOBODY else party.pop(phone.name, None)

    def free(self, phone: Phone) -> None:
        """Take a phone's seat away, so that it is asked again who it is."""
        phone.seat, phone.name = None, ""

    def dismiss(self, phone: Phone, state: str) -> str:
        """Take a phone off the table, and return its last message. `state` says why."""
        self.phones.remove(phone)
        count, heard, _ = phone.exchange.next_message()
        return message_text(UPDATE, Update(count, heard, False, state), [])

    # Telling the phones

    def due(self, fight: Fight | None) -> list[Phone]:
        """List the phones that must be sent an update. `fight` is None while it is not open."""
        shown = fight and (fight.id, fight.title, fight.counters, fight.players_side)
        if fight and [phone for phone in self.phones if phone.shown != shown]:
            self._follow_hiding(fight)
            for phone in self.phones:
                self._follow_seat(phone, fight)
        taken = self.taken()
        for phone in self.phones:
            if (phone.shown, phone.seats) != (shown, (phone.seat, taken)):
                phone.shown, phone.seats = shown, (phone.seat, taken)
                phone.exchange.add_news()
        return [phone for phone in self.phones if phone.exchange.is_due]

    def first_needed(self, fight: Fight) -> int:
        """Return the index from which the fight's entries must be loaded for `updates`."""
        firsts = [self._first_to_send(fight, phone) for phone in self.due(fight)]
        needed = [first for first in firsts if first is not None]
        return max(fight.cursor - MOST_ENTRIES, min(needed + [fight.cursor]))

    def _first_to_send(self, fight: Fight, phone: Phone) -> int | None:
        """Return the index of the first entry to send a phone, or None if it must ask for them."""
        first = _first_lacking(fight, phone.log)
        if phone.log and phone.log.hiding != self._hiding[1]:
            first = min(first, max(0, fight.cursor - MOST_ENTRIES))
        return first if phone.is_asking or fight.cursor - first <= _MOST_UNASKED else None

    def _follow_hiding(self, fight: Fight) -> None:
        """Count any change in what decides how the log is hidden, so that it is sent again."""
        masks = [[m.who, m.name, m.alias, m.is_unseen] for m in sharing_of(fight).masks]
        roster = [[f.name, f.side] for f in fight.position.fighters]
        party = [row for row in roster if masks or fight.players_side in row]
        checksum = binascii.crc32(jsontext.dumps([fight.players_side, party, masks]).encode())
        if checksum != self._hiding[0]:
            self._hiding = [checksum, self._hiding[1] + 1]

    def updates(self, fight: Fight | None) -> list[tuple[str, str]]:
        """Return the key and the update of each phone that is due one, and count those as sent.

        A phone is sent a gap for any entries that it lacks and that are not loaded.
        """
        phones, found = self.due(fight), []
        view = _View(fight, self.first_needed(fight)) if fight and phones else None
        for phone in phones:
            first = self._first_to_send(fight, phone) if fight else None
            (count, heard, wants_reply), phone.is_asking = phone.exchange.next_message(), False
            lines: list[str] = []
            if view is None or first is None:
                update = Update(count, heard, wants_reply, BEHIND if view else PAUSED)
            else:
                missing, lines = view.lines_from(first)
                update = Update(
                    count,
                    heard,
                    wants_reply,
                    PLAYING,
                    phone.seat,
                    self.taken(),
                    self._hiding[1],
                    first,
                    missing,
                )
            found.append((phone.key, message_text(UPDATE, update, lines)))
        return found


class _View:
    """The players' copy of a fight as lines, with as many of its entries from `start` as fit."""

    def __init__(self, fight: Fight, start: int) -> None:
        start = max(start, fight.first)
        recent = replace(fight, entries=fight.entries[start - fight.first :], first=start)
        view = for_players(recent, fight.players_side)
        self._entries = [save.entry_line(view.ruleset, entry) for entry in view.entries]
        size = sum([len(line.encode()) for line in self._entries])
        while size > _MOST_LOG_BYTES:
            size -= len(self._entries.pop(0).encode())
        self._start = view.cursor - len(self._entries)
        # The phones have the earlier stamps already.
        earlier = [run for run in view.stamp_runs if run[0] <= start][-1:]
        later = [run for run in view.stamp_runs if start < run[0] < view.cursor]
        self._head = save.head_line(replace(view, stamp_runs=tuple(earlier + later)))

    def lines_from(self, first: int) -> tuple[int, list[str]]:
        """Return how many entries from `first` on are left out, and the head with the others."""
        return max(0, self._start - first), [self._head] + self._entries[
            max(0, first - self._start) :
        ]


def _requests(fight: Fight, phone: Phone, line: str) -> tuple[PlayerRequest, ...]:
    """Return a phone's own requests. One for another's seat is made for nobody, and so refused."""
    try:
        requests = Many(codec_for(fight.ruleset).request, MOST_REQUESTS).unpack(
            jsontext.loads(line)
        )
    except Invalid:
        return ()
    own = [each for each in requests if each.device == phone.device]
    return tuple([each if each.seat == phone.seat else replace(each, seat=NOBODY) for each in own])


def _first_lacking(fight: Fight, log: WholeLog | None) -> int:
    """Return the index of the first entry that a phone's log lacks, or else that of the last."""
    first = max(0, fight.cursor - 1)
    if not (log and log.fight == fight.id):
        return 0
    seen, counted = dict(log.counters), dict(fight.counters)
    if any([count > counted.get(device, 0) for device, count in log.counters]):
        return 0
    ends = [run[0] for run in fight.stamp_runs[1:]] + [fight.length]
    for (index, device, count), end in zip(fight.stamp_runs, ends):
        unseen = index + max(0, seen.get(device, 0) + 1 - count)
        if device in counted and unseen < end:
            first = min(first, unseen)
    return min(first, log.cursor)
