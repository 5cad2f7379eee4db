"""The dialog for managing a saved group: a party or a prepared encounter."""

from __future__ import annotations

from rules.errors import Invalid
from rules.games.common.about import About
from rules.games.common.groups import ENCOUNTER, Group
from rules.text.status import roll_call
from web.app.library import store
from web.app.library.bin import move_to_bin
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button, row_button


async def open_group(app: App, key: str) -> None:
    """Open the dialog for the group stored under `key`, or raise Invalid if there is none."""
    rules = await store.load_game_of(app, key)
    if not browser.recall(key):
        raise Invalid("That is no longer saved here")
    app.open(_SavedGroup(app, rules, key, store.saved_group(key)))


class _SavedGroup(Dialog):
    """The dialog that edits, shares or deletes a saved group, or starts an encounter."""

    def __init__(self, app: App, rules: About, key: str, group: Group | None) -> None:
        super().__init__(app)
        self._rules, self._key, self._group = rules, key, group
        self._kind, _, self.title = key.split(":", 2)

    def body(self) -> object:
        """Show the group's game and members with Edit, Share and Delete, or that it is damaged."""
        share = on(self.app.go, "share-line", self.title, browser.recall(self._key))
        rows = [row_button("Edit", "", on(self._edit)), row_button("Share", "As a link", share)]
        return html(
            '<p>{} · {}</p><div class="card list">{}{}</div>',
            self._rules.name,
            roll_call(self._group.names()) if self._group else "It is damaged, and cannot be used.",
            rows if self._group else None,
            row_button("Delete", "It waits in the bin for 30 days", on(self._delete)),
        )

    def footer(self) -> object:
        """Draw the button that starts the group's fight, if it is a readable encounter."""
        can_start = self._group and self._kind == ENCOUNTER
        return button("Start it", on(self._start), "primary") if can_start else None

    def _start(self) -> None:
        """Open the dialog that starts a fight from this encounter."""
        self.close()
        self.app.go("encounter", self._key)

    def _edit(self) -> None:
        """Close the dialog, and open the screen that edits this party or encounter."""
        self.close()
        self.app.go("prepare", self._key)

    async def _delete(self) -> None:
        """Move the group to the bin, and discard any unsaved edits of it."""
        self.close()
        browser.remember(f"draft:{self._key}", "")
        await move_to_bin(self.app, self._key, self.title, f"{self._rules.name} · {self._kind}")
