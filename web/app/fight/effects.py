"""The form for a lasting effect, and the dialog in which the GM gives one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from rules.engine import (
    FLAG,
    MOST_MODIFIERS,
    OWN_EFFECT,
    AmountKind,
    ByName,
    Data,
    Field,
    GiveEffect,
    House,
    LastingEffect,
    Mark,
    Maybe,
    Modifier,
    Number,
    OneOf,
    OwnEffect,
    RuleSet,
    Several,
    Shape,
    capital,
    condition_given,
    either,
    field_of,
)
from rules.errors import Invalid, NotAllowed
from rules.text.conditions import plain_explanation
from web.app.fight.controls import Controls
from web.app.fight.several import Selection
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on
from web.app.shell.screens import submit_button
from web.app.shell.widgets import toggle


class EffectForm(Form):
    """A lasting effect's name, its modifiers and its end. A new row appears as each is filled."""

    def __init__(
        self, ruleset: RuleSet, house: House, label: str, giver: str = "", has_an_end: bool = True
    ) -> None:
        self._ruleset, self._house = ruleset, house
        modifier = cast("Shape", self._ruleset.schema.kinds["modifier"]).kinds
        scopes, types = [cast("ByName", modifier[name]) for name in ("on", "type")]
        labels = tuple([capital(scope.words.format("…")) for scope in scopes.choices])
        rounds = Field("rounds", Number(1, 999), "For how many rounds", "Blank until you end it.")
        fields = [replace(field_of(LastingEffect, "name"), label=label)] + [rounds] * has_an_end
        if giver:
            word = self._ruleset.turns.word
            words = f"It ends after each target’s {word}, not before {giver}’s"
            fields.append(Field("ends_with_target", FLAG, words))
        self._ending = [field.name for field in fields[1:]]
        hint = f"Such as {either(('+2', '-1', '1d4') + cast('AmountKind', modifier['by']).words)}."
        for row in range(1, MOST_MODIFIERS + 1):
            scope = Maybe(OneOf(scopes.options, labels))
            fields.append(Field(f"{row}.on", scope, f"Modifier {row}"))
            fields.append(Field(f"{row}.by", modifier["by"], "By how much", hint))
            fields += [Field(f"{row}.type", types, "Its type")] if types.options[1:] else []
        super().__init__("effect", tuple(fields))

    def draw_all(self) -> list[Html]:
        """Draw the effect's name and ready conditions, then once named its modifiers and end."""
        name = self.typed.get("name", "")
        ready = [
            each.label for each in self._ruleset.conditions if each.settable and each.has_an_end
        ]
        chips = [toggle(capital(label), label == name, on(self._pick, label)) for label in ready]
        parts = [
            self.draw(["name"]),
            html('<div class="chips" role="group" aria-label="Conditions">{}</div>', chips),
        ]
        if not name.strip():
            return parts
        rows = [row for row in range(1, MOST_MODIFIERS + 1) if self.typed.get(f"{row}.on")]
        names = [
            field.name
            for row in range(1, max([0] + rows) + 2)
            for field in self.fields
            if field.name == f"{row}.on" or (row in rows and field.name.startswith(f"{row}."))
        ]
        meaning = html('<p class="note" role="status">{}</p>', self._meaning())
        return parts + [self.draw(names), meaning, self.draw(self._ending)]

    def _pick(self, label: str) -> None:
        """Put a condition's label in the name field, or clear it if it is there already."""
        self.set("name", "" if self.typed.get("name") == label else label)

    def _meaning(self) -> str:
        """Return what the effect will do, as far as it has been typed soundly."""
        plain = self.read()
        name, modifiers = plain.get("name", ""), self._modifiers(plain, lambda row, error: None)
        own = OwnEffect(Mark(OWN_EFFECT + name, modifiers=modifiers))
        condition = condition_given(self._ruleset.conditions, LastingEffect(name, modifiers))
        named = filter(None, (condition, own))
        words = " ".join([plain_explanation(each, self._house) for each in named]).strip()
        return words or "With no modifier it is only a reminder, and changes no roll."

    def _modifiers(
        self, plain: dict[str, Data], report: Callable[[str, object], None]
    ) -> tuple[Modifier, ...]:
        """Return the modifiers of the rows that are sound, and `report` each of the others."""
        modifiers = []
        for row in sorted([row for row in plain if row.isdigit() and "on" in plain[row]]):
            try:
                modifiers.append(self._ruleset.schema.kinds["modifier"].read(plain[row]))
            except Invalid as error:
                report(f"{row}.by", capital(str(error)) if "by" in plain[row] else "Say how much")
        return tuple(modifiers)

    def effect(self) -> LastingEffect | None:
        """Return the effect, or None if it has no name. Raise Invalid if a field is not sound."""
        if not self.typed.get("name", "").strip():
            return None
        plain = self.checked() or {}
        modifiers = self._modifiers(plain, self.fault)
        if self.errors:
            raise Invalid("Put the marked field right first")
        return LastingEffect(
            plain["name"], modifiers, plain.get("rounds", 0), plain.get("ends_with_target", False)
        )


class GiveAnEffect(FormDialog):
    title = "Give a lasting effect"

    def __init__(self, app: App, controls: Controls, picked: list[int]) -> None:
        super().__init__(app)
        self._controls, self._selection = controls, Selection(controls.position(), picked)
        self._form = EffectForm(controls.ruleset, controls.position().house, "Its name")

    def forms(self) -> list[Form]:
        return [self._form]

    def body(self) -> object:
        """Show the form for a lasting effect, and a picker for the fighters who get it."""
        return [self._form.draw_all(), html("<h3>On whom</h3>"), self._selection.draw()]

    def footer(self) -> object:
        return submit_button("Give it")

    def submit(self) -> None:
        """Give the effect to the picked fighters in one move, and close the dialogs."""
        effect, whom = self._form.effect(), self._selection.ids()
        if effect is None:
            self._form.fault("name", "Give it a name")
            return
        if not whom:
            raise NotAllowed("Pick the fighters first")
        self._controls.play(Several(tuple([GiveEffect(who, effect) for who in whom])))
        self.forget_typing()
        self.app.close_dialogs()
