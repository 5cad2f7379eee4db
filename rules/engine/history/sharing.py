"""What passes between the GM's device and the players' phones, as a fight stores it.

A revision is the number of changes that the GM's copy of the fight has had.
"""

from dataclasses import dataclass
from typing import TypeAlias

from rules.engine.state.moves import Declaration
from rules.engine.values.kinds import (
    ANY_NUMBER,
    FLAG,
    ID,
    NAME,
    WORD,
    Many,
    Maybe,
    Number,
    PerGame,
    Row,
    Text,
)
from rules.engine.values.records import Shape, public, stored

LONGEST_QUESTION = 600
MOST_DEVICES = 40
MOST_REQUESTS = 40
_COUNT = Number(0, 10**15)

# This is a question's signature, and then its answer or the face of each of its dice.
Given: TypeAlias = tuple[str, tuple[int, ...]]


@dataclass(frozen=True)
class PendingQuestion:
    """What the GM's fight is waiting for, as the players are told it."""

    who: int = public(ID)  # This fighter's player is asked. If it is NOBODY, the GM is.
    words: str = public(Text(LONGEST_QUESTION, may_be_empty=True), "")
    options: tuple[str, ...] = public(Many(NAME, 20), ())
    # For a roll, these are the number of dice, their sides, and which of them is kept.
    dice: tuple[int, int, int] | None = public(
        Maybe(Row(Number(1, 2000), Number(1, 100), Number(-1, 1))), None, since=3
    )


@dataclass(frozen=True)
class PlayerRequest:
    """A player's move, or their answer to a pending question, for the GM's device to play."""

    device: str = public(WORD)
    number: int = public(_COUNT)  # Each request from a device has a higher number than the last.
    follows: int = public(_COUNT)  # This is the number of the device's request before it.
    seat: int = public(ID)
    revision: int = public(_COUNT)  # The player was looking at this revision,
    cursor: int = public(_COUNT)  # with this many entries,
    time: int = public(_COUNT)  # and at this time on the game's clock.
    move: Declaration | None = public(Maybe(PerGame("declaration")), None)
    answers: tuple[Given, ...] = public(Many(Row(Text(100), Many(ANY_NUMBER, 10)), 100), ())
    own_dice: bool = public(FLAG, False)  # The player is to be asked for any further roll.
    is_again: bool = public(FLAG, False)  # The player has taken a roll back since their last move.
    # To plan the next move, the player supposes this outcome. The GM's device ignores it.
    supposed: int | None = public(Maybe(Number(0, 99)), None)
    is_sent: bool = public(FLAG, False)  # It has gone to a live table, so it is final.


@dataclass(frozen=True)
class Receipt:
    """The last request that the GM's device has taken from one phone, and any refusal."""

    device: str = public(WORD)
    number: int = public(_COUNT, 0)
    refusal: str = public(Text(LONGEST_QUESTION, may_be_empty=True), "", since=3)
    refused_at: int = public(_COUNT, 0, since=3)  # The refusal is in the views from this revision.


@dataclass(frozen=True)
class Seat:
    """What the GM's device knows of how one of the players' fighters is played."""

    who: int = stored(ID)
    # A request that was made before revision `since` is stale, unless it is from this device.
    device: str = stored(WORD, "")
    since: int = stored(_COUNT, 0)
    own_dice: bool | None = stored(Maybe(FLAG), None)  # It is None until their phone has said.
    seen: int | None = stored(Maybe(_COUNT), None)  # Their last request saw this many entries.


@dataclass(frozen=True)
class Mask:
    """How much the players see of one foe, where that is not the usual."""

    who: int = stored(ID)  # It is NOBODY if no fighter has this name any longer.
    name: str = stored(NAME)
    alias: str = stored(WORD, "")  # The players see this name.
    is_unseen: bool = stored(FLAG, False)
    is_revealed: bool = stored(FLAG, False)  # The players see their numbers.
    side: str = stored(WORD, "")

    def is_blank(self) -> bool:
        return not (self.alias or self.is_unseen or self.is_revealed)


@dataclass(frozen=True)
class Sharing:
    """The state of a fight that has been shared with the players."""

    receipts: tuple[Receipt, ...] = public(Many(Shape(Receipt), MOST_DEVICES), ())
    # The GM's copy has yet to play these. In a player's copy, the GM has yet to take them.
    requests: tuple[PlayerRequest, ...] = stored(
        Many(PerGame("request"), MOST_REQUESTS), (), since=3
    )
    has_taken_back: bool = stored(FLAG, False, since=3)  # A player has undone a roll of theirs.
    # Only the GM's copy has the rest. `playing` is under way, and has its unused answers.
    playing: PlayerRequest | None = stored(Maybe(PerGame("request")), None, since=3)
    seats: tuple[Seat, ...] = stored(Many(Shape(Seat), 1000), (), since=3)
    since: int = stored(_COUNT, 0, since=3)  # Any request from before this revision is stale.
    asked_at: int = stored(_COUNT, 0, since=3)  # The pending question dates from this revision.
    shared_at: int = stored(_COUNT, 0, since=3)  # The log had this many entries when first shared.
    masks: tuple[Mask, ...] = stored(Many(Shape(Mask), 1000), (), since=3)
    gm_key: str = stored(WORD, "", since=3)  # No player can make a link that has this random word.

    def receipt(self, device: str) -> Receipt:
        """Return a device's receipt, which is blank if nothing has come from it."""
        return next((each for each in self.receipts if each.device == device), Receipt(device))

    def seat(self, who: int) -> Seat:
        """Return what is known of how a fighter is played, which may be nothing."""
        return next((each for each in self.seats if each.who == who), Seat(who))
