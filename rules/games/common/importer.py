"""What a rule set supplies for importing rosters."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Generic, TypeAlias, TypeVar

from rules.engine.errors import Invalid, quoted
from rules.engine.state.position import House
from rules.engine.values.kinds import Data
from rules.engine.values.records import Field
from rules.engine.values.text import tidy

R = TypeVar("R", bound=House)
NumberedLine: TypeAlias = tuple[int, str]  # its number and its text

SKIPPED = "Lines skipped"
DIGITS = "0123456789"
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NOTE = "note"  # the meaning of a label over prose, in which other labels must be set off to count
# These meanings of a long block's labels give no value and end none. They only show where the name
# is, or where it is not.
NAME_ROW, SIZE_ROW, OTHER_ROW = ROWS = ("name row", "size row", "other row")
MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, OverflowError, Invalid)
_GUESSED_NAME = ("name", "The name is a guess")


class Labels:
    """What a game's stat blocks print before their values."""

    sizes: tuple[
        str, ...
    ] = ()  # With these, blocks are long: a size opens them, and prose follows.
    titles: Container[str] = ()  # words that come between a long block's name and a number: `CR`

    def __init__(
        self, spellings: dict[str, str], defining: tuple[str, ...], numeric: tuple[str, ...]
    ) -> None:
        self.meanings = by_alias(spellings)  # given by meaning, as keys with spaces between
        self.defining = defining  # A block needs one, and where one comes again the next begins.
        self.numeric = numeric  # Their labels are ordinary words unless a number or colon follows.
        self.beginnings = {key[:size] for key in self.meanings for size in range(1, len(key) + 1)}


class Candidate:
    """One fighter on the way in, from a spreadsheet's row or a stat block."""

    def __init__(self, line: int, source: str) -> None:
        self.line, self.source = line, source
        self.is_block = False
        self.count = 1  # how many of them there are
        self.typed: dict[str, str] = {}  # by the name of a column, or the meaning of a label
        # A block's later values and those in its notes: meaning, text, and how their line opens.
        self.mentions: list[tuple[str, str, str]] = []
        self.passages: list[str] = []  # all of a long block, cut where each ability begins
        self.plain: dict[str, Data] = {}  # all that could be read, as a script gives it
        self.doubts: list[tuple[str, str]] = []  # a field, and what was assumed or passed over
        self.faults: list[tuple[str, str]] = []  # a field, and why it could not be read

    def doubt(self, field: str, words: str) -> None:
        if (field, words) not in self.doubts:
            self.doubts.append((field, words))

    def doubt_name(self) -> None:
        self.doubt(*_GUESSED_NAME)

    def has_guessed_name(self) -> bool:
        """Whether other words than the name may have been taken for it."""
        return _GUESSED_NAME in self.doubts

    def fault(self, field: str, words: str) -> None:
        self.faults.append((field, words))

    def left_out(self, field: str, text: str) -> None:
        if text.strip(" ,;.()") not in ("", "each"):
            self.doubt(field, f"{quoted(text.strip(' ,;'))} was left out")

    def copy(self) -> Candidate:
        other = Candidate(self.line, self.source)
        other.is_block, other.typed, other.doubts = self.is_block, dict(self.typed), self.doubts[:]
        other.faults, other.passages = self.faults[:], self.passages
        return other


class Remarks:
    """What the preview must say. Whatever shares a topic is listed in one sentence."""

    def __init__(self) -> None:
        self._topics: list[str] = []
        self._subjects: dict[str, list[str]] = {}

    def add(self, topic: str, subject: str = "") -> None:
        if topic not in self._subjects:
            self._topics.append(topic)
        self._subjects.setdefault(topic, []).extend([subject] if subject else [])

    def sentences(self) -> list[str]:
        sentences = []
        for topic in self._topics:
            subjects = self._subjects[topic]
            more = f" and {len(subjects) - 30} more" if len(subjects) > 30 else ""
            listed = ", ".join([quoted(subject) for subject in subjects[:30]])
            sentences.append(f"{topic}: {listed}{more}." if subjects else f"{topic}.")
        return sentences


class Importer(Generic[R]):
    aliases: dict[str, str] = {}  # by field name, its other headers as keys with spaces between
    yielding: dict[str, tuple[str, ...]] = {}  # vague headers, and the fields that oust them
    labels: Labels | None = None  # if the game has stat blocks
    needs: tuple[str, ...] = ()  # fields whose absence from a stat block is marked
    asks: tuple[str, ...] = ()  # sheet inputs that stat blocks do not give
    unused = "Movement, saves, morale and the like are not used"
    export = ""  # the program whose JSON it reads, if any

    def columns(self, inputs: tuple[Field, ...]) -> tuple[Field, ...]:
        """What can be imported, given the inputs of the sheet's form."""
        return inputs

    def field_of(self, column: str) -> str:
        """The sheet input in which a column's value is corrected."""
        return column

    def from_block(self, candidate: Candidate) -> list[Candidate]:
        """Turn a block's values into cells such as a spreadsheet has, for each of its fighters."""
        return [candidate.copy() for _ in range(candidate.count)]

    def characters(self, data: Data) -> list[Data]:
        """Those of an export."""
        return data if isinstance(data, list) else [data]

    def from_export(self, data: Data, read_block: Callable[[str], Candidate]) -> Candidate:
        """One of them. Data of the wrong shape may raise any of `MISSHAPEN`.

        `read_block` reads one that has been written out as a stat block, with the name first.
        """
        raise NotImplementedError

    def as_script(self, plain: dict[str, Data]) -> dict[str, Data]:
        """From a fighter as the sheet's form has it."""
        return plain

    def prepare(self, candidate: Candidate, house: R) -> None:
        """Rewrite a fighter's cells so that the columns' kinds can parse them."""

    def finish(self, candidate: Candidate) -> None:
        """Fold the columns that are not the sheet's own into those that are."""


def is_number(text: str) -> bool:
    """Whether it starts as a number or dice do."""
    start = text.lstrip("+-d")[:1]
    return start != "" and start in DIGITS + "½¼⅓"


def is_dice(text: str) -> bool:
    return is_number(text) and "d" in text and is_number(text.partition("d")[2])


def is_lower(text: str) -> bool:
    """Whether it starts with a small letter that both interpreters know."""
    return "a" <= text[:1] <= "z"


def leading_number(text: str) -> tuple[str, str]:
    """A number or a sum with the bracket after it, such as `2 + 1 (9hp)`, and the rest."""
    words = text.replace(",", " ,").replace(";", " ;").split()
    size = 1
    for end in range(1, min(len(words), 9)):
        is_joined = words[end][0] in "+-/" or words[end - 1][-1] in "+-/"
        if is_joined and is_number(words[end].lstrip("/")):
            size = end + 1
        elif words[end] not in "+-/":
            break
    closing = {"(": ")", "[": "]"}.get("".join(words[size : size + 1])[:1])
    while closing and size < len(words) and closing not in words[size - 1]:
        size += 1
    return " ".join(words[:size]).rstrip("."), " ".join(words[size:]).replace(" ,", ",")


def header_key(header: str) -> str:
    """`Hit_Points:` and `hit points` are both `hitpoints`."""
    key = tidy(header).lower()
    for mark in " _-.:*/()[]":
        if mark in key:
            key = key.replace(mark, "")
    return key


def by_alias(aliases: dict[str, str]) -> dict[str, str]:
    return {alias: name for name in aliases for alias in aliases[name].split()}
