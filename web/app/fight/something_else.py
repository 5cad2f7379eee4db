"""The dialog for Something else: its name, its targets, and any dice or lasting effect."""

from __future__ import annotations

import json

from rules.engine import FLAG, NAME, SOMETHING_ELSE, CustomAction, DiceKind, Field, OneOf
from rules.errors import NotAllowed
from rules.formats.forms import Typed
from web.app.fight.controls import Controls
from web.app.fight.effects import EffectForm
from web.app.fight.several import Selection
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.choices import OWN_DICE
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import button

_MOST_RECENT = 8
# A recent use is stored as one object, with these keys for two of the effect's fields.
_IN_THE_FORM = {"tag": "name", "theirs": "ends_with_target"}


class SomethingElse(FormDialog):
    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls, self._who = controls, controls.who()
        name, meters = controls.position().fighter(self._who).name, controls.ruleset.meters
        self.title = f"{name} does something else"
        self._key = f"deeds:{controls.ruleset.id}"
        self._selection = Selection(controls.position(), [])
        uses = [
            (f"{verb} {m.name}", f"{verb} {m.label}") for m in meters for verb in ("Damage", "Heal")
        ]
        self._form = Form(
            "deed",
            (
                Field("name", NAME, "What is it?"),
                Field("dice", DiceKind(), "Dice, if any"),
                Field("use", OneOf(*zip(*uses)), "What the dice do"),
            ),
            {"use": uses[0][0]},
        )
        quick = controls.ruleset.turns.quick_words
        self._form.fields += (Field("quick", FLAG, f"It takes only {quick}"),) * bool(quick)
        self._effect = EffectForm(
            controls.ruleset, controls.position().house, "Lasting effect, if any", name
        )

    def _recent(self) -> list[Typed]:
        """Return what was typed for the latest custom actions in this game, newest first."""
        try:
            kept = json.loads(browser.recall(self._key))
            return [{str(key): str(typed[key]) for key in typed} for typed in kept if typed["name"]]
        except (ValueError, TypeError, LookupError):
            return []

    def _repeat(self, typed: Typed) -> None:
        """Fill the forms in as they were for an earlier use."""
        self.discard_typing()
        own = [field.name for field in self._form.fields]
        self._form.restore_changes({name: typed[name] for name in own if name in typed})
        self._effect.restore_changes(
            {_IN_THE_FORM.get(key, key): typed[key] for key in typed if key not in own}
        )

    def body(self) -> object:
        """Show recent custom actions, and a form for one: its name, targets, dice and effect."""
        form = self._form
        recent = [button(typed["name"], on(self._repeat, typed)) for typed in self._recent()]
        return [
            when(recent, '<div class="chips" role="group" aria-label="Recent">{}</div>', recent),
            form.draw(["name"]),
            html("<h3>On whom</h3>"),
            self._selection.draw(),
            form.draw([field.name for field in form.fields[1:]]),
            self._effect.draw_all(),
        ]

    def forms(self) -> list[Form]:
        return [self._form, self._effect]

    def footer(self) -> object:
        if not self._form.typed.get("dice"):
            return submit_button("Do it")
        return [button("My own dice", on(self.submit, "yes")), submit_button("Roll")]

    def submit(self, own_dice: str = "no") -> None:
        """Play the custom action and remember it. `own_dice` is "yes" if the user rolls."""
        form, plain, whom = self._form, self._form.checked(), self._selection.ids()
        if plain is None:
            return
        if "name" not in plain:
            form.fault("name", "Give it a name")
            return
        dice = DiceKind().read(plain["dice"]) if "dice" in plain else None
        if dice and not whom:
            raise NotAllowed("Pick whom the dice are for")
        effect = self._effect.effect()
        if dice:
            OWN_DICE.set(own_dice)
        verb, meter = plain["use"].split()
        what = CustomAction(plain["name"], whom, dice, meter, verb == "Heal", effect)
        record = self._controls.ruleset.schema.declaration.record
        cost = {"quick": True} if plain.get("quick") else {}
        self._controls.play(record(self._who, SOMETHING_ELSE, what=what, **cost))
        stored_as = {name: key for key, name in _IN_THE_FORM.items()}
        used = form.typed | {stored_as.get(k, k): text for k, text in self._effect.typed.items()}
        others = [typed for typed in self._recent() if typed["name"] != form.typed["name"]]
        browser.remember(self._key, json.dumps([used] + others[: _MOST_RECENT - 1]))
        self.forget_typing()
        self.close()
