"""The dialog that opens a lesson, and says what its game is."""

from __future__ import annotations

from rules.games.common.lessons import Lesson
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog
from web.app.shell.widgets import button


class Introduction(Dialog):
    title = "Before you begin"

    def __init__(self, app: App, lesson: Lesson) -> None:
        super().__init__(app)
        self._lesson = lesson

    def body(self) -> object:
        parts = self._lesson.introduction + (("Your goal", self._lesson.goal),)
        return [html("<h3>{}</h3><p>{}</p>", heading, words) for heading, words in parts]

    def footer(self) -> object:
        return button("Begin", on(self.close), "primary")
