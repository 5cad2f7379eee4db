"""One fighter in an import's preview: the text it came from, what is in doubt, and its form."""

from __future__ import annotations

from typing import Any

from rules.engine.values.text import capital
from rules.formats.forms import Typed, fill_form
from rules.formats.roster import SIDE
from rules.games.common.about import About
from rules.games.common.importer import Candidate
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.setup.sheet_form import SheetForm
from web.app.shell import browser
from web.app.shell.form import Form
from web.app.shell.html import Html, boolean, html, on, when
from web.app.shell.widgets import checkbox

_MOST_SHOWN = 1500  # characters of the text


class Arrival:
    def __init__(
        self, place: int, candidate: Candidate, rules: About, house: Any, asks: tuple[str, ...]
    ) -> None:
        self._entry, self._rules, self._house = candidate, rules, house
        self._form = SheetForm(f"import-{place}", rules, house, "Fighter")
        self._form.fill(fill_form(self._form.fields, candidate.plain))
        self._side = Form(f"import-{place}", (SIDE,), fill_form((SIDE,), candidate.plain))
        self._as_read = dict(self._form.typed)
        self._asks = [name for name in asks if name not in candidate.plain]
        self._is_open = False
        self._inherited = self._known_values()
        self.set_keeping(True)
        self.is_wanted = not candidate.faults

    def _known_values(self) -> Typed:
        """Those of a saved fighter of this name that the import does not give."""
        for known in store.fighters(self._rules.rules(), [self.name()]):
            form = SheetForm("known", self._rules, self._house, "")
            form.fill_from(known)
            given = list(self._entry.plain) + [name for name, _ in self._entry.faults]
            typed = self._as_read
            if typed.get("weapon.name", "").lower() == form.typed.get("weapon.name", "?").lower():
                given = [n for n in given + list(typed) if n != "weapon"]  # It keeps its flags.
            return {
                name: text
                for name, text in form.typed.items()
                if name not in given and name.partition(".")[0] not in given
            }
        return {}

    def corrections(self) -> Typed:
        """Return what has been typed over the fighter as they were read."""
        untouched = self._as_read | (self._inherited if self._updates else {})
        typed = self._form.typed
        changed = {name: typed[name] for name in typed if typed[name] != untouched.get(name, "")}
        return changed | self._side.changes()

    def take_up(self, corrections: Typed) -> None:
        self._side.take_up({name: corrections[name] for name in corrections if name == SIDE.name})
        self._form.take_up({name: corrections[name] for name in corrections if name != SIDE.name})

    def name(self) -> str:
        return self._form.typed.get("name", "").strip() or "Fighter"

    def draw(self, is_kept: bool) -> Html:
        form, name = self._form, self.name()
        sheet = form.sheet_of(form.typed)
        side = self._side.typed.get("side")
        is_known = is_kept and self.is_wanted and self._stored_as(name)
        return html(
            '<div class="card arrival" role="group" aria-label="{0}"><div class="arrival-top">{1}'
            '<button type="button" class="link" aria-label="Correct {0}" aria-expanded="{2}" '
            'data-tap="{3}">Correct</button></div><div class="beside"><div><p>{4}{5}</p>{6}</div>'
            '<pre tabindex="0" role="group" aria-label="The text of {0}">{7}</pre></div>'
            "{8}{9}{10}</div>",
            name,
            checkbox(name, self.is_wanted, on(self._set_wanted)),
            boolean(self._is_open),
            on(self._toggle),
            when(side, "{} · ", side),
            self._rules.setup().summary(sheet, self._house),
            self._marks(),
            self._entry.source[:_MOST_SHOWN],
            form.draw(None if self._is_open else self._asks),
            self._side.draw() if self._is_open else None,
            checkbox("Update the one in my fighters", self._updates, on(self._set_updates))
            if is_known
            else None,
        )

    def _marks(self) -> Html:
        """Each goes once its value has been corrected."""
        labels = {field.name: field.label.partition(",")[0] for field in self._form.fields}
        marks = [
            html('<li class="error">{}</li>', capital(words))
            for name, words in self._entry.faults
            if self._is_as_read(name)
        ] + [
            html("<li>{}{}.</li>", when(name in labels, "<b>{}:</b> ", labels.get(name)), words)
            for name, words in self._entry.doubts
            if self._is_as_read(name)
        ]
        return when(marks, '<ul class="doubts">{}</ul>', marks)

    def _is_as_read(self, name: str) -> bool:
        return self._form.typed.get(name, "") == self._as_read.get(name, "")

    def _set_wanted(self, state: str) -> None:
        self.is_wanted = state == "yes"
        self._is_open = self._is_open or (self.is_wanted and bool(self._entry.faults))

    def set_keeping(self, is_kept: bool) -> None:
        """A name that is only a guess replaces nobody, unless the user asks for that."""
        is_sure = self._as_read.get("name") and not self._entry.has_guessed_name()
        self._set_updates("yes" if is_kept and is_sure else "no")

    def _set_updates(self, state: str) -> None:
        """An update keeps what the import does not give. What has been typed stands either way."""
        self._updates, typed = state == "yes", dict(self._form.typed)
        for name, text in self._inherited.items():
            if typed.get(name, "") in ("", text):
                typed[name] = text if self._updates else ""
        self._form.fill(typed)

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self.is_wanted = self.is_wanted or self._is_open

    def _stored_as(self, name: str) -> bool:
        return bool(browser.recall(store.fighter_key(self._rules.rules(), name)))

    def checked(self) -> tuple[Recruit, str] | None:
        """The fighter and their side; or None, with the form open on its errors."""
        side, recruit = self._side.checked(), self._form.recruit()
        if recruit is None or side is None:
            self._is_open = True
            return None
        return recruit, side.get("side", "")

    def keep(self, recruit: Recruit, kept: list[str]) -> str:
        """An update replaces nobody who came in this same import. Returns the name used."""
        ruleset = self._rules.rules()
        if not (self._updates and self._stored_as(recruit.name)) or recruit.name in kept:
            return store.add_fighter(ruleset, recruit)
        store.keep_fighter(ruleset, recruit)
        return recruit.name
