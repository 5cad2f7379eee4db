"""Fighters' rows under a header, whatever separates their cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rules.engine.errors import Invalid, quoted
from rules.engine.state.position import MOST_FIGHTERS
from rules.engine.values.records import Field
from rules.engine.values.text import tidy
from rules.games.common.importer import (
    SKIPPED,
    Candidate,
    Importer,
    NumberedLine,
    Remarks,
    by_alias,
    header_key,
)

_MOST_CELLS = 50_000
_HEADER_WITHIN = 40
_ALIGNED = "  "
_SEPARATORS = ("\t", ";", ",", "|", _ALIGNED)
_ALIASES = {
    "name": "names character charactername char charname fighter fightername monster monstername "
    "creature combatant npc pc who",
    "side": "team faction party group",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "charisma": "cha chr",
}


class Spreadsheet:
    def __init__(
        self, lines: list[NumberedLine], fields: tuple[Field, ...], importer: Importer[Any]
    ) -> None:
        self.lines, self.yielding = lines, importer.yielding
        self.known = by_alias(_ALIASES) | by_alias(importer.aliases)
        for field in fields:
            for header in (field.name, field.label, field.name.rpartition(".")[2]):
                self.known.setdefault(header_key(header), field.name)
        self.width, self.separator, self.header_line = self._find_header(lines)
        self.notices = Remarks()

    def _field_name(self, header: str) -> str:
        """`Strength (3-18)` is Strength, but `Strength (mod)` is not."""
        stem, _, remark = header[:60].lower().partition("(")
        if not remark or "mod" in remark or "bonus" in remark:
            stem = ""
        return self.known.get(header_key(header[:60])) or self.known.get(header_key(stem), "")

    def _find_header(self, lines: list[NumberedLine]) -> tuple[int, str, int]:
        """How many fields the likeliest header names, its separator, and its line."""
        top = [(number, line[:1000]) for number, line in lines[:_HEADER_WITHIN]]
        best = (0, 0, 0, "")
        for separator in _SEPARATORS:
            try:
                for number, cells in _rows(top, separator):
                    names = {self._field_name(cell) for cell in cells[:60] if cell} - {""}
                    if "name" in names:
                        best = max(best, (len(names), len(cells), -number, separator))
                    if "name" in names and len(names) > 1:
                        break
            except Invalid:
                continue  # Its quotation marks make no sense with this separator.
        return best[0], best[3], -best[2]

    def _columns(self, headers: list[str]) -> list[str]:
        names: list[str] = []
        for header in headers:
            name = self._field_name(header)
            ousting = self.yielding.get(header_key(header[:60]), ())
            rivals = [
                h for h in headers if ousting and h != header and self._field_name(h) in ousting
            ]
            if rivals and header_key(rivals[0]) not in self.yielding:
                self.notices.add(f"Columns skipped in favour of {quoted(rivals[0])}", header)
                name = ""
            elif name and name in names:
                first = headers[names.index(name)]
                if header_key(first) == header_key(header):
                    raise Invalid(f"Two columns are called {quoted(header)}. Remove one.")
                self.notices.add(f"Columns skipped in favour of {quoted(first)}", header)
                name = ""
            elif header and not name:
                self.notices.add("Unknown columns skipped", header)
            names.append(name)
        return names

    def candidates(self) -> list[Candidate]:
        lines, separator, header_line = self.lines, self.separator, self.header_line
        for number, line in lines:
            if number < header_line:
                self.notices.add(SKIPPED, line.strip(" \t,;|"))
        rows = _rows([line for line in lines if line[0] >= header_line], separator)
        headers = next(rows)[1]
        if len(headers) > 500:
            raise Invalid("A spreadsheet can have at most 500 columns.")
        names = self._columns(headers)
        candidates: list[Candidate] = []
        sources = dict(lines)
        for number, cells in rows:
            typed = {n: c for n, c in zip(names, cells) if n and tidy(c).strip("-: ")}
            name = typed.get("name", "")
            if cells == headers or not tidy("".join(cells)).strip("-:=+ "):
                continue
            is_note = len(cells) == 1 < len(headers) or (cells[0][:1] == "#" and len(typed) < 2)
            if is_note or not typed or header_key(name) in ("total", "totals", "sum", "average"):
                self.notices.add(SKIPPED, " ".join(cells[:20]).strip())
                continue
            candidate = Candidate(number, f"{sources[header_line]}\n{sources[number]}")
            candidates.append(candidate)
            if any(cells[len(headers) :]) or (separator == _ALIGNED and len(cells) < len(names)):
                candidate.typed = {"name": name}
                candidate.fault(
                    "",
                    "the cells do not line up with the header. "
                    "Put quotation marks round a cell that holds the separator.",
                )
            elif len(typed) == 1 and self.known.get(header_key(name), "name") != "name":
                raise Invalid(f"{quoted(name)} starts a row. Give each fighter a row instead.")
            else:
                candidate.typed = typed
                if len(typed) < len(names) - names.count(""):
                    candidate.doubt("", "Some cells are empty, so defaults stand in")
                for place, (header, cell) in enumerate(zip(headers, cells)):
                    if cell and not header:
                        self.notices.add(f"Column {place + 1} has no header and was skipped")
            if len(candidates) > MOST_FIGHTERS:
                break
        return candidates


def _rows(lines: list[NumberedLine], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and cells. A quoted cell may hold separators and line ends."""
    cells: list[str] = []
    pieces: list[str] = []  # of a quoted cell that is still open
    start = quotes = 0
    room = _MOST_CELLS
    for number, line in lines:
        start = start if pieces else number
        split = line.split(separator, room)
        room -= len(split)
        if room <= 0:
            raise Invalid(f"A spreadsheet can have at most {_MOST_CELLS} cells.")
        for place, piece in enumerate(split):
            if pieces or piece.lstrip().startswith('"'):
                pieces += [separator if place else " ", piece] if pieces else [piece]
                quotes += piece.count('"')
                if quotes % 2 == 0:
                    cell, pieces = "".join(pieces).strip(), []
                    is_quoted = cell.endswith('"')
                    cells.append(cell[1:-1].replace('""', '"').strip() if is_quoted else cell)
            elif separator != _ALIGNED or piece.strip():
                cells.append(piece.strip())
        if not pieces:
            yield start, cells
            cells = []
    if pieces:
        raise Invalid(f"Line {start}: a quotation mark is never closed.")
