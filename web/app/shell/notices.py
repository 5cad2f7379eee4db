"""Messages to the user: a toast that lasts until the next tap, and banners that stay."""

from __future__ import annotations

from collections.abc import Callable

from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.widgets import button


class Notices:
    """The current toast, the banners, and the next announcement for screen readers."""

    def __init__(self, export: Callable[[], object], update: Callable[[], object]) -> None:
        self._export, self._update = export, update
        self._message = ""
        self._is_error = False
        self._offer: tuple[str, Callable[[], object]] | None = None
        self.announcement = ""
        self.not_saving: set[str] = set()
        self.has_update = False

    def say(
        self, message: str, undo: Callable[[], object] | None = None, label: str = "Undo"
    ) -> None:
        """Show a toast until the next tap. If `undo` is given, a button with `label` calls it."""
        self._message = self.announcement = message
        self._is_error, self._offer = False, (label, undo) if undo else None

    def refuse(
        self, reason: object, offer: Callable[[], object] | None = None, label: str = ""
    ) -> None:
        """Show `reason` as an error toast. If `offer` is given, a button with `label` calls it."""
        self.say(f"{reason}.", offer, label)
        self._is_error = True

    def clear(self) -> None:
        """Remove the toast."""
        self._message = ""

    def toast(self) -> Html:
        """Draw the current toast, if there is one."""
        if not self._message:
            return NOTHING
        return html(
            '<div class="toast {}"><p>{}</p>{}{}</div>',
            "wrong" if self._is_error else "",
            self._message,
            button(self._offer[0], on(self._offer[1]), "plain") if self._offer else None,
            button("×", on(self.clear), "icon", "Dismiss"),
        )

    def banners(self, is_mid_action: bool) -> list[Html]:
        """Draw the banners for failing storage and for a new version of the app.

        The new version is not offered in the middle of an action.
        """
        banners = []
        if self.not_saving:
            text = "Not saving: this browser’s storage is full, blocked or failing."
            banners.append(_banner("wrong", text, "Save a file", on(self._export)))
        if self.has_update and not is_mid_action:
            banners.append(_banner("", "A new version is ready.", "Update", on(self._update)))
        return banners


def _banner(style: str, text: str, label: str, handler: int) -> Html:
    """Draw a banner with a message and one button."""
    template = '<div class="toast {}" role="status"><p>{}</p>{}</div>'
    return html(template, style, text, button(label, handler, "plain"))
