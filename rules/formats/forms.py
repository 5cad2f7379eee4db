"""Typed text to plain data and back, by a list of fields whose names are dotted paths."""

from __future__ import annotations

from typing import TypeAlias

from rules.engine import ANY_OTHER, Data, Field, Query, Roll, capital, whole_number
from rules.errors import Invalid

Typed: TypeAlias = dict[str, str]

_ABSENT = object()


def read_form(fields: tuple[Field, ...], typed: Typed) -> tuple[dict[str, Data], dict[str, str]]:
    """Plain data for the fields that are filled in, and an error for each bad one."""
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
    typed = {}
    for field in fields:
        value = _get(plain, field.name)
        if value is not _ABSENT:
            typed[field.name] = field.kind.show(value)
    return typed


def typed_answer(question: Roll | Query, typed: str) -> int:
    """A number, or dice as they lie on the table, where percentile dice show 100 as 00."""
    is_percentile = isinstance(question, Roll) and question.dice() == "1d100"
    result = 100 if is_percentile and typed.strip() in ("00", "000") else whole_number(typed)
    question.check(typed if result is None else result)
    return result or 0


def _put(plain: dict[str, Data], path: str, value: object) -> None:
    outer, dot, inner = path.partition(".")
    if dot:
        plain.setdefault(outer, {})[inner] = value
    else:
        plain[outer] = value


def _get(plain: dict[str, Data], path: str) -> Data:
    outer, dot, inner = path.partition(".")
    value = plain.get(outer, _ABSENT)
    if not dot:
        return value
    return value.get(inner, value.get(ANY_OTHER, _ABSENT)) if isinstance(value, dict) else _ABSENT
