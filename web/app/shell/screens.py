"""The base classes for full screens and for the dialogs that open over them."""

from __future__ import annotations

from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.layer import Layer


class Screen(Layer):
    """A layer that knows its app and can close itself."""

    def __init__(self, app: App) -> None:
        self.app = app

    def close(self) -> None:
        self.app.close(self)


class Dialog(Screen):
    """A modal panel over a screen, with a title, a Close button, a body and a footer."""

    is_dialog = True

    def body(self) -> object:
        """Return the dialog's main content."""
        raise NotImplementedError

    def preface(self) -> object:
        """Return any content that goes above the body."""
        return None

    def footer(self) -> object:
        """Return the buttons for the bottom of the dialog, if it has any."""
        return None

    def submit(self) -> object:
        """Handle the Enter key, or a tap on the submit button."""
        return None

    def place(self) -> str:
        """Return a key for the content on show. When it changes, the dialog scrolls to the top."""
        return ""

    def draw(self) -> Html:
        """Draw the dialog as a form: its title, Close button, body, any toast, and footer."""
        footer = self.footer()
        return html(
            '<form class="dialog" id="dialog-{0}" data-submit="{1}" novalidate>'
            '<div class="dialog-top"><h2 id="dialog-title" tabindex="-1" data-focus>{2}</h2>'
            '<button type="button" class="plain" data-tap="{3}">Close</button></div>'
            '<div class="dialog-content" data-place="{0} {4}" tabindex="0" role="group" '
            'aria-labelledby="dialog-title">{5}</div>{6}{7}</form>',
            type(self).__name__,
            on(self.submit),
            self.title,
            on(self.app.dismiss, self),
            self.place(),
            [self.preface(), self.body()],
            self.app.notices.toast(),
            when(footer, '<div class="buttons">{}</div>', footer),
        )


def submit_button(label: str) -> Html:
    return html('<button type="submit" class="primary">{}</button>', label)
