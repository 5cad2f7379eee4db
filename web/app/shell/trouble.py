"""Copying text to the clipboard, and the dialog that reports an unexpected error."""

from __future__ import annotations

from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button


async def copy(app: App, text: str, what: str) -> None:
    """Copy text to the clipboard, or show it for copying by hand if the browser refuses.

    `what` names the text in the confirmation, as in "The link is copied."
    """
    if await browser.Request("copy", text):
        app.notices.say(f"The {what} is copied.")
    else:
        app.open(_CopyByHand(app, text))


class _CopyByHand(Dialog):
    """A dialog that shows text for the user to select and copy."""

    title = "Copy this"
    explanation = "This browser will not copy for us. Select the text and copy it."

    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self.text = text

    def body(self) -> object:
        """Show an explanation, and the text to copy in a read-only box."""
        template = '<p>{}</p><textarea readonly rows="8" aria-label="Text to copy">{}</textarea>'
        return html(template, self.explanation, self.text)


class Trouble(_CopyByHand):
    """The dialog for an unexpected error, with a report of the traceback and the position."""

    title = "Something went wrong"
    explanation = "The fight is as it was before that tap. This report would help to put it right."

    def __init__(self, app: App, traceback: str) -> None:
        super().__init__(app, f"{browser.about()}\n\n{traceback}")
        try:
            self.text += f"\nThe position: {app.open_fight.report()}" if app.open_fight else ""
        except Exception:
            self.text += "\nThe position could not be written."

    def footer(self) -> object:
        return button("Copy the report", on(copy, self.app, self.text, "report"), "primary")
