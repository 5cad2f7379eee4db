"""Text as a stream of words, rid of Markdown and of what a PDF leaves behind."""

from __future__ import annotations

from collections.abc import Iterator

from rules.engine.errors import Invalid
from rules.engine.values.text import tidy
from rules.games.common.importer import DIGITS, Labels, NumberedLine, is_lower, is_number

# What stands between a word and the one before it.
SPACE, LINE_END, BREAK, HEADING = range(4)

_MOST_WORDS = 30_000
_SWAPS = (
    [(mark, "") for mark in ("*", "_", "`", "\\", "[[", "]]")]
    + [(mark, " - ") for mark in "•▶►◦▪■●—"]
    + [("·", "|"), ("=", ":"), ("(s)", "s"), ("&nbsp;", " "), ("&times;", "×"), ("--", "-")]
    + [("&ndash;", "-"), ("&minus;", "-"), ("&emsp;", " "), ("&apos;", "'")]
    + list(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st")))
    + [(mark, f" {mark} ") for mark in ",;:()[]|"]
)


class Word:
    def __init__(self, text: str, line: int, gap: int) -> None:
        self.text, self.line, self.gap = text, line, gap
        self.key = _key(text)


def words_of(lines: list[NumberedLine], labels: Labels) -> list[Word]:
    words: list[Word] = []
    last = -1
    for number, line in _upright(lines, labels):
        texts = _plain(line).split(None, _MOST_WORDS)
        if len(words) + len(texts) > _MOST_WORDS:
            raise Invalid(f"No header row found, and this is over {_MOST_WORDS} words long.")
        gap = LINE_END if number == last + 1 else BREAK
        marks = 0
        while marks < len(texts) and _is_bullet(
            texts[marks], "".join(texts[marks + 1 : marks + 2]), labels
        ):
            if texts[marks] != ">":
                gap = max(gap, HEADING if texts[marks][0] == "#" else BREAK)
            marks += 1
        for text in texts[marks:]:
            last = number
            if gap == LINE_END and is_lower(text) and _is_hyphenated(words[-1].text):
                broken = words.pop()
                words.append(Word(broken.text[:-1] + text, broken.line, broken.gap))
            elif text.strip("#"):
                for piece in _unglued(text, labels):
                    words.append(Word(piece, number, gap))
                    gap = SPACE
            gap = SPACE
    return words


def joined(words: list[Word]) -> str:
    """Without the punctuation that set them off from their neighbours."""
    text = " ".join([word.text for word in words]).replace("|", ";")
    for mark in ",;:)]":
        text = text.replace(" " + mark, mark)
    text = text.replace("( ", "(").replace("[ ", "[").rstrip(" ,;:.(-").lstrip(" ,;:")
    return text[:-1] if text.endswith(")") and text.count(")") > text.count("(") else text


def is_upper(text: str) -> bool:
    return is_capital(text) and not any([is_lower(letter) for letter in text])


def is_capital(text: str) -> bool:
    return "A" <= text[:1] <= "Z"


def _key(text: str) -> str:
    return text.lower().replace(".", "").replace("/", "").replace("-", "") or text


def _without(line: str, opening: str, closing: str) -> str:
    pieces = line.split(opening, 200)
    for place, piece in enumerate(pieces[1:], 1):
        inside, closed, rest = piece.partition(closing)
        pieces[place] = " " + rest if closed and not is_number(inside) else opening + piece
    return "".join(pieces)


def _unlinked(piece: str) -> str:
    """What follows a square bracket, which stays unless it opens a link."""
    bare = _without(piece, "](", ")")
    return "[" + piece if bare == piece or is_number(piece) else bare


def _plain(line: str) -> str:
    line = _without(_without(line, "<", ">"), "{#", "}")
    if "](" in line:
        pieces = line.split("[", 200)
        line = pieces[0] + "".join([_unlinked(piece) for piece in pieces[1:]])
    for mark, plain in _SWAPS:
        if mark in line:
            line = line.replace(mark, plain)
    return tidy(line)


def _is_bullet(text: str, following: str, labels: Labels) -> bool:
    """Or a heading's mark, a rule, a table's edge, or the number of an item."""
    if labels.sizes and is_number(text + following):
        return False  # The prose of a long block wraps anywhere, as in `1d4 - 1` or `DC 12.`
    if text == "+":
        return is_capital(following)
    return not text.strip("#->@|:") or (bool(following) and text.lstrip(DIGITS) == ".")


def _is_hyphenated(text: str) -> bool:
    return text.endswith("-") and is_lower(text[-2:])


def _unglued(text: str, labels: Labels) -> tuple[str, ...]:
    """`AC5` and `4hp` are two words each."""
    head, tail = text.rstrip(DIGITS + "+-/."), text.lstrip(DIGITS + "d")
    if _key(text) not in labels.meanings:
        if 1 < len(head) < len(text.rstrip(".-/")) and head.lower() in labels.meanings:
            return head, text[len(head) :]
        if text[0] in DIGITS and labels.meanings.get(_key(tail)) in labels.defining:
            return text[: len(text) - len(tail)], tail
    return (text,)


def _upright(lines: list[NumberedLine], labels: Labels) -> Iterator[NumberedLine]:
    """A table's row of labels is dealt out over the row of values below it."""
    heads: list[str] = []
    for number, line in lines:
        cells = line.strip(" |").replace("\t", "|").split("|", 30)
        keys = [_key(cell[:40].strip(" *:").replace(" ", "")) for cell in cells]
        if 2 * len([key for key in keys if key in labels.meanings]) > max(2, len(keys) + 1):
            heads = cells
        elif len(cells) != len(heads):
            heads = []
            yield number, line
        elif line.strip(" |:-"):
            yield number, "; ".join([f"{head}: {cell}" for head, cell in zip(heads, cells)])
