"""Inputs drawn from a list of fields, holding what was typed exactly as it was typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rules.engine.values.kinds import Flag, Kind, Many, Maybe, Number, OneOf, OrUnknown, Row, Text
from rules.engine.values.records import Field
from rules.formats.forms import Typed, read_form
from web.app.shell import browser
from web.app.shell.html import Html, html, on, when
from web.app.shell.widgets import button, checkbox, options


class Form:
    def __init__(self, name: str, fields: tuple[Field, ...], typed: Typed | None = None) -> None:
        self.name = name
        self.fields = fields
        self.typed: Typed = typed or {}
        self.defaults: Typed = {}  # shown where nothing is typed
        self.errors: dict[str, str] = {}
        self.changed: Callable[[], object] | None = None
        self._first_typed = dict(self.typed)

    def changes(self) -> Typed:
        """Return whatever differs from what the form was filled with."""
        first = self._first_typed
        return {name: text for name, text in self.typed.items() if text != first.get(name, "")}

    def take_up(self, changes: Typed) -> None:
        self.typed.update(changes)

    def undo_changes(self) -> None:
        self.fill(dict(self._first_typed))

    def fill(self, typed: Typed) -> None:
        self.typed, self._first_typed, self.errors = typed, dict(typed), {}

    def _element(self, name: str) -> str:
        return f"{self.name}-{name}".replace(" ", "_")

    def read(self) -> dict[str, Any]:
        """Plain data for whatever is filled in soundly."""
        return read_form(self.fields, self.typed)[0]

    def checked(self) -> dict[str, Any] | None:
        """Plain data; or None, with each error beside its field."""
        plain, self.errors = read_form(self.fields, self.typed)
        for field in reversed(self.fields):
            if field.name in self.errors:
                self.focus(field.name)
        return None if self.errors else plain

    def fault(self, name: str, message: object) -> None:
        self.errors[name] = f"{message}."
        self.focus(name)

    def focus(self, name: str) -> None:
        browser.focus_next(self._element(name))

    def set(self, name: str, text: str) -> None:
        self.typed[name] = text
        self.errors.pop(name, None)
        if self.changed:
            self.changed()

    def draw(self, names: list[str] | None = None) -> Html:
        by_name = {field.name: field for field in self.fields}
        fields = self.fields if names is None else [by_name[name] for name in names]
        return html('<div class="fields">{}</div>', [self.control(field) for field in fields])

    def folded(self, names: list[str], summary: str) -> Html:
        is_open = when(any(name in self.errors for name in names), " open")
        template = "<details{}><summary>{}</summary>{}</details>"
        return when(names, template, is_open, summary, self.draw(names))

    def control(
        self, field: Field, default: str | None = None, then: Callable[[], object] | None = None
    ) -> Html:
        """With another default on show, if one is given, and something to do after a change."""
        name, kind = field.name, field.kind.kind if isinstance(field.kind, Maybe) else field.kind
        text, default = self.typed.get(name, ""), default or self.defaults.get(name, "")
        element = self._element(name)
        error = self.errors.get(name, "")
        note = when(
            error or field.hint,
            '<small id="{}-note" class="{}">{}</small>',
            element,
            "error" if error else "",
            error or field.hint,
        )
        if isinstance(kind, Flag):
            box = checkbox(field.label, (text or default) == "yes", on(self.set, name))
            return html('<div class="field wide">{}{}</div>', box, note)
        if isinstance(kind, Many) and isinstance(kind.kind, OneOf):
            ticks = html('<div class="fields">{}</div>', self._ticks(name, kind.kind))
            template = '<fieldset class="wide"><legend>{}</legend>{}{}</fieldset>'
            return html(template, field.label, note, ticks)
        if isinstance(kind, Row):
            parts = html('<div class="fields">{}</div>', self._parts(field, kind))
            template = '<fieldset class="wide"><legend>{}</legend>{}{}</fieldset>'
            return html(template, field.label, parts, note)
        attributes = html(
            'id="{}" data-input="{}"{}{}',
            element,
            on(self._type, name, then),
            when(error or field.hint, ' aria-describedby="{}-note"', element),
            when(error, ' aria-invalid="true"'),
        )
        if isinstance(kind, OneOf):
            choices = [(str(option), kind.label(option)) for option in kind.options]
            choices += [("?", "Don’t know")] if isinstance(field.kind, OrUnknown) else []
            if type(field.kind) is Maybe:
                choices.insert(0, ("", "None"))
            elif default:
                choices.insert(
                    0,
                    ("", "Default" if text else f"{dict(choices).get(default, default)} (default)"),
                )
            control = html("<select {}>{}</select>", attributes, options(choices, text))
        else:
            control = self._text_input(field, kind, attributes, text, default, then)
        is_wide = len(field.hint) > 40 or (isinstance(kind, Text) and kind.longest > 60)
        is_wide = is_wide or (isinstance(kind, OneOf) and any([len(x) > 30 for x in kind.labels]))
        return html(
            '<div class="field{}"><label for="{}">{}</label>{}{}</div>',
            " wide" if is_wide else "",
            element,
            field.label,
            control,
            note,
        )

    def _text_input(
        self,
        field: Field,
        kind: Kind,
        attributes: Html,
        text: str,
        default: str,
        then: Callable[[], object] | None,
    ) -> Html:
        # A phone's number pad has no minus sign.
        is_signed = isinstance(kind, Number) and kind.low < 0
        flipped = text[1:] if text.startswith("-") else "-" + text.lstrip("+?")
        sign = (
            button("±", on(self._flip, field.name, then, flipped), "icon", "Change the sign")
            if is_signed
            else None
        )
        return html(
            '<div class="entry"><input {} value="{}" placeholder="{}" autocomplete="off"{}>'
            "{}</div>",
            attributes,
            text,
            default,
            when(isinstance(kind, Number), ' inputmode="numeric"'),
            sign,
        )

    def _type(self, name: str, then: Callable[[], object] | None, text: str) -> None:
        self.set(name, text)
        if then:
            then()

    def _flip(self, name: str, then: Callable[[], object] | None, text: str) -> None:
        self._type(name, then, text)
        self.focus(name)

    def _parts(self, field: Field, kind: Row) -> list[Html]:
        """A short picker for each part of a row of choices."""
        typed = (self.typed.get(field.name, "").split(",") + [""] * len(kind.kinds))[
            : len(kind.kinds)
        ]

        def choose(place: int, text: str) -> None:
            words = typed[:place] + [text] + typed[place + 1 :]
            self.set(field.name, ",".join(words) if any(words) else "")

        return [
            html(
                '<select aria-label="{}: {}" data-input="{}">{}</select>',
                field.label,
                ("yours", "theirs")[place],
                on(choose, place),
                options(
                    [("", ("Yours", "Theirs")[place])] + [(o, part.label(o)) for o in part.options],
                    typed[place],
                ),
            )
            for place, part in enumerate(kind.kinds)
            if isinstance(part, OneOf)
        ]

    def _ticks(self, name: str, kind: OneOf) -> list[Html]:
        ticked = [word.strip() for word in self.typed.get(name, "").split(",")]

        def tick(option: str, state: str) -> None:
            kept = [o for o in kind.options if (state == "yes" if o == option else o in ticked)]
            self.set(name, ", ".join(kept))

        return [checkbox(kind.label(o), o in ticked, on(tick, o)) for o in kind.options]
