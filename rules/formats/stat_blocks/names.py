"""The search for a block's name among the words that come before its first label."""

from __future__ import annotations

from rules.engine import whole_number
from rules.formats.stat_blocks.values import PROSE_WORDS
from rules.formats.stat_blocks.words import (
    BREAK,
    HEADING,
    LINE_END,
    Word,
    is_all_capitals,
    join_words,
)
from rules.games.common.importer import NUMBER_WORDS, Candidate, looks_numeric, starts_lower

# The ranks of a possible name, from the least likely to the most: any words, a line's first clause,
# a short line, a title, and words on the same line as the label.
_POSSIBLE, _FIRST_CLAUSE, _SHORT_LINE, _TITLE, _BESIDE = range(5)
_TITLE_CONNECTORS = ("of", "the", "and", "or", "in", "at", "with", "o'", "o’")
_PLURAL_ENDINGS = (
    "s",
    "men",
    "folk",
    "mice",
    "lice",
    "geese",
    "oxen",
    "children",
    "sheep",
    "deer",
    "ae",
)


class Name:
    """Words that may be a block's name, with a rank for how likely that is."""

    def __init__(self, words: list[Word], rank: int, is_sure: bool = True) -> None:
        self.words, self.rank = words, rank
        self.is_sure = is_sure and rank >= _SHORT_LINE

    @staticmethod
    def from_row(words: list[Word], is_sure: bool) -> Name:
        """Return the name in the words after a `Name` label, up to the end of their cell."""
        texts = [word.text for word in words] + [";"]
        start = min([index for index, text in enumerate(texts) if text not in (":", "|")])
        end = min([index for index, text in enumerate(texts) if index >= start and text in ";|"])
        return Name(words[start:end], _BESIDE, is_sure)

    def stands_out(self) -> bool:
        """Return whether the layout alone shows that this name starts a block."""
        if self.rank == _BESIDE and self.words[-1].text in ":(-":
            return bool(self.words[0].gap)
        return self.rank >= _TITLE and self.words[0].gap >= BREAK

    def is_title(self) -> bool:
        """Return whether the name ranks as a title and has no number in it."""
        return self.rank == _TITLE and not any([looks_numeric(word.text) for word in self.words])

    def store_in(self, candidate: Candidate) -> None:
        """Set the candidate's name and count, and mark the name as a guess if it is not sure."""
        candidate.typed["name"], candidate.count = self.name_and_count()
        if not self.is_sure:
            candidate.mark_name_as_guess()

    def name_and_count(self) -> tuple[str, int]:
        """Split the name from its count, which is 3 in `3 Orcs`, `Orcs (3)` and `Orc × 3`.

        The count is 1 if none is given.
        """
        text = join_words(self.words)
        first, _, rest = text.partition(" ")
        if _is_plural(rest) and _parse_count(first):
            return rest, _parse_count(first)
        for mark in ("x ", "×"):
            count, _, stem = text.partition(mark)
            if stem.strip() and _parse_count(count):
                return stem.strip(), _parse_count(count)
        for mark in ("(x", "(×", " x", "×", "("):
            stem, _, count = text.rstrip(")").rpartition(mark)
            if stem and _parse_count(count) and (mark != "(" or _is_plural(stem)):
                return stem.strip(), _parse_count(count)
        return text, 1


def group_by_line(words: list[Word]) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in words:
        if word.gap or not lines:
            lines.append([])
        lines[-1].append(word)
    return lines


def reads_as_a_name(words: list[Word]) -> bool:
    """Return whether the words could be a name: at most eight, in one clause, and not prose."""
    texts = [word.text for word in words if word.text not in ",(-)"]
    is_prose = any([text in PROSE_WORDS for text in texts]) or texts[:1] in (["A"], ["An"])
    return 0 < len(texts) < 9 and not is_prose and len(_first_clause(words)) >= len(words) - 1


def best_name(words: list[Word], label: Word) -> Name | None:
    """Return the likeliest name in the words before `label`, or None.

    Of two that are equally likely, the one nearer to the label is usually taken.
    """
    lines, best = group_by_line(words), None
    for line in lines:
        is_last = line is lines[-1]
        name = (
            _name_beside_label(line)
            if is_last and not label.gap
            else _name_above_label(line, is_last, label)
        )
        if name and (not best or name.rank >= best.rank):
            if best and best.rank == name.rank == _TITLE and line[0].gap == LINE_END:
                name = best if best.is_title() and not name.is_title() else name
                name.is_sure = False
            best = name
    return best


def _name_beside_label(line: list[Word]) -> Name | None:
    """Return the possible name in the words that come before a label on its own line, or None."""
    text, end = join_words(line), line[-1].text
    if not text:
        return None
    if not reads_as_a_name(line) and end == "(":  # as in `Here sleep 6 guards (AC 7`
        for index in range(len(line) - 2, max(0, len(line) - 7), -1):
            before = line[index - 1].text
            if before in ("a", "an") or (_parse_count(line[index].text) and index < len(line) - 2):
                return Name(line[index:], _BESIDE, False)
    if end in ":(-" and len(text) <= 60:
        return Name(line, _BESIDE, reads_as_a_name(line))
    if reads_as_a_name(line) and (is_title(line) or not end.endswith(".")):
        return Name(line, _BESIDE)
    clause = _first_clause(line)
    return Name(clause, _FIRST_CLAUSE) if is_title(clause) else Name(line[-8:], _POSSIBLE)


def _name_above_label(line: list[Word], is_last: bool, label: Word) -> Name | None:
    """Return the possible name in a line above the label, or None.

    `is_last` says that this line is the nearest to the label.
    """
    text, clause = join_words(line), _first_clause(line)
    if max(text + " ") < "A":
        return None  # a page number
    if line[0].gap == HEADING:
        return Name(line, _TITLE)
    if line[-1].text[-1] in ".!?" or ":" in text or len(text) > 60:
        return Name(clause, _FIRST_CLAUSE) if is_title(clause) else None
    first = line[0].text
    # A line such as `RARITY Rare` starts with a label that the game does not list.
    is_labelled = len(first) > 3 and is_all_capitals(first) and not is_all_capitals(text)
    if is_labelled or not reads_as_a_name(line):
        return Name(line, _TITLE if is_title(line) and not is_labelled else _POSSIBLE)
    is_brief = len(line) < 4 and not starts_lower(first)
    heads_the_block = is_last and label.gap == LINE_END and (line[0].gap >= BREAK or is_brief)
    return Name(line, _TITLE if heads_the_block or is_title(line) else _SHORT_LINE)


def _first_clause(line: list[Word]) -> list[Word]:
    """Return a line's words up to the first colon, semicolon, dash or end of a sentence.

    A dash counts only before a lower-case word. A short word with a full stop does not end a
    sentence, since it is more likely `St.` or `Mr.`.
    """
    for index, word in enumerate(line):
        if word.text in ":;" or (
            word.text == "-" and starts_lower(join_words(line[index + 1 : index + 2]))
        ):
            return line[:index]
        if word.text[-1] in ".!?" and len(word.text) > 3:
            return line[: index + 1]
    return line


def is_title(words: list[Word]) -> bool:
    """Return whether the words are a title: 1 to 11 of them, in title case.

    Words such as `of` and `the` may be in lower case, unless they come first.
    """
    lower_case = [word for word in words if starts_lower(word.text)]
    are_connectors = all(
        [word.text in _TITLE_CONNECTORS and word is not words[0] for word in lower_case]
    )
    return 0 < len(words) < 12 and are_connectors


def _is_plural(text: str) -> bool:
    """Return whether any word of the text ends like an English plural."""
    return any([f"{ending} " in f"{text.lower()} " for ending in _PLURAL_ENDINGS])


def _parse_count(text: str) -> int:
    """Return the count from 1 to 99 that text such as `3` or `three` gives, or else 0."""
    count = (
        NUMBER_WORDS.index(text.lower()) + 2 if text.lower() in NUMBER_WORDS else whole_number(text)
    )
    return count if count and 0 < count < 100 else 0
