"""Which values belong to one fighter, and which are only mentioned in the notes."""

from __future__ import annotations

from rules.engine.state.position import MOST_FIGHTERS
from rules.formats.stat_blocks.names import Name, lines_of, name_among, reads_as_a_name
from rules.formats.stat_blocks.values import PROSE, Value, find_values
from rules.formats.stat_blocks.words import BREAK, LINE_END, Word, is_capital, joined, words_of
from rules.games.common.importer import (
    SKIPPED,
    Candidate,
    Labels,
    NumberedLine,
    Remarks,
    is_lower,
    is_number,
)

# In words.
_FURTHEST_NAME, _LONGEST_VALUE = 1000, 80


class _Block:
    def __init__(self, name: Name | None, first: int) -> None:
        self.name = name
        self.first = first  # the place of its name, or else of its first label
        self.values: list[Value] = []
        self.asides: list[Value] = []
        self.defined: set[str] = set()

    def gives_way_to(self, name: Name, is_defined: bool) -> bool:
        """Whether a name opens another block, though its values would fit in this one."""
        if self.defined:
            is_slight = len(self.values) == 1 and name.is_title()
        else:
            is_slight = not (self.name and self.name.is_title())
        return name.is_set_off() or (is_defined and name.is_sure and is_slight)


def read_blocks(lines: list[NumberedLine], labels: Labels, notices: Remarks) -> list[Candidate]:
    return _Reader(words_of(lines, labels), labels).candidates(dict(lines), notices)


class _Reader:
    def __init__(self, words: list[Word], labels: Labels) -> None:
        self.words, self.labels = words, labels
        self.blocks: list[_Block] = []
        self.floor = 0  # where the last value that was taken ends
        for run in self._runs():
            self._place(run)
        self._drop_undefined()

    def _defined(self, run: list[Value]) -> set[str]:
        return {value.meaning for value in run if value.meaning in self.labels.defining}

    def _runs(self) -> list[list[Value]]:
        """Values with nothing between them, and nothing defining given twice."""
        runs: list[list[Value]] = []
        defined: set[str] = set()
        for value in find_values(self.words, self.labels):
            run = runs[-1] if runs and runs[-1][-1].end >= value.at else []
            if run and value.meaning in defined:
                opening = self._give_up_opening(run)
                if opening:
                    self._give_up_name(run)
                    run, defined = opening, set()
                    runs.append(run)
                elif self._give_up_name(run) or not self._is_in_title(run, value):
                    run = []
                else:
                    del run[0]
            if not run:
                runs.append(run)
                defined = set()
            run.append(value)
            defined |= self._defined([value])
        return runs

    def _give_up_opening(self, run: list[Value]) -> list[Value]:
        """Take back the last values of a run, from where its own first label comes again."""
        first = joined(self.words[run[0].at : run[0].start])
        for place in range(len(run) - 1, 0, -1):
            if run[place].meaning in self.labels.defining:
                break
            if first and joined(self.words[run[place].at : run[place].start]) == first:
                opening = run[place:]
                del run[place:]
                return opening
        return []

    def _give_up_name(self, run: list[Value]) -> bool:
        """Take back the end of a run, if that may be the name of the next block."""
        last, words = run[-1], self.words
        if len(run) > 1 and self._may_be_a_name(last):
            return bool(run.pop())
        was = last.end
        end = was - (words[was - 1].text in ":(-")
        least = last.start + (last.start < was and not words[last.start].gap)
        while end > least and words[end - 1].key[0] > "]":
            last.end = end = end - 1
            if words[end].gap:
                break
        return last.end < was

    def _is_in_title(self, run: list[Value], repeat: Value) -> bool:
        """Whether a run opens with part of its title, as under `Hound, 3 HD`."""
        first = run[0]
        is_before_label = first.at == first.start and not self.words[first.at].gap
        return len(run) > 1 and is_before_label and first.meaning == repeat.meaning

    def _may_be_a_name(self, value: Value) -> bool:
        """As `Attack Dog` may, on a line of its own."""
        line = self.words[value.at : value.end + 1]
        has_number = any([is_number(word.text) for word in line[:-1]])
        return bool(line[0].gap and line[-1].gap) and not (value.is_evident or has_number)

    def _place(self, run: list[Value]) -> None:
        """In the block that is open, in its notes, or in a new block."""
        block = self.blocks[-1] if self.blocks else _Block(None, 0)
        label, defined = self.words[run[0].at], self._defined(run)
        between = self.words[max(self.floor, run[0].at - _FURTHEST_NAME) : run[0].at]
        must_open = not self.blocks or bool(defined & block.defined)
        if must_open or not _is_wrapped(between, label):
            if self._is_aside(run, between, must_open):
                block.asides += run
                return
            name = name_among(between, label)
            if must_open and not name and len(run) > 1 and self._may_be_a_name(run[0]):
                between = self.words[run[0].at : run.pop(0).end]
                name = name_among(between, self.words[run[0].at])
            if must_open or (name and block.gives_way_to(name, bool(defined))):
                distance = len(between) - between.index(name.words[0]) if name else 0
                block = _Block(name, run[0].at - distance)
                self.blocks.append(block)
        block.values += run
        block.defined |= defined
        self.floor = run[-1].end

    def _is_aside(self, run: list[Value], between: list[Word], must_open: bool) -> bool:
        """Whether a sentence, such as `It casts spells as HD 2`, only mentions these values."""
        first, is_alone, has_block = run[0], len(run) == 1, bool(self.blocks)
        value, label = self.words[first.start : first.end], self.words[first.at]
        if not between:
            return is_alone and has_block and must_open
        lead, end = lines_of(between[-20:])[-1], between[-1].text
        if len(run) > 2:
            return has_block and end in PROSE and len(between) > 8 and label.gap < BREAK
        is_sentence = any([word.text in PROSE for word in value])
        is_sentence = is_sentence or not any([each.is_evident for each in run])
        if label.gap:
            runs_on = label.gap == LINE_END and not (reads_as_a_name(lead) or end[-1] in ".!?:")
            return has_block and (runs_on or (is_sentence and (is_alone or must_open)))
        if is_alone and value and value[0].gap:
            return True  # the last of a row of headings
        is_named = reads_as_a_name(lead) or end == ":"
        if len(self._defined(run)) > 1 or not has_block:
            return not (is_named or end in "(-") and (end in PROSE or len(lead) > 6 or is_alone)
        is_remark = is_sentence or len([word for word in value if is_lower(word.text)]) > 1
        if len(self.blocks[-1].values) > 1:  # Among fuller blocks, one value is hardly a fighter.
            line = lines_of(self.words[first.end - 1 : first.end + 30])[0]
            last = line[-1] if is_alone else line[0]
            is_remark = is_remark or end == "(" or "." in (line[0].text[-1], last.text[-1])
        return not (is_named and lead[0].gap) or (is_remark and (is_alone or end != ":"))

    def _drop_undefined(self) -> None:
        """What seemed to open a block, but led to no armor or hit points, is part of the last."""
        kept: list[_Block] = []
        for block in self.blocks:
            if block.defined:
                kept.append(block)
            elif kept:
                is_section = self.words[block.values[0].at].gap
                (kept[-1].values if is_section else kept[-1].asides).extend(block.values)
                kept[-1].asides += block.asides
        self.blocks = kept[: MOST_FIGHTERS + 1]

    def candidates(self, lines: dict[int, str], notices: Remarks) -> list[Candidate]:
        words, candidates, used = self.words, [], set()
        limits = [block.first for block in self.blocks[1:]] + [len(words)]
        for block, limit in zip(self.blocks, limits):
            for value, following in zip(block.values, [v.at for v in block.values[1:]] + [limit]):
                self._widen(value, following, following < limit)
                used.update([word.line for word in words[value.at : value.end]])
            used.add(words[block.first].line)
            span = range(words[block.first].line, words[block.values[-1].end - 1].line + 1)
            candidate = Candidate(
                words[block.values[0].at].line, "\n".join([lines[n] for n in span if n in lines])
            )
            self._fill(candidate, block)
            candidates.append(candidate)
        for line in lines_of(words):
            if line[0].line not in used:
                notices.add(SKIPPED, joined(line[:30]))
        return candidates

    def _widen(self, value: Value, limit: int, is_followed: bool) -> None:
        """To the end of its line, and over the lines that it wraps onto."""
        words = self.words
        while value.end < limit:
            word = words[value.end]
            leads_on = is_followed and words[limit].line == word.line
            wraps = leads_on or is_lower(word.text) or is_number(word.text)
            is_over = words[value.end - 1].text.endswith(".")
            if word.gap > LINE_END or (word.gap and (is_over or not wraps)):
                break
            value.end += 1

    def _fill(self, candidate: Candidate, block: _Block) -> None:
        candidate.is_block = True
        for place, value in enumerate(block.values + block.asides):
            end = value.start + (1 if value.at == value.start else _LONGEST_VALUE)
            text = joined(self.words[value.start : min(value.end, end)])
            if not text:
                continue
            if place < len(block.values) and value.meaning not in candidate.typed:
                candidate.typed[value.meaning] = text
            else:
                start = value.at
                while not self.words[start].gap and value.at - start < 60:
                    start -= 1
                candidate.mentions.append(
                    (value.meaning, text, joined(self.words[start : value.at]))
                )
        if block.name and "name" not in candidate.typed:
            block.name.give_to(candidate)


def _is_wrapped(between: list[Word], label: Word) -> bool:
    """Whether these words are only the rest of the value before them."""
    if label.gap or not 0 < len(between) < 17:
        return False
    if any([word.gap >= BREAK or word.text == ":" for word in between]):
        return not joined(between)
    end = between[-1].text
    return end in ",;|" or not (end in "(-" or end in PROSE or is_capital(between[0].text))
