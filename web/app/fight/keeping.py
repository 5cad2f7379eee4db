"""Keeps the open fight saved, with only its nearby history in memory, and follows other tabs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.engine import Fight
from rules.games.common.about import module
from web.app.fight import saves
from web.app.fight.seat import put_on_the_table
from web.app.shell import browser
from web.app.shell.app import App, OpenFight

_KEPT_AT_HAND = 12  # This many entries stay loaded on each side of the cursor.


class KeptFight(OpenFight):
    def __init__(self, app: App, fight: Fight, is_stored: bool) -> None:
        self.app = app
        self.fight = fight
        self.changed: Callable[[], None] = lambda: None
        self._saved = fight if is_stored else None
        self._unsaved_from = fight.length if is_stored else 0

    def resume(self) -> None:
        """Take up the fight after it has been read from storage."""
        raise NotImplementedError

    def take(self, fight: Fight) -> None:
        """Make this the current fight, whose entries from the old cursor on need saving."""
        waiting = self.fight.unfinished
        rewritten = 1 if waiting and waiting.is_kept else 0  # Its entry grows as dice come in.
        self._unsaved_from = min(self._unsaved_from, self.fight.cursor - rewritten)
        self._become(fight)

    def rewrite(self, fight: Fight) -> None:
        """Make this the current fight, and mark all of its loaded entries as needing saving."""
        self._unsaved_from = min(self._unsaved_from, fight.first)
        self._become(fight)

    def _become(self, fight: Fight) -> None:
        """Replace the open fight with this one, and call the `changed` callback."""
        self.fight = fight
        self.changed()

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that puts the fight back as it is at this moment."""
        fight = self.fight

        def restore() -> None:
            if fight.id == self.fight.id and fight is not self.fight:
                self._become(fight)

        return restore

    def report(self) -> str:
        """Return a link to the position for a bug report, or "" if that code is not loaded."""
        if not browser.has_bundles("sharing"):
            return ""
        link: str = module("rules.formats.link").position_link(self.fight)
        return link

    async def reach(self, is_enough: Callable[[Fight], bool]) -> None:
        """Load more and more entries until `is_enough`. Taps may move the cursor meanwhile."""
        count = _KEPT_AT_HAND
        while not is_enough(self.fight):
            self.save()
            asked = self.fight
            found = await saves.with_span(asked, *_span_around(asked, count))
            if asked is self.fight:
                self.fight = self._saved = found
                count *= 4

    def is_saved(self) -> bool:
        return self.fight is self._saved

    def save(self) -> None:
        """Store any changes to the fight, and keep only the nearby history in memory."""
        if self.is_saved():
            return
        fight = self.fight
        if self._saved is None or self._saved.counters != fight.counters:
            put_on_the_table(fight)
        saves.store(fight, max(self._unsaved_from, fight.first))
        first, last = _span_around(fight, _KEPT_AT_HAND)
        first = max(first, fight.first)
        entries = fight.entries[first - fight.first : last - fight.first]
        self.fight = self._saved = replace(fight, entries=entries, first=first)
        self._unsaved_from = fight.length

    def on_storage_change(self, news: str, fight_id: str) -> object:
        """React to another tab's change to this fight, by loading it or going on with a copy."""
        if fight_id != self.fight.id:
            return None
        if news == "changed":
            return self._catch_up()
        self._fork()
        return None

    async def _catch_up(self) -> None:
        """Load what another tab has saved of this fight, unless this tab has unsaved changes."""
        if not self.is_saved():
            return
        before = self.fight
        found = await saves.peek(self.app, before.id)
        if found is None and self.fight is before:
            self._leave()
        elif found and self.fight is before:
            self.fight = self._saved = saves.claim(found)
            self._unsaved_from = self.fight.length
            browser.hold(before.id)
            self.resume()
            self.changed()
            if self.app.screen().route() == before.id:
                self.app.close_dialogs()

    def _leave(self) -> None:
        """Close this fight, which another tab has deleted."""
        app = self.app
        if app.screen().route() == self.fight.id:
            app.close(app.layers[1])
            words = f"{self.fight.title} was deleted in another tab."
            app.notices.say(words, lambda: app.go("bin"), "Open the bin")
        if app.open_fight is self:
            app.open_fight = None

    def _fork(self) -> None:
        """Carry on with a copy of this fight, which another tab has saved or deleted first."""
        self.fight = saves.as_copy(self.fight)
        browser.copy_held(self.fight.id)
        self._unsaved_from = self.fight.first
        self.save()
        self.app.notices.say(
            "This fight was changed or deleted in another tab, so this one is now a copy."
        )


def _span_around(fight: Fight, count: int) -> tuple[int, int]:
    """Return the start and end of the history within `count` moves of the current one."""
    return max(0, fight.cursor - count), min(fight.length, fight.cursor + count)
