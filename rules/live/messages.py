"""The two messages of a live table. Each says how things stand, so a lost one needs no repair.

A message is a line with its record, and then lines of a fight or of requests.
"""

from dataclasses import dataclass

from rules.engine import (
    FLAG,
    ID,
    NAME,
    WORD,
    Data,
    Many,
    Maybe,
    Number,
    OneOf,
    Row,
    Shape,
    public,
)
from rules.errors import Invalid
from rules.formats import jsontext, save

PLAYING = "playing"
PAUSED = "paused"  # The GM does not have the table's fight open.
BEHIND = "behind"  # The phone lacks much, and is sent it when it reports.
REMOVED, ENDED = "removed", "ended"
MOST_TRIES = 4  # News that gets no reply is sent so many times, and then waits for the other side.
_COUNT, _INDEX = Number(0, 10**15), Number(0, 100_000)


@dataclass(frozen=True)
class Message:
    count: int = public(_COUNT)  # It is higher in each message, so an old one can be dropped.
    heard: int = public(_COUNT)  # This is the highest count that has come from the other side.
    wants_reply: bool = public(FLAG)


@dataclass(frozen=True)
class WholeLog:
    """A version of a fight whose whole log a phone has."""

    fight: str = public(NAME)
    hiding: int = public(_COUNT)  # This rises whenever the log is hidden in another way.
    cursor: int = public(_INDEX)
    counters: tuple[tuple[str, int], ...] = public(Many(Row(NAME, _COUNT), 100))


@dataclass(frozen=True)
class Wish:
    """The seat that a phone asks for. Each new wish has a higher number."""

    number: int = public(_COUNT, 0)
    fight: str = public(WORD, "")  # A wish that names no fight is to leave the table.
    seat: int | None = public(Maybe(ID), None)  # It is NOBODY to watch, and None to choose again.


@dataclass(frozen=True)
class Report(Message):
    """From a phone. The next line has its requests, if it has any in the fight that is named."""

    device: str = public(NAME)
    wish: Wish = public(Shape(Wish))
    own_dice: bool = public(FLAG)
    log: WholeLog | None = public(Maybe(Shape(WholeLog)))
    fight: str = public(WORD)


@dataclass(frozen=True)
class Update(Message):
    """From the GM's device. While it is playing, the head of the view and entries follow."""

    state: str = public(OneOf((PLAYING, PAUSED, BEHIND, REMOVED, ENDED)))
    seat: int | None = public(Maybe(ID), None)
    taken: tuple[int, ...] = public(Many(ID, 100), ())  # These fighters have a phone.
    hiding: int = public(_COUNT, 0)
    first: int = public(_INDEX, 0)  # The phone has the entries before this index.
    missing: int = public(_INDEX, 0)  # So many more are left out, as there is no room for them.


REPORT, UPDATE, WISH, LOG = Shape(Report), Shape(Update), Shape(Wish), Maybe(Shape(WholeLog))


def message_text(shape: Shape, message: Message, lines: list[str]) -> str:
    """Return a message as text, which begins with the version of the formats."""
    return "\n".join([jsontext.dumps([save.VERSION] + shape.pack(message))] + lines)


def read_message(shape: Shape, text: str) -> tuple[Data, list[str]]:
    """Return the record of a message and its further lines, or raise Invalid."""
    lines = text.split("\n")
    data = jsontext.loads(lines[0])
    if not (isinstance(data, list) and data and type(data[0]) is int):
        raise Invalid("This is not a message from Clinch")
    if data[0] > save.VERSION:
        raise save.TooNew
    return shape.unpack(data[1:]), lines[1:]


class Exchange:
    """One side's record of its messages with the other, which says when it must send one."""

    def __init__(self, sent: int = 0, heard: int = 0) -> None:
        self.sent, self.heard = sent, heard
        self.is_due = False  # A message should go now.
        self.is_answering = False  # The other side has replied since it was last in doubt.
        self._news_at = self._doubt_at = sent + 1
        self._confirmed = self._tries = 0

    def add_news(self) -> None:
        """Have a message sent now, and again until the other side has heard it."""
        self._news_at, self._tries, self.is_due = self.sent + 1, 0, True

    def doubt(self) -> None:
        """Take the other side to be away, until it replies to a new message."""
        self.add_news()
        self._doubt_at, self.is_answering = self.sent + 1, False

    def awaits_reply(self) -> bool:
        return self._confirmed < self._news_at

    def is_trying(self) -> bool:
        """Say whether `try_again` has anything to do."""
        return self.awaits_reply() and self._tries < MOST_TRIES

    def try_again(self) -> None:
        """Send again any news that has had no reply. After a second try, the other side is away."""
        if self.is_trying():
            self._tries += 1
            self.is_due = self._tries < MOST_TRIES
            self.is_answering = self.is_answering and self._tries < 2

    def hear(self, message: Message) -> bool:
        """Note a message from the other side, and return whether it is new."""
        if message.count <= self.heard:
            return False
        self.heard, self._confirmed = message.count, min(message.heard, self.sent)
        self.is_answering = self._confirmed >= self._doubt_at
        if self.awaits_reply() and not self.is_trying():
            self._tries, self.is_due = 0, True
        return True

    def next_message(self) -> tuple[int, int, bool]:
        """Count a message as sent, and return the values of its first three fields."""
        self.sent, self.is_due = self.sent + 1, False
        return self.sent, self.heard, self.awaits_reply()
