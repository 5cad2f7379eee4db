"""The whole log, newest first, a page at a time."""

from __future__ import annotations

from rules.engine.hiding.players_log import PlayersLog
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from web.app.fight import saves
from web.app.fight.controls import Controls
from web.app.fight.result import log_items
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.trouble import copy
from web.app.shell.widgets import button

_PAGE = 40


class FullLog(Dialog):
    title = "Log"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        app.save()
        self._fight = controls.session.fight
        self._entries = self._fight.past()
        self._wanted = max(_PAGE, len(self._entries))
        app.spawn(self._load_more(0))

    def _unread(self) -> int:
        """Return the number of earlier entries that have not been loaded from storage."""
        return self._fight.cursor - len(self._entries)

    async def _load_more(self, count: int) -> None:
        """Ask for `count` more entries, and load from storage all that are wanted so far."""
        self._wanted += count
        shown, first = self._entries, max(0, self._fight.cursor - self._wanted)
        earlier = (await saves.with_span(self._fight, first, self._unread())).entries
        # A later tap's read may have finished before this one.
        self._entries = max(self._entries, earlier + shown, key=len)

    def body(self) -> object:
        """Show the fight's log as far as it is loaded, and a button to load earlier moves."""
        if not self._entries:
            return html("<p>Nothing has happened yet. Choose an action, and it will be here.</p>")
        earlier = button("Show earlier", on(self._load_more, _PAGE)) if self._unread() else None
        items = log_items(wording_of(self._fight.ruleset), self._entries)
        return html('<ol class="log">{}</ol>{}', items, earlier)

    def footer(self) -> object:
        if not self._entries:
            return None
        if self._fight.players:
            return button("Copy as text", on(self._copy, False), "primary")
        return [
            button("Copy it all", on(self._copy, False)),
            button("Copy for the players", on(self._copy, True), "primary"),
        ]

    async def _copy(self, is_for_players: bool) -> None:
        """Copy the whole log to the clipboard, as the players may see it if it is for them."""
        fight, shown = self._fight, self._entries
        entries = (await saves.with_span(fight, 0, self._unread())).entries + shown
        title = fight.title
        if is_for_players:
            players_log = PlayersLog(fight, fight.players_side)
            title, entries = players_log.masking.title(title), players_log.history(entries)
        text = f"{title}\n{plain_text(wording_of(fight.ruleset), entries)}"
        await copy(self.app, text, "players’ log" if is_for_players else "log")
