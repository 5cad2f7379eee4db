"""A turn that is not grappling: its name, its targets, and any dice or tag."""

from __future__ import annotations

import json

from rules.engine.errors import NotAllowed
from rules.engine.moves.deeds import ROUNDS, TAG_NAME, Deed
from rules.engine.state.schema import FLAG, NAME
from rules.engine.values.kinds import DiceKind, Field, OneOf
from rules.formats.forms import Typed
from web.app.fight.controls import Controls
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


class SomethingElse(FormDialog):
    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls, self._who = controls, controls.who()
        name, meters = controls.at().fighter(self._who).name, controls.ruleset.meters
        self.title = f"{name} does something else"
        self._key = f"deeds:{controls.ruleset.id}"
        self._selection = Selection(controls.at(), [])
        uses = [
            (f"{verb} {m.name}", f"{verb} {m.label}") for m in meters for verb in ("Damage", "Heal")
        ]
        word = controls.ruleset.turns.word
        self._form = Form(
            "deed",
            (
                Field("name", NAME, "What is it?"),
                Field("dice", DiceKind(), "Dice, if any"),
                Field("use", OneOf(*zip(*uses)), "They are to"),
                Field("tag", TAG_NAME, "Tag, if any"),
                Field("rounds", ROUNDS, "For how many rounds"),
                Field("theirs", FLAG, f"It ends after each target’s {word}, not before {name}’s"),
            ),
            {"use": uses[0][0]},
        )
        self._form.defaults.update(rounds="1")

    def _recent(self) -> list[Typed]:
        try:
            kept = json.loads(browser.recall(self._key))
            return [{str(key): str(typed[key]) for key in typed} for typed in kept if typed["name"]]
        except (ValueError, TypeError, LookupError):
            return []

    def _repeat(self, typed: Typed) -> None:
        self._form.undo_changes()
        self._form.take_up(typed)

    def body(self) -> object:
        form = self._form
        recent = [button(typed["name"], on(self._repeat, typed)) for typed in self._recent()]
        names = ["dice", "use", "tag"] + (["rounds", "theirs"] if form.typed.get("tag") else [])
        return [
            when(recent, '<div class="chips" role="group" aria-label="Recent">{}</div>', recent),
            form.draw(["name"]),
            html("<h3>On whom</h3>"),
            self._selection.draw(),
            form.draw(names),
        ]

    def forms(self) -> list[Form]:
        return [self._form]

    def footer(self) -> object:
        if not self._form.typed.get("dice"):
            return submit_button("Do it")
        return [button("My own dice", on(self.submit, "yes")), submit_button("Roll")]

    def submit(self, own_dice: str = "no") -> None:
        form, plain, whom = self._form, self._form.checked(), self._selection.ids()
        if plain is None:
            return
        if "name" not in plain:
            form.fault("name", "Give it a name")
            return
        dice = DiceKind().read(plain["dice"]) if "dice" in plain else None
        if dice and not whom:
            raise NotAllowed("Pick whom the dice are for")
        if dice:
            OWN_DICE.set(own_dice)
        verb, meter = plain["use"].split()
        lasting = (plain.get("tag", ""), plain.get("rounds", 1), plain.get("theirs", False))
        self._controls.play(
            Deed(self._who, plain["name"], whom, dice, meter, verb == "Heal", *lasting)
        )
        others = [typed for typed in self._recent() if typed["name"] != form.typed["name"]]
        browser.remember(self._key, json.dumps([form.typed] + others[: _MOST_RECENT - 1]))
        self.forget_typing()
        self.close()
