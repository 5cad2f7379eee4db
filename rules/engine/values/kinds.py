"""Kinds of value. One description serves scripts, forms, imports, saves and links.

A value has three outside forms: *plain* (JSON with names, as in scripts), *packed* (JSON arrays and
codes, as in saves and links) and *typed* (text, as in a form or a spreadsheet's cell).
"""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar

from rules.engine.errors import Invalid, quoted
from rules.engine.values.dice import UNKNOWN_DICE, Dice

# Outside data has no type until a kind has read it, and then only the one that the kind gives it.
Data: TypeAlias = Any
T = TypeVar("T")

ANY_OTHER = "?"  # among values by name, the name that stands for all that are not listed


class Kind:
    unknown: object = None  # what stands for a value that only the GM knows, where one may

    def read(self, plain: Data) -> Data:
        """The value of plain data, or Invalid."""
        raise NotImplementedError

    def write(self, value: Data) -> Data:
        return value

    def unpack(self, packed: Data) -> Data:
        return self.read(packed)

    def pack(self, value: Data) -> Data:
        return self.write(value)

    def parse(self, typed: str) -> Data:
        """Checked plain data from text that is not blank."""
        return self.write(self.read(typed))

    def show(self, plain: Data) -> str:
        return str(plain)

    def known(self) -> Kind:
        """This kind, less the right to be unknown."""
        return self

    def unknown_unless_typed(self) -> Kind:
        """Return this kind, but one whose `parse` leaves unknown any number that is not typed."""
        return self

    def hides(self, value: Data) -> bool:
        """Whether any of a value is unknown."""
        return False

    def veiled(self, value: Data) -> Data:
        """With every part that can be unknown made so."""
        return value if self.unknown is None else self.unknown

    def limits(self) -> tuple[int, int]:
        """The least and the most that a rule can read from it."""
        return 0, 1


@dataclass(frozen=True)
class Field:
    name: str  # in a form, a dotted path into the plain data
    kind: Kind
    label: str = ""
    hint: str = ""
    is_main: bool = False  # shown before the fold
    is_spare: bool = False  # not stored while it and all that follow it are at their defaults


def tidy(typed: str) -> str:
    """Text with the look-alike dashes and spaces that word processors put in made plain."""
    for dash in "\u2212\u2013\u2014\u2010\u2011":
        typed = typed.replace(dash, "-")
    for space in "\u00a0\u202f\u2009\t":
        typed = typed.replace(space, " ")
    return typed.strip()


def whole_number(typed: str) -> int | None:
    """Reads 15, +2, -1 and a spreadsheet's 15,0. A zero thousands group (1,000) is not guessed."""
    whole, _, fraction = tidy(typed).replace(",", ".").partition(".")
    digits = whole[1:].lstrip() if whole[:1] in ("+", "-") else whole
    if not 0 < len(digits) < 10 or digits.strip("0123456789") or fraction not in ("", "0", "00"):
        return None
    return -int(digits, 10) if whole[0] == "-" else int(digits, 10)


class Number(Kind):
    def __init__(self, low: int, high: int) -> None:
        self.low = low
        self.high = high

    def read(self, plain: Data) -> Data:
        if type(plain) is int and self.low <= plain <= self.high:
            return plain
        if type(plain) is float and self.low <= plain <= self.high and plain == int(plain):
            return int(plain)
        raise Invalid(f"{quoted(plain)} is not a whole number from {self.low} to {self.high}")

    def parse(self, typed: str) -> Data:
        number = whole_number(typed)
        return self.read(typed if number is None else number)

    def limits(self) -> tuple[int, int]:
        return self.low, self.high


class FighterId(Number):
    """Scripts name the fighter instead."""

    def __init__(self) -> None:
        super().__init__(0, 999_999)


class Flag(Kind):
    def read(self, plain: Data) -> Data:
        if not isinstance(plain, bool):
            raise Invalid(f"{quoted(plain)} is neither true nor false")
        return plain

    def unpack(self, packed: Data) -> Data:
        return bool(packed) if type(packed) is int and packed in (0, 1) else self.read(packed)

    def pack(self, value: Data) -> Data:
        return 1 if value else 0

    def parse(self, typed: str) -> Data:
        word = typed.strip().lower()
        if word not in ("yes", "y", "true", "1", "x", "no", "n", "false", "0"):
            raise Invalid(f"{quoted(typed)} is neither yes nor no")
        return word in ("yes", "y", "true", "1", "x")

    def show(self, plain: Data) -> str:
        return "yes" if plain else "no"


class Text(Kind):
    def __init__(self, longest: int, may_be_empty: bool = False) -> None:
        self.longest = longest
        self.may_be_empty = may_be_empty

    def read(self, plain: Data) -> Data:
        if not isinstance(plain, str):
            raise Invalid(f"{quoted(plain)} is not text")
        if len(plain) > 2 * self.longest:
            raise self._too_long(plain)
        if not plain.strip():
            if self.may_be_empty:
                return ""
            raise Invalid("this must not be empty")
        if min(plain) < " ":
            raise Invalid(f"{quoted(plain)} holds a line break or another control character")
        text = _join_surrogates(plain) if ord(max(plain)) >= 0xD800 else plain
        if len(text) > self.longest:
            raise self._too_long(text)
        return text

    def parse(self, typed: str) -> Data:
        return self.read(" ".join(typed.split()))

    def _too_long(self, text: str) -> Invalid:
        return Invalid(f"{quoted(text)} is longer than {self.longest} characters")


def _join_surrogates(text: str) -> str:
    """MicroPython's JSON leaves an escaped emoji in two halves."""
    codes: list[int] = []
    for code in map(ord, text):
        if 0xDC00 <= code <= 0xDFFF and codes and 0xD800 <= codes[-1] < 0xDC00:
            codes[-1] = 0x10000 + ((codes[-1] - 0xD800) << 10) + code - 0xDC00
        else:
            codes.append(code)
    if any(0xD800 <= code <= 0xDFFF for code in codes):
        raise Invalid(f"{quoted(text)} holds half of a character")
    return "".join(map(chr, codes))


class OneOf(Kind):
    """Stored as its place among the options, so these are append-only."""

    def __init__(self, options: tuple[Data, ...], labels: tuple[str, ...] = ()) -> None:
        self.options = options
        self.labels = labels

    def label(self, option: Data) -> str:
        if self.labels:
            return self.labels[self.options.index(option)]
        return capital(str(option).replace("-", " ")) or "None"

    def read(self, plain: Data) -> Data:
        if isinstance(plain, bool) or plain not in self.options:
            options = ", ".join(str(option) for option in self.options if option)
            raise Invalid(f"{quoted(plain)} is not one of {options}")
        return self.options[self.options.index(plain)]

    def unpack(self, packed: Data) -> Data:
        if type(packed) is not int or not 0 <= packed < len(self.options):
            raise Invalid(f"{quoted(packed)} is not a known code")
        return self.options[packed]

    def pack(self, value: Data) -> Data:
        return self.options.index(value)

    def parse(self, typed: str) -> Data:
        word = tidy(typed).lower()
        for option in self.options:
            if word in (str(option).lower(), self.label(option).lower()):
                return option
        return self.read(typed)

    def limits(self) -> tuple[int, int]:
        return 0, len(self.options) - 1


class DiceKind(Kind):
    def read(self, plain: Data) -> Data:
        text = tidy(plain).lower().replace(" ", "") if isinstance(plain, str) else ""
        count, _, rest = text[:30].partition("d")
        sides, sign, plus = rest.partition("+" if "+" in rest else "-")
        pieces = (count or "1", sides, plus if sign else "0")
        if all(0 < len(piece) < 4 and not piece.strip("0123456789") for piece in pieces):
            dice = Dice(int(pieces[0], 10), int(sides, 10), int(sign + pieces[2], 10))
            if 1 <= dice.count <= 40 and 1 <= dice.sides <= 100:
                return dice
        raise Invalid(f"{quoted(plain)} is not dice such as d8 or 2d6+1 (at most 40d100)")

    def write(self, value: Data) -> Data:
        return str(value)


class SecretDice(DiceKind):
    """Dice that the player may not know, written as a question mark."""

    unknown = UNKNOWN_DICE

    def read(self, plain: Data) -> Data:
        return UNKNOWN_DICE if plain == "?" else super().read(plain)

    def known(self) -> Kind:
        return DiceKind()

    def hides(self, value: Data) -> bool:
        return bool(value == UNKNOWN_DICE)


class Maybe(Kind):
    """A value or None. Packed, it is null, as is plain."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.unknown = kind.unknown

    def read(self, plain: Data) -> Data:
        return None if plain is None else self.kind.read(plain)

    def write(self, value: Data) -> Data:
        return None if value is None else self.kind.write(value)

    def unpack(self, packed: Data) -> Data:
        return None if packed is None else self.kind.unpack(packed)

    def pack(self, value: Data) -> Data:
        return None if value is None else self.kind.pack(value)

    def parse(self, typed: str) -> Data:
        return self.kind.parse(typed)

    def show(self, plain: Data) -> str:
        return "" if plain is None else self.kind.show(plain)

    def known(self) -> Kind:
        return self if self.kind.known() is self.kind else Maybe(self.kind.known())

    def hides(self, value: Data) -> bool:
        return value is not None and self.kind.hides(value)

    def veiled(self, value: Data) -> Data:
        return None if value is None else self.kind.veiled(value)


class Secret(Maybe):
    """A number that the player may not know, typed as a question mark."""

    def parse(self, typed: str) -> Data:
        return None if typed.strip() == "?" else self.kind.parse(typed)

    def show(self, plain: Data) -> str:
        return "?" if plain is None else self.kind.show(plain)

    def known(self) -> Kind:
        return self.kind

    def hides(self, value: Data) -> bool:
        return value is None

    def veiled(self, value: Data) -> Data:
        return None

    def limits(self) -> tuple[int, int]:
        return self.kind.limits()


class Many(Kind):
    def __init__(self, kind: Kind, most: int) -> None:
        self.kind = kind
        self.most = most

    def _items(self, data: Data) -> list[Data]:
        if not isinstance(data, list):
            raise Invalid(f"{quoted(data)} is not a list")
        if len(data) > self.most:
            raise Invalid(f"there are {len(data)}, and at most {self.most} are allowed")
        return data

    def read(self, plain: Data) -> Data:
        return tuple([self.kind.read(item) for item in self._items(plain)])

    def write(self, value: Data) -> Data:
        return [self.kind.write(item) for item in value]

    def unpack(self, packed: Data) -> Data:
        return tuple([self.kind.unpack(item) for item in self._items(packed)])

    def pack(self, value: Data) -> Data:
        return [self.kind.pack(item) for item in value]

    def parse(self, typed: str) -> Data:
        words = typed.replace(";", " ").replace(",", " ").split()
        return [self.kind.parse(word) for word in self._items([] if words == ["none"] else words)]

    def show(self, plain: Data) -> str:
        return ", ".join(self.kind.show(item) for item in plain) or "none"

    def veiled(self, value: Data) -> Data:
        return self.unknown or tuple([self.kind.veiled(item) for item in value])


class Row(Kind):
    """A fixed number of values, each of its own kind."""

    def __init__(self, *kinds: Kind) -> None:
        self.kinds = kinds

    def _pairs(self, data: Data) -> Data:
        if not isinstance(data, (list, tuple)) or len(data) != len(self.kinds):
            raise Invalid(f"{quoted(data)} is not a list of {len(self.kinds)}")
        return zip(self.kinds, data)

    def read(self, plain: Data) -> Data:
        return tuple([kind.read(item) for kind, item in self._pairs(plain)])

    def write(self, value: Data) -> Data:
        return [kind.write(item) for kind, item in self._pairs(value)]

    def unpack(self, packed: Data) -> Data:
        return tuple([kind.unpack(item) for kind, item in self._pairs(packed)])

    def pack(self, value: Data) -> Data:
        return [kind.pack(item) for kind, item in self._pairs(value)]

    def parse(self, typed: str) -> Data:
        words = typed.split(",")
        if len(words) != len(self.kinds) or not all(words):
            raise Invalid("choose each part, or none")
        return tuple([kind.parse(word) for kind, word in zip(self.kinds, words)])


class Named(Many):
    """Values by name: an object when plain, and sorted pairs otherwise."""

    unknown = ((ANY_OTHER, None),)

    def __init__(self, name: Kind, value: Kind, most: int) -> None:
        super().__init__(Row(name, value), most)
        self._value = value

    def hides(self, value: Data) -> bool:
        return any([self._value.hides(item) for _, item in value])

    def limits(self) -> tuple[int, int]:
        return self._value.limits()

    def read(self, plain: Data) -> Data:
        if not isinstance(plain, dict):
            raise Invalid(f"{quoted(plain)} is not an object")
        return super().read([[name, plain[name]] for name in sorted(plain)])

    def write(self, value: Data) -> Data:
        return dict(super().write(value))


class Shape(Kind):
    """A record. Packed, it is its fields in order; missing last ones take their defaults."""

    def __init__(
        self, record: Data, fields: tuple[Field, ...], finish: Callable[[Data], Data] | None = None
    ) -> None:
        self.record = record
        self.fields = fields
        self.kinds = {field.name: field.kind for field in fields}
        self.named = {field.name: field for field in fields}
        self._finish = finish

    def by_field(self, plain: Data) -> Data:
        """Return plain data with each value under its field's name, however it was spelled."""
        return plain

    def read(self, plain: Data) -> Data:
        if not isinstance(plain, dict):
            raise Invalid(f"{quoted(plain)} is not an object")
        refuse_unknown_keys(plain, self.kinds)
        values = {}
        for field in self.fields:
            if field.name in plain:
                values[field.name] = within(field.name, field.kind.read, plain[field.name])
        record = self._make(values)
        return self._finish(record) if self._finish else record

    def write(self, value: Data) -> Data:
        return {f.name: f.kind.write(getattr(value, f.name)) for f in self.fields}

    def unpack(self, packed: Data) -> Data:
        if not isinstance(packed, list) or len(packed) > len(self.fields):
            raise Invalid(f"{quoted(packed)} is not a record that this version knows")
        values = {}
        name = ""
        try:
            for field, item in zip(self.fields, packed):
                name = field.name
                values[name] = field.kind.unpack(item)
        except Invalid as error:
            raise Invalid(f"{name}: {error}")
        return self._make(values)

    def pack(self, value: Data) -> Data:
        fields = self.fields
        while fields[-1].is_spare and self._is_default(value, fields[-1].name):
            fields = fields[:-1]
        return [field.kind.pack(getattr(value, field.name)) for field in fields]

    def hides(self, value: Data) -> bool:
        return any([field.kind.hides(getattr(value, field.name)) for field in self.fields])

    def veiled(self, value: Data) -> Data:
        return replace(
            value, **{f.name: f.kind.veiled(getattr(value, f.name)) for f in self.fields}
        )

    def _is_default(self, value: object, name: str) -> bool:
        return bool(getattr(value, name) == getattr(self.record, name))

    def _make(self, values: dict[str, Data]) -> Data:
        for field in self.fields if len(values) < len(self.fields) else ():
            if field.name not in values and not hasattr(self.record, field.name):
                raise Invalid(f"{field.name} is missing")
        return self.record(**values)


def within(place: str, read: Callable[[Data], T], data: Data) -> T:
    """Read `data`, and say where it was if it is invalid."""
    try:
        return read(data)
    except Invalid as error:
        raise Invalid(f"{place}: {error}")


def refuse_unknown_keys(plain: Mapping[str, Data], known: Container[str]) -> None:
    unknown = sorted(str(key) for key in plain if key not in known)
    if unknown:
        raise Invalid(f"unknown key {quoted(unknown[0])}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
