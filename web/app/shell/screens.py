"""Screens, and the dialogs over them."""

from __future__ import annotations

from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.layer import Layer


class Screen(Layer):
    def __init__(self, app: App) -> None:
        self.app = app

    def close(self) -> None:
        self.app.close(self)


class Dialog(Screen):
    is_dialog = True

    def body(self) -> object:
        raise NotImplementedError

    def preface(self) -> object:
        """What comes above the body."""
        return None

    def footer(self) -> object:
        """The buttons under the thumb."""
        return None

    def submit(self) -> object:
        """What Enter does, and a footer button of type submit."""
        return None

    def place(self) -> str:
        """Names the content. When it changes, the content is shown from its top."""
        return ""

    def draw(self) -> Html:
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
