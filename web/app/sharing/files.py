"""Fights, fighters and house rules as files, none of them larger than an import takes."""

from __future__ import annotations

from rules.engine.errors import Invalid, Refusal
from rules.formats import export, save
from web.app.library import store
from web.app.shell import browser
from web.app.shell.app import App

_HEADER_BYTES = 40
_NOTHING = "Nothing was exported"
_exporting: list[App] = []  # the glue gathers only one file at a time


class _Files:
    def __init__(self, title: str) -> None:
        if _exporting:
            raise Invalid("The export is still being written")
        for forbidden in '/\\:*?"<>|':
            title = title.replace(forbidden, " ")
        self._title = title
        self.saved = self._lines = self._size = 0
        self.warnings: list[str] = []

    def add(self, name: str, text: str) -> None:
        lines, size = text.split("\n"), len(text.encode()) + 1
        if self._lines and self._size + size > export.MOST_BYTES - _HEADER_BYTES:
            self._save()
        browser.add_to_file(text)
        self._lines, self._size = self._lines + len(lines), self._size + size
        if save.tag_of(text) not in ("fighter", "house", "group"):
            self._check(name, lines)

    def _check(self, name: str, lines: list[str]) -> None:
        try:
            save.read_head(lines[0])
        except Invalid:
            self.warnings.append(f"“{name}” is in the file, but too damaged to be imported.")
            return
        damaged = export.damaged_entries(lines)
        self.warnings += [export.damage_words(name, damaged)] if damaged else []

    def _save(self) -> None:
        self.saved += 1
        number = f" {self.saved}" if self.saved > 1 else ""
        browser.save_file(f"{self._title}{number}.clinch.txt", export.header(self._lines))
        self._lines = self._size = 0

    def finish(self, app: App) -> None:
        self._save()
        many = [f"It took {self.saved} files: keep them all."] if self.saved > 1 else []
        if many or self.warnings:
            app.notices.say(" ".join(many + self.warnings))


def download(app: App, title: str, text: str) -> None:
    files = _Files(title)
    files.add(title, text)
    files.finish(app)


async def export_everything(app: App) -> None:
    """It refuses unless storage can give all of it."""
    files = _Files("Everything")
    fault = await _export(app, files)
    if fault:
        outcome = "The export stopped short" if files.saved else _NOTHING
        app.notices.refuse(f"{outcome}. {fault}", lambda: rescue(app), "Save the rest")


async def rescue(app: App) -> None:
    """It saves everything, or else all that is outside the database, and says what that lacks."""
    fault = await _export(app, _Files("Everything"))
    if not fault:
        return
    salvaged = []
    for fight_id, title, _ in await browser.saved_fights():
        extent, _, text = (await browser.Request("salvage", fight_id)).partition("\n")
        salvaged += [(title, extent, text)] if text else []
    if not (salvaged or store.stored_lines()):
        raise Refusal(f"{_NOTHING}. {fault}")
    files = _Files("Rescued")
    but = f" but the {len(salvaged)} that this page had in memory" if salvaged else ""
    files.warnings.append(f"The file lacks every saved fight{but}. {fault}.")
    for title, extent, text in salvaged:
        files.add(title, text)
        files.warnings += [f"“{title}” lacks part of its log."] if extent == "part" else []
    _finish_with_library(app, files)


async def _export(app: App, files: _Files) -> str:
    """If storage fails, it drops the file that it had begun and returns the cause."""
    app.save()
    _exporting.append(app)
    try:
        fights = await browser.saved_fights()
        fault = await browser.Request("fault")
        if fault:
            return fault
        for fight_id, title, _ in fights:
            text = await browser.Request("whole", fight_id)
            if text:  # else another tab has just deleted it
                files.add(title, text)
    except Refusal as refusal:
        await browser.Request("dropFile")
        return str(refusal)
    finally:
        _exporting.clear()
    _finish_with_library(app, files)
    return ""


def _finish_with_library(app: App, files: _Files) -> None:
    for line in store.stored_lines():
        files.add("", line)
    files.finish(app)
