"""What the page has to tell its user: a passing message, and standing banners."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from web.app import browser
from web.app.html import NOTHING, Html, html, on
from web.app.widgets import button

if TYPE_CHECKING:
    from web.app.app import App


class Notices:
    def __init__(self, app: App) -> None:
        self._app = app
        self.message = ""
        self.is_error = False
        self.undo: Callable[[], object] | None = None
        self.announcement = ""
        self.not_saving: set[str] = set()
        self.has_update = False

    def say(self, message: str, undo: Callable[[], object] | None = None) -> None:
        """Shown until the next tap."""
        self.message = self.announcement = message
        self.is_error, self.undo = False, undo

    def refuse(self, reason: object) -> None:
        self.say(f"{reason}.")
        self.is_error = True

    def clear(self) -> None:
        self.message = ""

    def toast(self) -> Html:
        if not self.message:
            return NOTHING
        return html(
            '<div class="toast {}"><p>{}</p>{}{}</div>',
            "wrong" if self.is_error else "",
            self.message,
            button("Undo", on(self.undo), "plain") if self.undo else None,
            button("×", on(self.clear), "icon", "Dismiss"),
        )

    def on_screen(self, is_mid_action: bool = False) -> list[Html]:
        """An open sheet shows the toast itself, and an update waits for the action's end."""
        notices = []
        if self.not_saving:
            text = "Not saving: this browser’s storage is full or blocked."
            notices.append(_banner("wrong", text, "Save a file", on(self._export)))
        if self.has_update and not is_mid_action:
            notices.append(_banner("", "A new version is ready.", "Update", on(self._update)))
        if not self._app.layers[-1].is_sheet:
            notices.append(self.toast())
        return notices

    def _export(self) -> object:
        from web.app.files import export_everything

        return export_everything(self._app)

    def _update(self) -> None:
        self._app.save()
        browser.apply_update()


def _banner(style: str, text: str, label: str, handler: int) -> Html:
    template = '<div class="toast {}" role="status"><p>{}</p>{}</div>'
    return html(template, style, text, button(label, handler, "plain"))
