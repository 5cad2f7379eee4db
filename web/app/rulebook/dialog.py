"""The rulebook dialog: a grouped, searchable list of pages that show the numbers in force."""

from __future__ import annotations

from typing import Any

from rules.engine import AnyAction, distinct
from rules.games.common.about import About
from rules.games.common.book import book
from rules.text.rulebook import KEY, Page, page
from web.app.library import store
from web.app.rulebook.pages import page_html
from web.app.shell import choices
from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Dialog
from web.app.shell.welcome import game_row
from web.app.shell.widgets import button, search_box


class Rulebook(Dialog):
    """The rulebook of the game `rules`, by default the chosen game, opened at `topic` if given."""

    title = "Rulebook"

    def __init__(
        self,
        app: App,
        rules: About | None = None,
        house: Any = None,
        topic: str = "",
        own: tuple[AnyAction, ...] = (),
    ) -> None:
        super().__init__(app)
        self._given_rules, self._house, self._topic = rules, house, topic
        self._own = own  # These are the special moves of the fighter whose move is looked up.
        self._query = ""
        self.refresh()

    def refresh(self) -> None:
        """Rebuild the pages, since the game or its house rules may have changed."""
        self._rules = self._given_rules or choices.game()
        self._pages = book(
            self._rules.setup(), self._house or store.saved_house(self._rules.rules()), self._own
        ) + (page("source", "Source and licence", self._rules.credit, KEY, group="About"),)

    def place(self) -> str:
        """Return the topic on show, so that turning to another page scrolls to the top."""
        return self._topic

    def body(self) -> object:
        """Show the open page of the rulebook, or else its contents with a search box."""
        pages = [each for each in self._pages if each.topic == self._topic]
        if pages:
            return page_html(pages[0])
        found = [each for each in self._pages if each.mentions(self._query.strip())]
        groups = [
            self._contents_section(group, found)
            for group in distinct([each.group for each in found])
        ]
        return [
            when(
                not self._given_rules,
                "{}",
                game_row(choices.chosen(), on(self.app.go, "game"), "book-game"),
            ),
            search_box("Search the rules", self._query, on(self._set_query)),
            groups or html("<p>No page mentions that.</p>"),
        ]

    def _contents_section(self, group: str, pages: list[Page]) -> Html:
        """Draw one section of the contents: its heading, and a button for each of its pages."""
        contents = [button(p.title, on(self._turn_to, p.topic)) for p in pages if p.group == group]
        return html('<h3>{}</h3><div class="chips">{}</div>', group, contents)

    def footer(self) -> object:
        return button("Contents", on(self._turn_to, "")) if self._topic else None

    def _set_query(self, words: str) -> None:
        self._query = words

    def _turn_to(self, topic: str) -> None:
        """Show the page on a topic, or the contents if `topic` is empty."""
        self._topic = topic
