"""A dialog whose typed text survives closing and reloading, until it is used or discarded."""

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

_INDEX_KEY = "typing"  # the storage key that lists the keys with typed text, oldest first
_MOST_KEPT = 20
# A longer text is a file that the user still has. It would crowd the saved fighters out of storage.
_LONGEST_KEPT = 50_000


class FormDialog(Dialog):
    """A dialog that stores the changes made in its forms, and restores them when reopened."""

    subject = ""  # what is being edited, if the screen and the title do not identify it
    _typing_key = ""
    _last_typing: list[Typed] | None = None
    _is_restored = False

    def forms(self) -> list[Form]:
        """Return the dialog's forms. The first one's name and labels go into the storage key."""
        raise NotImplementedError

    def typing(self) -> list[Typed]:
        """Return what has been changed in each form."""
        return [form.changes() for form in self.forms()]

    def restore_changes(self, typing: list[Typed]) -> None:
        """Put stored changes, as `typing` returned them, back into the forms."""
        for form, changes in zip(self.forms(), typing):
            form.restore_changes(changes)

    def discard_typing(self) -> None:
        """Put each of the dialog's forms back to the text that it started with."""
        for form in self.forms():
            form.undo_changes()

    def has_unsaved_typing(self) -> bool:
        return any(self.typing())

    def opened(self) -> None:
        """Restore any text that was left unsaved in this dialog."""
        self._typing_key = self._storage_key()
        try:
            stored = json.loads(browser.recall(self._typing_key))
            typing = [{str(name): str(typed[name]) for name in typed} for typed in stored]
        except (ValueError, TypeError, LookupError):
            return  # Nothing readable is stored.
        self.restore_changes(typing)
        self._is_restored = self.has_unsaved_typing()

    def keep_typing(self) -> None:
        """Write the forms' unsaved changes to storage, unless they are too long."""
        typing, key = self.typing(), self._storage_key()
        if key != self._typing_key:
            self.forget_typing()
        if typing != self._last_typing:
            length = sum([len(text) for typed in typing for text in typed.values()])
            _store(key, json.dumps(typing) if any(typing) and length <= _LONGEST_KEPT else "")
        self._typing_key, self._last_typing = key, typing
        self._is_restored = self._is_restored and any(typing)

    def forget_typing(self) -> None:
        """Delete the stored copy of what was typed. Call this once the text has been used."""
        _store(self._typing_key, "")
        self._last_typing = None

    def _storage_key(self) -> str:
        """Return the storage key for this dialog's typed text, on the current screen."""
        form = self.forms()[0]
        words = [self.subject, self.title, form.name] + [field.label for field in form.fields]
        return _key_prefix(self.app.screen()) + _checksum("|".join(words))

    def preface(self) -> Html:
        """Draw a note with a Discard button, if unsaved text has been restored."""
        return when(
            self._is_restored,
            '<div class="offer" id="kept-typing">{}{}</div>',
            html("<p>This is as you left it. It is not saved yet.</p>"),
            button("Discard", on(self.discard_typing), name="Discard what you typed"),
        )


def forget_typing_over(screen: Layer) -> None:
    """Delete the stored text of every dialog of a screen, once that screen's work is finished."""
    for key in browser.names_from(_key_prefix(screen)):
        _store(key, "")


def _key_prefix(screen: Layer) -> str:
    """Return the prefix of the storage keys of all dialogs that are opened over this screen."""
    return f"{_INDEX_KEY}:{_checksum(screen.route())}:"


def _checksum(text: str) -> str:
    return f"{binascii.crc32(text.encode()):08x}"


def _store(key: str, text: str) -> None:
    """Store a dialog's typed text, or delete it if empty. Only the 20 newest texts are kept."""
    if not (text or browser.recall(key)):
        return
    keys = [other for other in browser.recall(_INDEX_KEY).split() if other != key]
    keys += [key] if text else []
    for oldest in keys[:-_MOST_KEPT]:
        browser.remember(oldest, "")
    browser.remember(key, text)
    browser.remember(_INDEX_KEY, " ".join(keys[-_MOST_KEPT:]))
