"""A block's name, among the words that come before its first label."""

from __future__ import annotations

from rules.engine.values.text import whole_number
from rules.formats.stat_blocks.values import PROSE
from rules.formats.stat_blocks.words import BREAK, HEADING, LINE_END, Word, is_upper, joined
from rules.games.common.importer import COUNTS, Candidate, is_lower, is_number

# How likely some words are to be the name.
_POSSIBLE, _OPENING, _SHORT_LINE, _TITLE, _BESIDE = range(5)
_LINKS = ("of", "the", "and", "or", "in", "at", "with", "o'", "o’")
_PLURALS = ("s", "men", "folk", "mice", "lice", "geese", "oxen", "children", "sheep", "deer", "ae")


class Name:
    def __init__(self, words: list[Word], rank: int, is_sure: bool = True) -> None:
        self.words, self.rank = words, rank
        self.is_sure = is_sure and rank >= _SHORT_LINE

    @staticmethod
    def given(words: list[Word], is_sure: bool) -> Name:
        """From what follows a label that says it is the name, up to any other cell."""
        texts = [word.text for word in words] + [";"]
        start = min([place for place, text in enumerate(texts) if text not in (":", "|")])
        end = min([place for place, text in enumerate(texts) if place >= start and text in ";|"])
        return Name(words[start:end], _BESIDE, is_sure)

    def is_set_off(self) -> bool:
        """Whether it opens a block by its looks alone."""
        if self.rank == _BESIDE and self.words[-1].text in ":(-":
            return bool(self.words[0].gap)
        return self.rank >= _TITLE and self.words[0].gap >= BREAK

    def is_title(self) -> bool:
        return self.rank == _TITLE and not any([is_number(word.text) for word in self.words])

    def give_to(self, candidate: Candidate) -> None:
        candidate.typed["name"], candidate.count = self.counted()
        if not self.is_sure:
            candidate.doubt_name()

    def counted(self) -> tuple[str, int]:
        """`3 Orcs`, `Orcs (3)` and `Orc × 3` are three."""
        text = joined(self.words)
        first, _, rest = text.partition(" ")
        if _is_plural(rest) and _count(first):
            return rest, _count(first)
        for mark in ("x ", "×"):
            count, _, stem = text.partition(mark)
            if stem.strip() and _count(count):
                return stem.strip(), _count(count)
        for mark in ("(x", "(×", " x", "×", "("):
            stem, _, count = text.rstrip(")").rpartition(mark)
            if stem and _count(count) and (mark != "(" or _is_plural(stem)):
                return stem.strip(), _count(count)
        return text, 1


def lines_of(words: list[Word]) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in words:
        if word.gap or not lines:
            lines.append([])
        lines[-1].append(word)
    return lines


def reads_as_a_name(words: list[Word]) -> bool:
    texts = [word.text for word in words if word.text not in ",(-)"]
    is_prose = any([text in PROSE for text in texts]) or texts[:1] in (["A"], ["An"])
    return 0 < len(texts) < 9 and not is_prose and len(_opening(words)) >= len(words) - 1


def name_among(words: list[Word], label: Word) -> Name | None:
    """Of those that are as likely, the nearest to the label."""
    lines, best = lines_of(words), None
    for line in lines:
        is_last = line is lines[-1]
        name = _beside(line) if is_last and not label.gap else _above(line, is_last, label)
        if name and (not best or name.rank >= best.rank):
            if best and best.rank == name.rank == _TITLE and line[0].gap == LINE_END:
                name = best if best.is_title() and not name.is_title() else name
                name.is_sure = False
            best = name
    return best


def _beside(line: list[Word]) -> Name | None:
    text, end = joined(line), line[-1].text
    if not text:
        return None
    if not reads_as_a_name(line) and end == "(":  # as in `Here sleep 6 guards (AC 7`
        for place in range(len(line) - 2, max(0, len(line) - 7), -1):
            before = line[place - 1].text
            if before in ("a", "an") or (_count(line[place].text) and place < len(line) - 2):
                return Name(line[place:], _BESIDE, False)
    if end in ":(-" and len(text) <= 60:
        return Name(line, _BESIDE, reads_as_a_name(line))
    if reads_as_a_name(line) and (is_title(line) or not end.endswith(".")):
        return Name(line, _BESIDE)
    opening = _opening(line)
    return Name(opening, _OPENING) if is_title(opening) else Name(line[-8:], _POSSIBLE)


def _above(line: list[Word], is_last: bool, label: Word) -> Name | None:
    text, opening = joined(line), _opening(line)
    if max(text + " ") < "A":
        return None  # a page number
    if line[0].gap == HEADING:
        return Name(line, _TITLE)
    if line[-1].text[-1] in ".!?" or ":" in text or len(text) > 60:
        return Name(opening, _OPENING) if is_title(opening) else None
    first = line[0].text
    is_labelled = len(first) > 3 and is_upper(first) and not is_upper(text)  # as `RARITY Rare` is
    if is_labelled or not reads_as_a_name(line):
        return Name(line, _TITLE if is_title(line) and not is_labelled else _POSSIBLE)
    is_brief = len(line) < 4 and not is_lower(first)
    heads_the_block = is_last and label.gap == LINE_END and (line[0].gap >= BREAK or is_brief)
    return Name(line, _TITLE if heads_the_block or is_title(line) else _SHORT_LINE)


def _opening(line: list[Word]) -> list[Word]:
    """Up to the first stop. A short word with a full stop is more likely `St.` or `Mr.`."""
    for place, word in enumerate(line):
        if word.text in ":;" or (
            word.text == "-" and is_lower(joined(line[place + 1 : place + 2]))
        ):
            return line[:place]
        if word.text[-1] in ".!?" and len(word.text) > 3:
            return line[: place + 1]
    return line


def is_title(words: list[Word]) -> bool:
    small = [word for word in words if is_lower(word.text)]
    is_linked = all([word.text in _LINKS and word is not words[0] for word in small])
    return 0 < len(words) < 12 and is_linked


def _is_plural(text: str) -> bool:
    return any([f"{ending} " in f"{text.lower()} " for ending in _PLURALS])


def _count(text: str) -> int:
    count = COUNTS.index(text.lower()) + 2 if text.lower() in COUNTS else whole_number(text)
    return count if count and 0 < count < 100 else 0
