"""The "Links and files" dialog."""

from __future__ import annotations

from rules.errors import Refusal
from rules.formats import export
from web.app.sharing import files
from web.app.sharing.incoming import open_link
from web.app.sharing.restoring import Restoring
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import html, on
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.widgets import bar, button, error_line, file_button


class Transfer(Dialog):
    """The dialog that opens a pasted link, imports a backup file, or exports everything."""

    title = "Links and files"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._link = ""
        self._link_error = ""
        self._file_error = ""
        self._notes: list[str] = []
        self._restoring: Restoring | None = None

    def body(self) -> object:
        """Show buttons to import and export and a box for a link, or an import's progress."""
        if self._restoring:
            return html(
                '<p id="progress">Reading the file… {}%</p>{}<p>{}</p>',
                browser.percent_read(),
                bar(browser.percent_read()),
                self._restoring.summary(),
            )
        return html(
            '<h3>Files</h3><p class="small">One file holds all your fights, fighters, groups and '
            "house rules. Importing adds to what is here, and replaces nothing.</p>"
            '<div class="buttons">'
            '{}{}</div>{}<div role="status">{}</div><h3>A link</h3><div class="field"><label '
            'for="pasted-link">Paste a link</label><textarea id="pasted-link" rows="3" '
            'data-input="{}">{}</textarea></div>{}',
            file_button(
                "Import a file",
                export.MOST_BYTES,
                on(self._import),
                on(self._show_file_error),
                in_pieces=True,
            ),
            button("Export everything", on(files.export_everything, self.app)),
            error_line(self._file_error),
            [html("<p>{}</p>", note) for note in self._notes],
            on(self._set_link),
            self._link,
            error_line(self._link_error),
        )

    def footer(self) -> object:
        return (
            button("Cancel", on(self.closed)) if self._restoring else submit_button("Open the link")
        )

    def closed(self) -> None:
        """Cancel any import that is running."""
        if self._restoring:
            self._restoring.is_cancelled = True

    def _set_link(self, text: str) -> None:
        """Keep the pasted link's text and clear its error, without opening it."""
        self._link, self._link_error = text, ""

    async def submit(self) -> None:
        """Open the pasted link, or show why it cannot be opened."""
        try:
            await open_link(self.app, self._link)
        except Refusal as refusal:
            self._link_error = f"{refusal}."

    async def _import(self, _: str) -> None:
        """Import the chosen backup file, and report what it added."""
        self._file_error, self._restoring = "", Restoring(self.app)
        try:
            self._notes = await self._restoring.run()
        except Refusal as refusal:
            self._show_file_error(f"{refusal}.")
        finally:
            self._restoring = None
        if self._notes and self not in self.app.layers:
            self.app.notices.say(" ".join(self._notes))
            self.app.screen().refresh()

    def _show_file_error(self, reason: str) -> None:
        """Show why the chosen file could not be imported."""
        self._file_error, self._notes = reason, []
