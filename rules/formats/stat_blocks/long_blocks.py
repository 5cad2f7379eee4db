"""Blocks that open with a name and a size, and run on into abilities that are told in prose."""

from __future__ import annotations

from rules.engine.state.position import MOST_FIGHTERS
from rules.formats.stat_blocks.heads import end_of_name, find_name
from rules.formats.stat_blocks.names import is_title
from rules.formats.stat_blocks.values import PROSE, Value, label_at
from rules.formats.stat_blocks.words import BREAK, Word, is_capital, joined, words_of
from rules.games.common.importer import (
    ROWS,
    SKIPPED,
    Candidate,
    Labels,
    NumberedLine,
    Remarks,
    is_dice,
    is_lower,
    is_number,
)


def read_long_blocks(
    lines: list[NumberedLine], labels: Labels, notices: Remarks
) -> list[Candidate]:
    words = words_of(_column_by_column(lines), labels)
    values = _values(words, labels)
    candidates: list[Candidate] = []
    starts: list[int] = []
    first, floor = "", 0
    for value in values:
        if value.meaning in labels.defining and len(candidates) <= MOST_FIGHTERS:
            floor = max(floor, value.at - 400)
            at, size = end_of_name(words, floor, value.at, labels)
            if at < value.at or not first or (value.meaning == first and value.is_evident):
                first, candidate = value.meaning, Candidate(words[at].line, "")
                candidate.is_block, candidate.typed["size"] = True, size
                at, name = find_name(words, floor, at, value, labels)
                if name:
                    name.give_to(candidate)
                candidates.append(candidate)
                starts.append(at)
            floor = value.start
    if starts and starts[0]:
        notices.add(SKIPPED, joined(words[: starts[0]]))
    for candidate, start, end in zip(candidates, starts, starts[1:] + [len(words)]):
        span = range(words[start].line, words[end - 1].line + 1)
        candidate.source = "\n".join([line for number, line in lines if number in span])
        for value in values:
            if start <= value.at < end:
                text = _flat(words[value.start : min(value.end, end)])
                candidate.mentions.append((value.meaning, text, ""))
        candidate.passages = _passages(words[start:end])
    return candidates


def _values(words: list[Word], labels: Labels) -> list[Value]:
    """Each runs to the next label. One in brackets, or that a sentence leads up to, is none."""
    values = [Value("", 0, 0, False)]
    closed = 0  # where a bracket is taken to end, if nothing closes it
    for place, word in enumerate(words):
        if word.text in "()" or word.gap >= BREAK:
            closed = place + 40 * (word.text == "(")
        meaning, start = label_at(words, place, labels)
        if meaning and meaning not in ROWS and place >= max(closed, values[-1].start):
            before = words[place - 1].text if place and word.gap < BREAK else ";"
            is_label = not is_lower(word.text)
            if meaning in labels.numeric:
                is_label = bool(is_label or word.gap or before in ",;)") and is_number(
                    _flat(words[start : start + 3])
                )
            if is_label and before not in PROSE:
                values[-1].end = min(values[-1].end, place)
                values.append(Value(meaning, place, start, word.gap > 0 or before in ":("))
                values[-1].end += 120
    return values


def _passages(words: list[Word]) -> list[str]:
    """Cut where abilities begin, as `Death Roll.` and `Rake (Ex)` do."""
    passages, start, place = [], 0, 0
    for end, word in enumerate(words):
        before = words[end - 1]
        if place < end < place + 7 and (before.text[-1] == "." or word.text == "("):
            if is_title(words[place:end]) and ":" not in joined(words[place:end]):
                passages.append(_flat(words[start:place]))
                start = place
            place = -9
        is_free = before.text[-1] == "." or word.gap >= BREAK or before.key == "actions"
        is_open = place < end < place + 3 and is_title(words[place:end]) and is_capital(before.text)
        if is_capital(word.text) and (
            is_free or (word.gap and not (is_lower(before.text) or is_open))
        ):
            place = end
    return passages + [_flat(words[start:])]


def _flat(words: list[Word]) -> str:
    """In small letters, with spaces between words, sums and marks. Colons go."""
    texts = ["_"]
    for word in words:
        text, last = word.text.lower().rstrip("."), texts[-1]
        if text in ":|":
            pass
        elif text[0] == "/" or (
            is_number(text) if last[-1] in "+-/" else text[0] in "+-" and is_dice(last)
        ):
            texts[-1] += text
        else:
            texts.append(text)
        if word.text[-1] == "." and text not in ("ft", "vs"):
            texts.append(".")
    return " ".join(texts[1:])


def _column_by_column(lines: list[NumberedLine]) -> list[NumberedLine]:
    """A table with a column for each creature gives a block for each, with the notes below it."""
    runs: list[list[tuple[int, list[str]]]] = [[]]  # by turns, of text and of a table's rows
    for number, line in lines:
        for row in line.replace("</th>", "\t").replace("</td>", "\t").split("</tr>", 50):
            cells = row.lstrip("|").replace("\t", "|").rstrip(" |").split("|", 12)
            if (len(cells) > 2) == len(runs) % 2:
                runs.append([])
            if len(cells) > 2:
                label, _, first = cells[0].partition(": ")
                if first.strip():  # A tab is missing after the label.
                    cells[:1] = [label + ":", first]
                if runs[-1] and not label.strip() and len(runs[-1]) > 9:
                    runs += [[], []]  # The names of another table follow at once.
            runs[-1].append((number, cells))
    found: list[NumberedLine] = []
    for place, run in enumerate(runs):
        if place % 2 and "Hit Dice:" in "".join([cells[0] for _, cells in run]):
            notes = [(number, " ".join(cells)) for number, cells in (runs + [[]])[place + 1][:60]]
            # The notes end where another creature's values begin.
            ends = [n for n, note in enumerate(notes) if "Hit Dice:" in note[1]] + [60]
            for column in range(1, max([len(cells) for _, cells in run])):
                found += notes[: ends[0]] * (column > 1)
                found += [(n, " ".join(cells[:1] + cells[column : column + 1])) for n, cells in run]
        else:
            found += [(number, "|".join(cells)) for number, cells in run]
    return found
