"""Finding saved fighters by name. Only those on show are read, so 500 are as quick as 30."""

from __future__ import annotations

from rules.engine.definitions.ruleset import RuleSet
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.shell.html import Html, on
from web.app.shell.widgets import button, search_box

_PAGE = 30
_FEW = 8


class Search:
    def __init__(self) -> None:
        self._typed = ""
        self._most = _PAGE

    def matches(self, name: str) -> bool:
        return self._typed.strip().lower() in name.lower()

    def draw(self, ruleset: RuleSet) -> tuple[Html | None, list[Recruit], Html | None]:
        """The box, who is found, and the way to more of them."""
        names = store.names(ruleset)
        found = [name for name in names if self.matches(name)] if self._typed else names
        has_box = len(names) > _FEW or self._typed
        box = search_box("Find a fighter", self._typed, on(self._type)) if has_box else None
        rest = len(found) - self._most
        more = (
            button(f"Show more, of {rest} others", on(self._show_more), "plain")
            if rest > 0
            else None
        )
        return box, store.fighters(ruleset, found[: self._most]), more

    def _type(self, text: str) -> None:
        self._typed, self._most = text, _PAGE

    def _show_more(self) -> None:
        self._most += _PAGE
