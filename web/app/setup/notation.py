"""The form for the notation: the settings that say how numbers are typed.

They are saved for all later fights, since a gaming group keeps using the same books.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rules.formats.forms import fill_form
from rules.games.common.about import About
from web.app.library import store
from web.app.shell.form import Form
from web.app.shell.html import Html


def notation_form(
    name: str, rules: About, changed: Callable[[], object] | None = None, but: str = ""
) -> Html:
    """Draw the settings for how numbers are typed, `but` one. A change is saved at once."""
    schema, kept = rules.rules().schema, store.saved_house(rules.rules())
    names = [each for each in rules.setup().notation if each != but]
    fields = tuple([field for field in schema.settings if field.name in names])
    form = Form(name, fields, fill_form(fields, schema.house.write(kept)))

    def keep() -> None:
        """Save the notation that the form now shows."""
        store.save_notation(rules, replace(kept, **form.read()))
        if changed:
            changed()

    form.changed = keep
    return form.draw()
