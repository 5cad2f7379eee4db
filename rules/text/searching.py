"""Finds a game's moves and conditions by the everyday words that players use for them."""

from collections.abc import Iterable

from rules.engine import AnyAction, Condition, House, RuleSet
from rules.text.conditions import statements

CASTING_WORDS = "cast casting spell magic concentration"
_SUFFIXES = ("ing", "ed", "s")


def _stem(word: str) -> str:
    """Return a word without a common ending, so that "dragging" and "pinned" match their moves."""
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) > len(suffix) + 2:
            word = word[: -len(suffix)]
            return word[:-1] if word[-1] == word[-2] else word
    return word


def matches(query: str, *names: str) -> bool:
    """Say whether each word of the query begins a word of one of the names."""
    known, words = _spaced(" ".join(names)), _spaced(query).split()
    return bool(words) and all([f" {_stem(word)}" in known for word in words])


def _spaced(text: str) -> str:
    """Return text in lower case, with a space before each of its words."""
    return " " + text.lower().replace("-", " ").replace("“", " ").replace("(", " ")


def moves_called(actions: Iterable[AnyAction], query: str) -> list[AnyAction]:
    """Return the actions that match a query by their label, and then those by another name."""
    found = [a for a in actions if matches(query, a.label, *a.presentation.also_called)]
    by_label = [action for action in found if matches(query, action.label)]
    return by_label + [action for action in found if action not in by_label]


def conditions_called(ruleset: RuleSet, house: House, query: str) -> list[tuple[Condition, str]]:
    """Return the conditions that match a query, each with what it does."""
    named = [c for c in ruleset.conditions if c.shown or c.is_a_hold]
    found = [
        (c, " ".join(statements([c], house))) for c in named if matches(query, c.label, c.known_as)
    ]
    return [pair for pair in found if pair[1]]
