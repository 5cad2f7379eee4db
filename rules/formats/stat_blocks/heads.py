"""The head of a long block: its name and size, which come before its armor or hit points."""

from __future__ import annotations

from rules.formats.stat_blocks.names import Name, lines_of, name_among
from rules.formats.stat_blocks.values import PROSE, Value, label_at
from rules.formats.stat_blocks.words import LINE_END, Word, is_capital, joined
from rules.games.common.importer import NAME_ROW, SIZE_ROW, Labels, is_lower, is_number

_MARKS = (":", "|")  # set a label off from its value, and a tab counts as a bar
_UNFINISHED = (",", ":", "and", "or")
_ALIGNMENTS = ("lawful", "chaotic", "neutral", "true", "good", "evil", "unaligned")
_LONGEST_LABEL = 4  # in words


def end_of_name(words: list[Word], floor: int, label: int, labels: Labels) -> tuple[int, str]:
    """Where the name ends, and the size, as in `Eel CR 2, N Large animal` or `Eel, Large beast`."""
    at, sized, is_near = label, label, True
    for place in range(label - 1, floor - 1, -1):
        word, before, after = words[place], words[place - 1].text, words[place + 1].text
        if before in PROSE or before in ("(", "of", "or") or (is_lower(before) and not word.gap):
            pass
        elif word.key in labels.titles and is_number(after) and sized - place < 30:
            return place, words[sized].key * (sized < label)
        elif word.key in labels.sizes and at == label:
            sized = place
            if is_near and (after != "or" or is_capital(words[place + 2].text)):
                at = place
        is_near = is_near and (word.text[-1] != "." or word.text == "ft.")
    if at == label:
        return at, ""
    start = _start_of_label(words, floor, _start_of_alignment(words, floor, at), labels)
    return start, words[at].key


def _start_of_alignment(words: list[Word], floor: int, size: int) -> int:
    """That of `CE Large` or `Chaotic Evil Large`; or else the place of the size itself."""
    start = size
    while start > floor and not words[start].gap and words[start - 1].key in _ALIGNMENTS:
        start -= 1
    if words[start].gap or (start < size and words[start - 1].text in _MARKS):
        return start
    before = words[size - 1].text
    return size - (size > floor and len(before) < 3 and before not in _MARKS)


def _start_of_label(words: list[Word], floor: int, value: int, labels: Labels) -> int:
    """That of `Size/Type:` before the size's value; or else the place of the value."""
    end = value
    while end > floor and words[end - 1].text in _MARKS:
        end -= 1
    for start in range(max(floor, end - _LONGEST_LABEL), end):
        if label_at(words, start, labels) == (SIZE_ROW, end) and (words[start].gap or end < value):
            return start
    return value


def find_name(
    words: list[Word], floor: int, end: int, first: Value, labels: Labels
) -> tuple[int, Name | None]:
    """Where a block starts, and its name, which is between `floor` and `end` and is no label."""
    lines = lines_of(words[floor:end])
    beside = lines[-1] if lines and not words[end].gap else []
    rows = _rows(lines, beside, labels)
    named = [row for row in rows if label_at(row, 0, labels)[0] == NAME_ROW and joined(row[1:])]
    if named:
        # Abilities may have such a row too: after the block's own, or in the block before it.
        row = named[-1 if floor else 0]
        return words.index(row[0], floor), Name.given(row[1:], len(named) == 1)
    free = [line for line in lines if line not in rows]
    name = _name_in(free, beside[0] if beside in rows else words[end])
    if name and beside in free and _is_like_a_label(beside, words, first):
        above = _name_in(free[:-1], beside[0])
        is_just_above = above and above.is_title() and above.words == lines[-2]
        name = above if above and is_just_above else name
        name.is_sure = False
    if not name:
        return end, None
    start = words.index(name.words[0], floor)
    # Rows between a name and its size are its own, unless there is an earlier block to have them.
    later = lines_of(words[start:end])[1:]
    is_parted = any([joined(line) for line in later if floor or line not in rows])
    runs_on = start > 0 and words[start].gap == LINE_END and words[start - 1].text in _UNFINISHED
    if is_parted or runs_on or (name.words[0].gap and label_at(name.words, 0, labels)[0]):
        name.is_sure = False
    return start, name


def _name_in(lines: list[list[Word]], following: Word) -> Name | None:
    return name_among([word for line in lines for word in line], following)


def _rows(lines: list[list[Word]], beside: list[Word], labels: Labels) -> list[list[Word]]:
    """The lines that hold a label or its value. `beside` is the one that the size goes on from."""
    rows: list[list[Word]] = []
    above: list[Word] = []  # the line just above, if it is a row
    for line in lines:
        above = above if line[0].gap == LINE_END else []
        meaning, end = label_at(line, 0, labels)
        is_marked = any([word.text in _MARKS for word in line[max(0, end - 1) : end + 1]])
        if line is beside:
            is_row = bool(meaning and is_marked and line[0].gap)
        elif meaning:
            has_number = any([is_number(word.text) for word in line])
            is_row = is_marked or end == len(line) or (has_number and line[0].gap <= LINE_END)
        else:
            has_label = any([word.text in _MARKS for word in line[:-1][: _LONGEST_LABEL + 1]])
            is_rest = not line[0].gap  # of the line of the last block's armor or hit points
            is_row = is_rest or (bool(above) and (has_label or above[-1].text == ":"))
        if is_row:
            rows.append(line)
        above = line if is_row else []
    return rows


def _is_like_a_label(line: list[Word], words: list[Word], first: Value) -> bool:
    """True of `Build:` before the size, where the block's first value is a row of the same form."""
    is_a_table = words[first.at].gap > 0 and words[first.start].text in _MARKS
    return is_a_table and line[-1].text in _MARKS
