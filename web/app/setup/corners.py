"""The two fighters of a Quick grapple, as typed. They are stored at every change."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from rules.engine.state.names import unused_name
from rules.engine.state.position import AnyPosition, Sheet
from rules.engine.values.records import Field
from rules.formats.forms import Typed, fill_form, read_form
from rules.games.common.about import About
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.setup.sheet_form import SheetForm, may_be_unknown
from web.app.shell import browser

HERO, FOE = 1, 2
_NAMES = ("Hero", "Foe")


class Corners:
    """A blank is the default for the hero, and for a foe it is a number that is not known."""

    def __init__(self, rules: About, picked: Recruit | None = None) -> None:
        self.rules = rules
        stored, kept = self._stored(), store.kept_house(rules.rules())
        self._answers: Typed = stored[3]
        self._saved = store.fighters(rules.rules(), [typed.get("name", "") for typed in stored[:2]])
        earlier = [store.recruit_in(typed.get("saved", "")) for typed in stored[:2]]
        brought = [recruit for recruit in [picked] + earlier if recruit] + self._saved
        self.house = replace(store.house_for(kept, brought), **rules.setup().quick_settings)
        self._forms = [SheetForm(name, rules, self.house, name) for name in _NAMES]
        for form, typed in zip(self._forms, stored):
            form.fill(self._in_todays_notation(form, typed, stored[2]))
            form.changed = self._remember
            self._follow_library(form)

    def _stored(self) -> list[Typed]:
        """What was typed for each, the notation that it was typed in, and other answers."""
        try:
            parts = json.loads(browser.recall(f"quick:{self.rules.id}")) + [{}, {}]
            return [{str(key): str(parts[n][key]) for key in parts[n]} for n in range(4)]
        except (ValueError, TypeError, LookupError):
            return [{}, dict(self.rules.setup().quick_foe), {}, {}]

    def _saved_line(self, name: str) -> str:
        return browser.recall(store.fighter_key(self.rules.rules(), name))

    def _fill_from(self, form: SheetForm, recruit: Recruit) -> None:
        form.fill_from(recruit)
        form.typed.update(known="yes", saved=self._saved_line(recruit.name))

    def _follow_library(self, form: SheetForm) -> None:
        """A saved fighter who has been edited since being picked is picked afresh."""
        name, line = form.typed.get("name", ""), form.typed.get("saved")
        if line and self._saved_line(name) not in (line, ""):
            for recruit in [recruit for recruit in self._saved if recruit.name == name][:1]:
                self._fill_from(form, recruit)

    def _notation(self) -> tuple[Field, ...]:
        settings = self.rules.rules().schema.settings
        return tuple([field for field in settings if field.name in self.rules.setup().notation])

    def _in_todays_notation(self, form: SheetForm, typed: Typed, notation: Typed) -> Typed:
        """A number keeps its meaning when the way of writing it changes."""
        then = replace(self.house, **read_form(self._notation(), notation)[0])
        if then == self.house:
            return typed
        return typed | fill_form(
            form.fields, read_form(self.rules.setup().sheet_inputs(then), typed)[0]
        )

    def _remember(self) -> None:
        notation = {field.name: getattr(self.house, field.name) for field in self._notation()}
        parts = [form.typed for form in self._forms] + [notation, self._answers]
        browser.remember(f"quick:{self.rules.id}", json.dumps(parts))

    def form(self, who: int) -> SheetForm:
        return self._forms[who - 1]

    def name(self, who: int) -> str:
        name = " ".join(self.form(who).typed.get("name", "").split())[:60] or _NAMES[who - 1]
        return unused_name(name, [self.name(HERO)]) if who == FOE else name

    def pick(self, who: int, recruit: Recruit | None, name: str = "") -> None:
        """Nothing of whoever stood in that corner stays."""
        if recruit:
            self._fill_from(self.form(who), recruit)
        else:
            self.form(who).fill(
                (self.rules.setup().quick_foe if who == FOE else {}) | {"name": name}
            )
        self._answers = {}
        self._remember()

    def forget_weapon(self, who: int, but: str) -> None:
        """A weapon that is named afresh has nothing of the last one."""
        typed = self.form(who).typed
        for name in [name for name in typed if name.startswith("weapon.") and name != but]:
            del typed[name]
        self._remember()

    def answer(self, key: str) -> str:
        return self._answers.get(key, "")

    def set_answer(self, key: str, answer: str) -> None:
        self._answers[key] = answer
        self._remember()

    def is_ordinary(self, name: str) -> bool:
        """Of a number that few fighters have, and so is not asked for."""
        ordinary = self.rules.setup().ordinary
        return name in ordinary or name.partition(".")[0] in ordinary

    def is_unknown_if_blank(self, who: int, field: Field) -> bool:
        typed = self.form(who).typed
        is_stranger = who == FOE and (not typed.get("known") or typed.get(field.name) == "")
        is_of_nothing = field.name.startswith("weapon.") and not typed.get("weapon.name")
        is_asked = may_be_unknown(field) and not (is_of_nothing or self.is_ordinary(field.name))
        return is_stranger and is_asked

    def sheet(self, who: int, unknown: tuple[str, ...] = ()) -> Sheet:
        """`unknown` names numbers that count as not known while they are blank.

        So does any that cannot be read, since a default in its place would give false odds.
        """
        form = self.form(who)
        faults = read_form(form.fields, form.typed)[1]
        blank = [field for field in form.fields if not form.typed.get(field.name)]
        hidden = [f.name for f in blank if f.name in unknown or self.is_unknown_if_blank(who, f)]
        hidden += [f.name for f in form.fields if f.name in faults and may_be_unknown(f)]
        return form.sheet_of(form.typed | dict.fromkeys(hidden, "?"))

    def position(self, sheets: list[Sheet]) -> AnyPosition:
        """Each is a side of their own, since either may be the player's character."""
        ruleset, setup = self.rules.rules(), self.rules.setup()
        fighters = [
            ruleset.recruit(n, self.name(n), self.name(n), sheets[n - 1]) for n in (HERO, FOE)
        ]
        brought = [Recruit("", sheet, setup.cells_for(sheet, self.house)) for sheet in sheets]
        house: Any = store.house_for(store.kept_house(ruleset), brought)
        return ruleset.opening(replace(house, **setup.quick_settings), fighters)
