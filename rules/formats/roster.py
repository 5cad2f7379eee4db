"""The import of fighters from a spreadsheet, stat blocks or an export. See docs/rosters.md."""

from dataclasses import dataclass, replace
from typing import Any

from rules.engine import (
    MOST_FIGHTERS,
    NAME,
    Data,
    Field,
    Number,
    capital,
    side_named,
    tidy,
    unused_name,
    whole_number,
)
from rules.errors import Invalid, quoted
from rules.formats import jsontext
from rules.formats.forms import read_form
from rules.formats.spreadsheet import Spreadsheet
from rules.formats.stat_blocks.blocks import read_blocks
from rules.formats.stat_blocks.long_blocks import read_long_blocks
from rules.games.catalogue import about
from rules.games.common.importer import SHAPE_ERRORS, Candidate, Importer, Notices, NumberedLine

SO_THE_DEFAULT = ", so the default stands in"
MOST_BYTES = 1_000_000
# These bound the work on a phone, and are far beyond what a hundred fighters need.
_MOST_LINES = 5_000
_LONGEST_CELL = 300
_MOST_FAULTS_LISTED = 20

_SPACES = "\xa0\u1680\u202f\u205f\u3000\x0b\x0c\x1a\x1c\x1d\x1e\x1f" + "".join(
    map(chr, range(0x2000, 0x200B))
)
SIDE = Field("side", NAME, "Side")


@dataclass(frozen=True)
class Roster:
    """The result of an import: the fighters that were found, and what the preview says of them."""

    candidates: list[Candidate]  # including those with faults
    notices: list[str]  # remarks about the text as a whole
    asks: tuple[str, ...]  # sheet inputs that the preview should ask for
    importer: Importer[Any]

    def fighters(self) -> list[dict[str, Data]]:
        """Return the fighters as a script lists them, or raise Invalid with their faults."""
        reasons = []
        for candidate in self.candidates:
            who = f", {quoted(candidate.typed['name'])}" if candidate.typed.get("name") else ""
            reasons += [f"Line {candidate.line}{who}: {fault}" for _, fault in candidate.faults]
        if reasons:
            extra = len(reasons) - _MOST_FAULTS_LISTED
            more = [f"And {extra} more."] if extra > 0 else []
            raise Invalid("\n".join(reasons[:_MOST_FAULTS_LISTED] + more))
        return [self.importer.as_script(candidate.plain) for candidate in self.candidates]

    def all_notices(self) -> list[str]:
        """Return the general notices, then a sentence for each doubt that names its fighters."""
        doubts = Notices()
        for candidate in self.candidates:
            for _, doubt in candidate.doubts:
                doubts.add(doubt, candidate.plain.get("name", ""))
        return self.notices + doubts.sentences()


def read_text(ruleset_id: str, house: Data, text: str) -> Roster:
    """Read fighters from the text of a spreadsheet, stat blocks or a JSON export.

    Raise Invalid if the text as a whole cannot be used. A bad value is only recorded as a fault of
    its fighter.
    """
    if len(text) > MOST_BYTES:
        raise Invalid("An import can be at most 1 MB.")
    # This drops the byte order mark. MicroPython's `lstrip` works on bytes, so it would damage a
    # letter that starts with the same byte.
    return _RosterReader(ruleset_id, house).read(text.replace("\ufeff", ""))


class _RosterReader:
    """A reader of imports for one rule set and one set of house rules."""

    def __init__(self, ruleset_id: str, house: Data) -> None:
        game = about(ruleset_id)
        self.house, self.ruleset, self.importer = house, game.rules(), game.setup().importer()
        # A script needs real numbers, so a cell may not hold `?` for an unknown one.
        inputs = [replace(f, kind=f.kind.known()) for f in game.setup().sheet_inputs(house)]
        self.fields = (Field("name", NAME, "Name"), SIDE) + self.importer.columns(tuple(inputs))
        self.names = [field.name for field in self.fields]

    def read(self, text: str) -> Roster:
        """Work out whether the text is an export, stat blocks or a spreadsheet, and read it."""
        importer, notices = self.importer, Notices()
        is_export = importer.export_program and "".join(text[:200].split()).lstrip("[")[:2] == '{"'
        lines = [] if is_export else _numbered_lines(text)
        table = Spreadsheet(lines, self.fields, importer)
        candidates = self._read_export(text) if is_export else []
        if lines and table.known_columns < 2:
            candidates = self._read_blocks(lines, notices)
        asks = [
            name
            for name in importer.fields_to_ask
            if any([name not in each.typed for each in candidates])
        ]
        has_unused = [
            each.passages or name not in self.names for each in candidates for name in each.typed
        ]
        if is_export or any(has_unused):
            notices.add(importer.unused_notice)
        for name in asks:
            notices.add(f"Stat blocks give no {capital(name)}")
        if table.known_columns and not candidates:
            candidates, notices = table.candidates(), table.notices
        if len(candidates) > MOST_FIGHTERS:
            raise Invalid(f"An import can have at most {MOST_FIGHTERS} fighters.")
        if not candidates:
            raise Invalid(
                "No fighters found. A spreadsheet needs a header row with a Name column, "
                "then a row for each fighter."
            )
        for candidate in candidates:
            self._parse_cells(candidate)
        _number_repeated_names(candidates)
        _unify_side_names(candidates)
        return Roster(candidates, notices.sentences(), tuple(asks), importer)

    def _read_blocks(self, lines: list[NumberedLine], notices: Notices) -> list[Candidate]:
        """Return a candidate for each fighter in the stat blocks, if the game has such blocks."""
        labels, candidates = self.importer.labels, []
        if labels:
            read = read_long_blocks if labels.sizes else read_blocks
            for block in read(lines, labels, notices):
                candidates += _number_group(self.importer.from_block(block))
                if len(candidates) > MOST_FIGHTERS:
                    break
        return candidates

    def _read_export(self, text: str) -> list[Candidate]:
        """Return a candidate for each character in a JSON export. A malformed one gets a fault."""
        importer, candidates = self.importer, []
        for data in importer.split_export(jsontext.loads(text))[: MOST_FIGHTERS + 1]:
            try:
                character = jsontext.loads(data) if isinstance(data, str) else data
                candidate = importer.from_export(character, self._read_generated_block)
            except SHAPE_ERRORS as error:
                candidate = Candidate(1, jsontext.dumps(data)[:_LONGEST_CELL])
                reason = f"this is not a character as {importer.export_program} exports one"
                candidate.add_fault("", f"{reason}{_error_detail(error)}.")
            candidates.append(candidate)
        return candidates

    def _read_generated_block(self, block: str) -> Candidate:
        """Read a stat block generated from an export, taking its first line as the name."""
        candidate = self._read_blocks(_numbered_lines(block), Notices())[0]
        candidate.typed["name"] = block.partition("\n")[0]
        candidate.doubts = [doubt for doubt in candidate.doubts if doubt[0] != "name"]
        return candidate

    def _parse_cells(self, candidate: Candidate) -> None:
        """Parse a candidate's raw cells into `plain`, and record its faults and doubts."""
        typed = candidate.typed
        if not typed.get("name"):
            candidate.add_fault("name", "this fighter has no name.")
        for field in self.fields:
            cell = typed.get(field.name, "")
            if len(cell) > _LONGEST_CELL and field.kind is not NAME:
                candidate.add_fault(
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
        # The reader of an export may already have parsed some values.
        plain = candidate.plain = candidate.plain | plain
        candidate.faults += [
            (self.importer.field_of(f.name), f"{f.label}: {errors[f.name]}")
            for f in self.fields
            if f.name in errors
        ]
        self.importer.finish(candidate)
        for field in self.fields if candidate.is_block else ():
            if field.name in self.importer.expected_fields and not (
                field.name in plain or errors.get(field.name)
            ):
                candidate.add_doubt(
                    field.name,
                    f"No {field.label.partition(',')[0].lower()} found{SO_THE_DEFAULT}",
                )
        try:
            if not candidate.faults:
                self.ruleset.sheet(
                    {k: plain[k] for k in plain if k not in ("name", "side")}, self.house
                )
        except Invalid as error:
            candidate.add_fault("", f"{error}.")


def _error_detail(error: Exception) -> str:
    """Return a colon and what is wrong with an export, to end a fault's message.

    Return "" for an error that the two interpreters may word differently.
    """
    if isinstance(error, KeyError):
        return f": it has no {quoted(error.args[0])}"
    return f": {error}" if isinstance(error, Invalid) else ""


def _number_group(group: list[Candidate]) -> list[Candidate]:
    """Number the names of the fighters from one block, if there are several, and return them."""
    for number, candidate in enumerate(group if len(group) > 1 else [], 1):
        candidate.add_doubt("name", f"One block was read as {len(group)} fighters")
        if candidate.typed.get("name"):
            candidate.typed["name"] += f" {number}"
    return group


def _number_repeated_names(candidates: list[Candidate]) -> None:
    """Make the names unique by numbering each repeat, and add a doubt that says so."""
    names = [candidate.plain.get("name", "") for candidate in candidates]
    for index, candidate in enumerate(candidates):
        if names[index] and names[index] in names[:index]:
            candidate.plain["name"] = names[index] = unused_name(names[index], names)
            candidate.add_doubt("name", "Repeated names were numbered")


def _unify_side_names(candidates: list[Candidate]) -> None:
    """Give the first spelling to all sides whose names differ only in case."""
    sides: list[str] = []
    for plain in [candidate.plain for candidate in candidates if "side" in candidate.plain]:
        plain["side"] = side_named(plain["side"], sides)
        if plain["side"] not in sides:
            sides.append(plain["side"])


def _as_one_word(field: Field, piece: str) -> str:
    """Join a phrase into one word if that makes a valid option of the field, or else return it.

    `Pin limb` becomes one item of a list, while `grab choke` stays as two.
    """
    for joiner in ("-", ""):
        word = joiner.join(piece.split())
        if not read_form((field,), {field.name: word})[1]:
            return word
    return piece


def _without_modifier(cell: str) -> str:
    """Return the score in a cell such as `15 (+1)`, or the cell itself if it has another remark.

    A leading apostrophe is dropped too. Spreadsheets put one before a sign to keep it as text.
    """
    score, _, rest = tidy(cell).lstrip("'").partition("(")
    is_modifier = rest.endswith(")") and rest[0] in "+-0" and whole_number(rest[:-1]) is not None
    return score.strip() if score and (is_modifier or not rest) else cell


def _numbered_lines(text: str) -> list[NumberedLine]:
    """Return the lines that are not blank, with their numbers, or raise Invalid if too many.

    Unusual spaces and line ends are made plain first, since only one interpreter knows them.
    """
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
