"""A dialog that keeps what is typed in it until that is used or discarded, through a reload too."""

from __future__ import annotations

import binascii
import json

from rules.formats.forms import Typed
from web.app.shell import browser
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button

_INDEX = "typing"  # lists the keys that hold any, oldest first
_MOST_KEPT = 20


class FormDialog(Dialog):
    _typing_key = ""
    _stored_typing = ""
    _is_restored = False

    def forms(self) -> list[Form]:
        """The fields of the first one tell this dialog's typing from any other's."""
        raise NotImplementedError

    def typing(self) -> list[Typed]:
        """Return what has been changed in each form."""
        return [form.changes() for form in self.forms()]

    def take_up(self, typing: list[Typed]) -> None:
        for form, changes in zip(self.forms(), typing):
            form.take_up(changes)

    def discard_typing(self) -> None:
        for form in self.forms():
            form.undo_changes()

    def has_unsaved_typing(self) -> bool:
        return any(self.typing())

    def opened(self) -> None:
        self._typing_key = self._key_now()
        try:
            stored = json.loads(browser.recall(self._typing_key))
            typing = [{str(name): str(typed[name]) for name in typed} for typed in stored]
        except (ValueError, TypeError, LookupError):
            return  # there is none
        self.take_up(typing)
        self._stored_typing, self._is_restored = (
            browser.recall(self._typing_key),
            self.has_unsaved_typing(),
        )

    def keep_typing(self) -> None:
        typing, key = self.typing(), self._key_now()
        text = json.dumps(typing) if any(typing) else ""
        if key != self._typing_key:
            self.forget_typing()
        if text != self._stored_typing:
            _store(key, text)
        self._typing_key, self._stored_typing = key, text
        self._is_restored = self._is_restored and bool(text)

    def forget_typing(self) -> None:
        """Call this once what was typed has been used."""
        _store(self._typing_key, "")
        self._stored_typing = ""

    def _key_now(self) -> str:
        form = self.forms()[0]
        words = [self.app.screen().route(), self.title, form.name] + [f.label for f in form.fields]
        return f"{_INDEX}:{binascii.crc32('|'.join(words).encode()):08x}"

    def preface(self) -> Html:
        return when(
            self._is_restored,
            '<div class="offer" id="kept-typing">{}{}</div>',
            html("<p>This is as you left it. It is not saved yet.</p>"),
            button("Discard", on(self.discard_typing), name="Discard what you typed"),
        )


def _store(key: str, text: str) -> None:
    keys = [other for other in browser.recall(_INDEX).split() if other != key]
    keys += [key] if text else []
    for oldest in keys[:-_MOST_KEPT]:
        browser.remember(oldest, "")
    browser.remember(key, text)
    browser.remember(_INDEX, " ".join(keys[-_MOST_KEPT:]))
