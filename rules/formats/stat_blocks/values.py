"""Labelled values, wherever they stand among the words."""

from __future__ import annotations

from rules.engine.values.text import whole_number
from rules.formats.stat_blocks.words import BREAK, HEADING, LINE_END, Word, is_capital, is_upper
from rules.games.common.importer import NOTE, Labels, is_lower, is_number

# Words that show a sentence, and so are seldom in a name or just before a label.
_PROSE = (
    "a an are as be by can for from has have if is it its may per than that their they this to "
    "when which who will with"
)
PROSE = set(_PROSE.split())
_UNFINISHED = {",", ":", "+", "-", "/", "&", "×", "x", "or", "and", "by", "to"}


class Value:
    """Places among the words: where it begins with its label, and its own start and end."""

    def __init__(self, meaning: str, at: int, start: int, is_evident: bool) -> None:
        self.meaning, self.at, self.start, self.end = meaning, at, start, start
        self.is_evident = is_evident  # by a colon or a number, and not only by where it stands


def find_values(words: list[Word], labels: Labels) -> list[Value]:
    """Each ends as soon as it might. Only a whole block shows whether it wraps further."""
    values: list[Value] = []
    is_open = False
    place = depth = bracket_line = 0
    while place < len(words):
        word = words[place]
        last = values[-1] if values and values[-1].end == place else None
        is_remark = is_open and depth > 0 and word.line == bracket_line
        found = None if is_remark else _value_at(words, place, labels, last)
        if found:
            if last:
                last.end = found.at
            values.append(found)
            is_open, depth = found.at == place, 0
            place = max(found.start, place + 1)
            continue
        is_open = bool(last and is_open and _goes_on(words, place, depth, last))
        if last and is_open:
            last.end = place + 1
            depth += (word.text == "(") - (word.text == ")")
            bracket_line = word.line if word.text == "(" else bracket_line
        place += 1
    return values


def _goes_on(words: list[Word], place: int, depth: int, value: Value) -> bool:
    before, word = words[place - 1].text, words[place]
    if place == value.start:
        return word.gap < BREAK or is_number(word.text)
    if word.gap >= BREAK or depth:
        return word.gap < BREAK and depth > 0
    if before in ";|" or (before.endswith(".") and is_capital(word.text)):
        return False
    return word.gap != LINE_END or before in _UNFINISHED or word.text[0] in "[(+×/,;"


def label_at(words: list[Word], place: int, labels: Labels) -> tuple[str, int]:
    """The meaning of the longest label that starts here, and where it ends."""
    found, key = ("", place), ""
    for end in range(place, len(words)):
        key += words[end].key
        if key not in labels.beginnings or (end > place and words[end].gap >= BREAK):
            break
        if key in labels.meanings:
            found = labels.meanings[key], end + 1
    return found


def _value_at(words: list[Word], place: int, labels: Labels, last: Value | None) -> Value | None:
    """If a word such as `attack` is a label here. `last` is a value that reaches this far."""
    meaning, end = label_at(words, place, labels)
    if not meaning:
        return None
    word, is_defining = words[place], meaning in labels.defining
    before, after = _before(words, place), words[end].text if end < len(words) else ";"
    has_colon = after == ":" or (after == "|" and before in ";|")
    is_evident = has_colon or is_number(after)
    if is_defining and not is_evident and is_number(before):
        return _value_before(words, place, end, labels, last)
    is_set_off = before in ",;:(|-" or before.endswith(".")
    if is_evident:
        ends_a_title = words[end].gap and not (last or is_set_off or is_defining)
        is_label = not (ends_a_title or _is_a_row_of_numbers(words[end : end + 5]))
    elif after in ",;.()" or word.gap == HEADING or (word.gap and after in PROSE - {"by"}):
        is_label = False
    elif last and word.gap < BREAK:
        is_first = last.start == place and not word.gap
        is_label = not is_first and (is_set_off or not (is_lower(word.text) or is_defining))
    else:
        is_label = is_set_off and not is_lower(word.text) and (word.gap > 0 or is_upper(word.text))
        is_label = is_label or (not is_defining and _leads_on(words, place, labels))
    is_in_prose = last and (before in PROSE or last.meaning == NOTE)
    lacks_its_number = meaning in labels.numeric and not (is_evident or is_defining)
    is_a_letter = len(word.key) == 1 and end == place + 1
    if (
        not is_label
        or lacks_its_number
        or (is_in_prose and not (is_set_off or has_colon))
        or (is_a_letter and not (last and (before in ",;" or _is_dice_after(before, after))))
        or ((word.gap or not last) and _is_in_a_name(words, end, labels, meaning))
    ):
        return None
    return Value(meaning, place, end + has_colon, is_evident)


def _value_before(
    words: list[Word], place: int, end: int, labels: Labels, last: Value | None
) -> Value | None:
    """That of `9 hp`, if it is set off on both sides and is not another label's value."""
    before = _before(words, place - 1)
    after = ";" if end == len(words) or words[end].gap else words[end].text
    is_free = (before in ",;:(|" or is_number(before)) and not (last and last.start == place - 1)
    if not is_free or (is_lower(after) and after != "each" and not label_at(words, end, labels)[0]):
        return None
    value = Value(label_at(words, place, labels)[0], place - 1, place - 1, True)
    value.end = end
    return value


def _leads_on(words: list[Word], place: int, labels: Labels) -> bool:
    """True of `AL CE` in `Sly Imp AL CE, MV 9`, which only the label after it sets off."""
    texts = [word.text for word in words[place : place + 3]]
    if len(texts) < 3 or len(texts[0]) != 2 or not is_upper(texts[0]):
        return False
    is_brief = len(texts[1]) < 3 or not is_upper(texts[1])
    return is_brief and label_at(words, place + 2 + (texts[2] in ",;"), labels)[0] != ""


def _is_dice_after(before: str, after: str) -> bool:
    """True of the `D` in `#AT 1 D 1-6`."""
    return is_number(before) and is_number(after) and whole_number(after.rstrip(".")) is None


def _is_a_row_of_numbers(words: list[Word]) -> bool:
    return len(words) == 5 and all([whole_number(word.text) is not None for word in words])


def _before(words: list[Word], place: int) -> str:
    """The start of a line sets a word off as a semicolon does."""
    return ";" if words[place].gap else words[place - 1].text


def _is_in_a_name(words: list[Word], end: int, labels: Labels, meaning: str) -> bool:
    """True of the label in `Attack Dog: AC 5`."""
    for place in range(end, end if meaning in labels.defining else min(end + 4, len(words))):
        if words[place].gap or words[place].text in ",;" or label_at(words, place, labels)[0]:
            break
        if words[place].text in ":(" and (place > end or meaning != NOTE):
            return label_at(words, place + 1, labels)[0] in labels.defining
    return False
