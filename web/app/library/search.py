"""A search of saved fighters by name. Only those shown are parsed, so 500 are as quick as 30."""

from __future__ import annotations

from rules.engine import RuleSet
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.shell.html import Html, on
from web.app.shell.widgets import button, search_box

_PAGE_SIZE = 30
_MOST_WITHOUT_SEARCH = 8


class Search:
    """The state of a search box for fighters: the text typed, and how many results to show."""

    def __init__(self) -> None:
        self._query = ""
        self._limit = _PAGE_SIZE

    def matches(self, name: str) -> bool:
        """Return whether a name contains the search text, ignoring case."""
        return self._query.strip().lower() in name.lower()

    def draw(self, ruleset: RuleSet) -> tuple[Html | None, list[Recruit], Html | None]:
        """Return the search box, the saved fighters that match, and a Show more button.

        The box and the button are None when they are not needed.
        """
        names = store.names(ruleset)
        found = [name for name in names if self.matches(name)] if self._query else names
        has_box = len(names) > _MOST_WITHOUT_SEARCH or self._query
        box = search_box("Find a fighter", self._query, on(self._set_query)) if has_box else None
        rest = len(found) - self._limit
        more = (
            button(f"Show more, of {rest} others", on(self._show_more), "plain")
            if rest > 0
            else None
        )
        return box, store.fighters(ruleset, found[: self._limit]), more

    def _set_query(self, text: str) -> None:
        """Set the search text, and go back to the first page of results."""
        self._query, self._limit = text, _PAGE_SIZE

    def _show_more(self) -> None:
        self._limit += _PAGE_SIZE
