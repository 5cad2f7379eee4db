"""A dialog that keeps what is typed in it until that is used or discarded, through a reload too."""

from __future__ import annotations

import binascii
import json

from rules.formats.forms import Typed
from web.app.shell import browser
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on, when
from web.app.shell.layer import Layer
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button

_INDEX = "typing"  # lists the keys that hold any, oldest first
_MOST_KEPT = 20
# A longer text is a file that the user still has. It would crowd the saved fighters out of storage.
_LONGEST_KEPT = 50_000


class FormDialog(Dialog):
    subject = ""  # what is being edited, where the screen and the title do not tell that
    _typing_key = ""
    _last_typing: list[Typed] | None = None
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
        self._is_restored = self.has_unsaved_typing()

    def keep_typing(self) -> None:
        typing, key = self.typing(), self._key_now()
        if key != self._typing_key:
            self.forget_typing()
        if typing != self._last_typing:
            length = sum([len(text) for typed in typing for text in typed.values()])
            _store(key, json.dumps(typing) if any(typing) and length <= _LONGEST_KEPT else "")
        self._typing_key, self._last_typing = key, typing
        self._is_restored = self._is_restored and any(typing)

    def forget_typing(self) -> None:
        """Call this once what was typed has been used."""
        _store(self._typing_key, "")
        self._last_typing = None

    def _key_now(self) -> str:
        form = self.forms()[0]
        words = [self.subject, self.title, form.name] + [field.label for field in form.fields]
        return _keys_over(self.app.screen()) + _checksum("|".join(words))

    def preface(self) -> Html:
        return when(
            self._is_restored,
            '<div class="offer" id="kept-typing">{}{}</div>',
            html("<p>This is as you left it. It is not saved yet.</p>"),
            button("Discard", on(self.discard_typing), name="Discard what you typed"),
        )


def forget_typing_over(screen: Layer) -> None:
    """Forget what was typed in any dialog of a screen whose work is finished."""
    for key in browser.names_from(_keys_over(screen)):
        _store(key, "")


def _keys_over(screen: Layer) -> str:
    return f"{_INDEX}:{_checksum(screen.route())}:"


def _checksum(text: str) -> str:
    return f"{binascii.crc32(text.encode()):08x}"


def _store(key: str, text: str) -> None:
    if not (text or browser.recall(key)):
        return
    keys = [other for other in browser.recall(_INDEX).split() if other != key]
    keys += [key] if text else []
    for oldest in keys[:-_MOST_KEPT]:
        browser.remember(oldest, "")
    browser.remember(key, text)
    browser.remember(_INDEX, " ".join(keys[-_MOST_KEPT:]))
