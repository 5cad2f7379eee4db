"""Small helpers for text that people type or read."""

from __future__ import annotations

from collections.abc import Sequence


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


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def distinct(names: list[str]) -> list[str]:
    kept: list[str] = []
    for name in names:
        if name not in kept:
            kept.append(name)
    return kept


def listed(items: list[str]) -> str:
    """Clauses, as "a, b, and c"."""
    return ", ".join(items[:-1] + ["and " + items[-1]]) if len(items) > 1 else "".join(items)


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def either(choices: Sequence[str]) -> str:
    """Join choices as "a, b or c"."""
    return f"{', '.join(choices[:-1])} or {choices[-1]}" if choices[1:] else choices[0]
