"""Conversion between a form's typed text and plain data. A field's name may be a dotted path."""

from typing import TypeAlias

from rules.engine import ANY_OTHER, Data, Field, Query, Roll, capital, whole_number
from rules.errors import Invalid

Typed: TypeAlias = dict[str, str]

_ABSENT = object()


def read_form(fields: tuple[Field, ...], typed: Typed) -> tuple[dict[str, Data], dict[str, str]]:
    """Return plain data for the fields that are filled in, and an error for each bad one."""
    plain: dict[str, Data] = {}
    errors = {}
    for field in fields:
        text = typed.get(field.name, "").strip()
        if text:
            try:
                _put(plain, field.name, field.kind.parse(text))
            except Invalid as error:
                errors[field.name] = capital(str(error)) + "."
    return plain, errors


def fill_form(fields: tuple[Field, ...], plain: dict[str, Data]) -> Typed:
    """Return the text to show in each field for which the plain data has a value."""
    values = [(field, _get(plain, field.name)) for field in fields]
    return {field.name: field.kind.show(value) for field, value in values if value is not _ABSENT}


def typed_answer(question: Roll | Query, typed: str, added: int = 0) -> int:
    """Return a typed answer to a question as a number, or refuse it if it is not possible.

    On percentile dice, "00" and "000" mean 100. A total has `added` in it besides the dice.
    """
    total = whole_number(typed)
    if added and total is not None and isinstance(question, Roll):
        low, high = [limit + added for limit in question.limits()]
        if not low <= total <= high:
            raise Invalid(f"That total must be from {low} to {high}")
        return total - added
    is_percentile = isinstance(question, Roll) and question.dice() == "1d100"
    result = 100 if is_percentile and typed.strip() in ("00", "000") else whole_number(typed)
    question.check(typed if result is None else result)
    return result or 0


def _put(plain: dict[str, Data], path: str, value: object) -> None:
    """Store a value in plain data at a path, which has at most one dot."""
    outer, dot, inner = path.partition(".")
    if dot:
        plain.setdefault(outer, {})[inner] = value
    else:
        plain[outer] = value


def _get(plain: dict[str, Data], path: str) -> Data:
    """Return the value at a path, or else its table's value for any other key, or else _ABSENT."""
    outer, dot, inner = path.partition(".")
    value = plain.get(outer, _ABSENT)
    if not dot:
        return value
    return value.get(inner, value.get(ANY_OTHER, _ABSENT)) if isinstance(value, dict) else _ABSENT
