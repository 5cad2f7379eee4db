"""Fighters from a spreadsheet or from stat blocks, as docs/rosters.md describes them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rules.engine.errors import Invalid, quoted
from rules.engine.state.names import side_named, unused_name
from rules.engine.state.position import MOST_FIGHTERS
from rules.engine.values.kinds import NAME, Data, Number
from rules.engine.values.records import Field
from rules.engine.values.text import capital, tidy, whole_number
from rules.formats import jsontext
from rules.formats.forms import read_form
from rules.formats.spreadsheet import Spreadsheet
from rules.formats.stat_blocks.blocks import read_blocks
from rules.formats.stat_blocks.long_blocks import read_long_blocks
from rules.games.catalogue import about
from rules.games.common.importer import MISSHAPEN, Candidate, Importer, NumberedLine, Remarks

MOST_BYTES = 1_000_000
# These bound the work on a phone, and are far beyond what a hundred fighters need.
_MOST_LINES = 5_000
_LONGEST_CELL = 300
_MOST_REASONS = 20

_SPACES = "\xa0\u1680\u202f\u205f\u3000\x0b\x0c\x1a\x1c\x1d\x1e\x1f" + "".join(
    map(chr, range(0x2000, 0x200B))
)
SIDE = Field("side", NAME, "Side")


@dataclass(frozen=True)
class Roster:
    candidates: list[Candidate]  # the faulty among them
    notices: list[str]  # about the text as a whole
    asks: tuple[str, ...]  # sheet inputs that the preview should ask for
    importer: Importer[Any]

    def fighters(self) -> list[dict[str, Data]]:
        """As a script gives them; or Invalid, if any is faulty."""
        reasons = []
        for candidate in self.candidates:
            who = f", {quoted(candidate.typed['name'])}" if candidate.typed.get("name") else ""
            reasons += [f"Line {candidate.line}{who}: {fault}" for _, fault in candidate.faults]
        if reasons:
            extra = len(reasons) - _MOST_REASONS
            more = [f"And {extra} more."] if extra > 0 else []
            raise Invalid("\n".join(reasons[:_MOST_REASONS] + more))
        return [self.importer.as_script(candidate.plain) for candidate in self.candidates]

    def all_notices(self) -> list[str]:
        """With each doubt, and whom it concerns."""
        remarks = Remarks()
        for candidate in self.candidates:
            for _, doubt in candidate.doubts:
                remarks.add(doubt, candidate.plain.get("name", ""))
        return self.notices + remarks.sentences()


def read_text(ruleset_id: str, house: Data, text: str) -> Roster:
    if len(text) > MOST_BYTES:
        raise Invalid("An import can be at most 1 MB.")
    # MicroPython's `lstrip` goes by bytes, so it would cut into a letter that starts alike.
    return _Reader(ruleset_id, house).read(text.replace("\ufeff", ""))


class _Reader:
    def __init__(self, ruleset_id: str, house: Data) -> None:
        parts = about(ruleset_id)
        self.house, self.ruleset, self.importer = house, parts.rules(), parts.setup().importer()
        # A script needs numbers, so a question mark is a bad cell.
        known = [replace(f, kind=f.kind.known()) for f in parts.setup().sheet_inputs(house)]
        self.fields = (Field("name", NAME, "Name"), SIDE) + self.importer.columns(tuple(known))
        self.names = [field.name for field in self.fields]

    def read(self, text: str) -> Roster:
        importer, notices = self.importer, Remarks()
        is_export = importer.export and "".join(text[:200].split()).lstrip("[")[:2] == '{"'
        lines = [] if is_export else _lines(text)
        table = Spreadsheet(lines, self.fields, importer)
        candidates = self._exported(text) if is_export else []
        if lines and table.width < 2:
            candidates = self._blocks(lines, notices)
        asks = [name for name in importer.asks if any([name not in e.typed for e in candidates])]
        has_more = [e.passages or name not in self.names for e in candidates for name in e.typed]
        if is_export or any(has_more):
            notices.add(importer.unused)
        for name in asks:
            notices.add(f"Stat blocks give no {capital(name)}")
        if table.width and not candidates:
            candidates, notices = table.candidates(), table.notices
        if len(candidates) > MOST_FIGHTERS:
            raise Invalid(f"An import can have at most {MOST_FIGHTERS} fighters.")
        if not candidates:
            raise Invalid(
                "No fighters found. A spreadsheet needs a header row with a Name column, "
                "then a row for each fighter."
            )
        for candidate in candidates:
            self._interpret(candidate)
        _number_repeats(candidates)
        _join_sides(candidates)
        return Roster(candidates, notices.sentences(), tuple(asks), importer)

    def _blocks(self, lines: list[NumberedLine], notices: Remarks) -> list[Candidate]:
        labels, candidates = self.importer.labels, []
        if labels:
            for block in (read_long_blocks if labels.sizes else read_blocks)(
                lines, labels, notices
            ):
                candidates += _numbered(self.importer.from_block(block))
                if len(candidates) > MOST_FIGHTERS:
                    break
        return candidates

    def _exported(self, text: str) -> list[Candidate]:
        importer, candidates = self.importer, []
        for data in importer.characters(jsontext.loads(text))[: MOST_FIGHTERS + 1]:
            try:
                character = jsontext.loads(data) if isinstance(data, str) else data
                candidate = importer.from_export(character, self._written_block)
            except MISSHAPEN as error:
                candidate = Candidate(1, jsontext.dumps(data)[:_LONGEST_CELL])
                reason = f"this is not a character as {importer.export} exports one"
                candidate.fault("", f"{reason}{_cause(error)}.")
            candidates.append(candidate)
        return candidates

    def _written_block(self, block: str) -> Candidate:
        """Its first line is the name, whatever that looks like."""
        candidate = self._blocks(_lines(block), Remarks())[0]
        candidate.typed["name"] = block.partition("\n")[0]
        candidate.doubts = [doubt for doubt in candidate.doubts if doubt[0] != "name"]
        return candidate

    def _interpret(self, candidate: Candidate) -> None:
        typed = candidate.typed
        if not typed.get("name"):
            candidate.fault("name", "this fighter has no name.")
        for field in self.fields:
            cell = typed.get(field.name, "")
            if len(cell) > _LONGEST_CELL and field.kind is not NAME:
                candidate.fault(
                    field.name, f"{field.label}: {quoted(typed.pop(field.name))} is too long."
                )
            elif cell and field.kind is NAME:
                typed[field.name] = cell[:_LONGEST_CELL]
            elif cell and isinstance(field.kind, Number):
                typed[field.name] = _without_modifier(cell)
            elif cell and field.name in ("spares", "weapons"):
                typed[field.name] = cell.replace(";", ",")
            elif cell and field.name == "knows":
                pieces = cell.replace(";", ",").replace("/", ",").split(",")
                typed[field.name] = ",".join([_as_one_word(field, piece) for piece in pieces])
        self.importer.prepare(candidate, self.house)
        plain, errors = read_form(self.fields, typed)
        plain = candidate.plain = candidate.plain | plain  # An export may have read some itself.
        candidate.faults += [
            (self.importer.field_of(f.name), f"{f.label}: {errors[f.name]}")
            for f in self.fields
            if f.name in errors
        ]
        self.importer.finish(candidate)
        for field in self.fields if candidate.is_block else ():
            if field.name in self.importer.needs and not (
                field.name in plain or errors.get(field.name)
            ):
                candidate.doubt(
                    field.name,
                    f"No {field.label.partition(',')[0].lower()} found, so the default stands in",
                )
        try:
            if not candidate.faults:
                self.ruleset.sheet(
                    {k: plain[k] for k in plain if k not in ("name", "side")}, self.house
                )
        except Invalid as error:
            candidate.fault("", f"{error}.")


def _cause(error: Exception) -> str:
    """What is wrong with an export, where both interpreters can say it alike."""
    if isinstance(error, KeyError):
        return f": it has no {quoted(error.args[0])}"
    return f": {error}" if isinstance(error, Invalid) else ""


def _numbered(group: list[Candidate]) -> list[Candidate]:
    for number, candidate in enumerate(group if len(group) > 1 else [], 1):
        candidate.doubt("name", f"One block was read as {len(group)} fighters")
        if candidate.typed.get("name"):
            candidate.typed["name"] += f" {number}"
    return group


def _number_repeats(candidates: list[Candidate]) -> None:
    names = [candidate.plain.get("name", "") for candidate in candidates]
    for place, candidate in enumerate(candidates):
        if names[place] and names[place] in names[:place]:
            candidate.plain["name"] = names[place] = unused_name(names[place], names)
            candidate.doubt("name", "Repeated names were numbered")


def _join_sides(candidates: list[Candidate]) -> None:
    """Sides that differ only in case take the first spelling."""
    sides: list[str] = []
    for plain in [candidate.plain for candidate in candidates if "side" in candidate.plain]:
        plain["side"] = side_named(plain["side"], sides)
        if plain["side"] not in sides:
            sides.append(plain["side"])


def _as_one_word(field: Field, piece: str) -> str:
    """`Pin limb` is one item of a list, and `grab choke` is two."""
    for joint in ("-", ""):
        word = joint.join(piece.split())
        if not read_form((field,), {field.name: word})[1]:
            return word
    return piece


def _without_modifier(cell: str) -> str:
    """`15 (+1)` is 15. A spreadsheet puts an apostrophe before a sign to keep it as text."""
    score, _, rest = tidy(cell).lstrip("'").partition("(")
    is_modifier = rest.endswith(")") and rest[0] in "+-0" and whole_number(rest[:-1]) is not None
    return score.strip() if score and (is_modifier or not rest) else cell


def _lines(text: str) -> list[NumberedLine]:
    """The lines that hold anything, with the spaces that only one interpreter knows made plain."""
    text = text.replace("\r\n", "\n")
    for marks, plain in (("\r\x85\u2028\u2029", "\n"), (_SPACES, " "), ("\u200b\xad", "")):
        for mark in marks:
            text = text.replace(mark, plain)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if line and line.strip(" \t,;|"):
            lines.append((number, line))
            if len(lines) > _MOST_LINES:
                raise Invalid(
                    f"An import can have at most {MOST_FIGHTERS} fighters, in {_MOST_LINES} lines."
                )
    return lines
