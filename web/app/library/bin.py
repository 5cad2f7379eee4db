"""What has been deleted, which waits here for 30 days."""

from __future__ import annotations

import json

from rules.engine.errors import Refusal
from rules.engine.values.text import counted
from rules.formats import save
from web.app.fight import saves
from web.app.library import store
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button


async def bring_back(app: App, binned: str) -> None:
    """A fight that is here again, as by a link, gets this one beside it as a copy."""
    text = await browser.Request("unbin", binned)
    if save.tag_of(text) == "fighter":
        store.add_fighter(*save.read_recruit(text))
    elif save.tag_of(text) == "group":
        store.add_group(*save.read_group(text))
    elif text:
        saves.store_copy(text)
    await browser.Request("flush")
    if not app.notices.not_saving:  # else the bin may have the only copy that will last
        await browser.Request("remove", binned)
    app.screen().uncovered()


async def throw_away(app: App, key: str, name: str, caption: str) -> None:
    """A fighter or a group."""
    binned = await browser.Request("bin", name, caption, browser.recall(key))
    browser.remember(key, "")
    app.notices.say(f"{name} is in the bin.", lambda: bring_back(app, binned))


class Bin(Dialog):
    title = "Bin"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._things: list[list[str]] | None = None
        self._fault = ""  # why storage gave no list, if it did not
        self._is_asking = False
        app.spawn(self._list())

    async def _list(self) -> None:
        things = json.loads(await browser.Request("listBin"))
        self._fault = await browser.Request("fault")
        self._things, self._is_asking = things, False

    def body(self) -> object:
        if self._fault:
            note = html('<p class="note">Things may be missing from the bin. {}.</p>', self._fault)
            return [note, self._rows() if self._things else None]
        if not self._things:
            empty = "The bin is empty. What you delete waits here for 30 days."
            return None if self._things is None else html("<p>{}</p>", empty)
        return self._rows()

    def _rows(self) -> Html:
        rows = [
            html(
                '<li><div class="row"><b>{}</b> <small>{} · {} left</small></div>{}</li>',
                title,
                status,
                counted(int(days), "day"),
                button("Restore", on(self._restore, binned, title), "", f"Restore {title}"),
            )
            for binned, title, status, days in self._things or []
        ]
        return html('<ul class="card list">{}</ul>', rows)

    def footer(self) -> object:
        if self._is_asking:
            return [
                button("Delete for good", on(self._empty)),
                button("Keep them", on(self._ask, False), "primary"),
            ]
        return button("Empty the bin", on(self._ask, True)) if self._things else None

    def _ask(self, is_asking: bool) -> None:
        self._is_asking = is_asking

    async def _restore(self, binned: str, title: str) -> None:
        self._things = [thing for thing in self._things or [] if thing[0] != binned]
        try:
            await bring_back(self.app, binned)
        except Refusal:
            await self._list()
            raise
        self.app.notices.say(f"{title} is back.")

    async def _empty(self) -> None:
        await browser.Request("emptyBin")
        await self._list()
