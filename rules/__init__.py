"""The game: pure Python with no I/O and no randomness of its own, for CPython and MicroPython.

What is exported here is public, and docs/api.md describes it.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.api import Game, Move, Question
    from rules.errors import Refusal

__all__ = ["Game", "Move", "Question", "Refusal"]


def __getattr__(name: str) -> object:
    """Import the API's names on first use. The page imports this package and needs none of them."""
    if name not in __all__:
        raise AttributeError(name)
    return getattr(__import__("rules.api").api, name)
