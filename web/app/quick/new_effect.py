"""The dialog that puts a new effect on My character."""

from __future__ import annotations

from rules.games.common.cards import ME
from web.app.fight.effects import EffectForm
from web.app.quick.effects import MyEffects
from web.app.quick.fighters import QuickFighters
from web.app.shell import choices
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.screens import submit_button


class NewEffect(FormDialog):
    title = "An effect on you"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        fighters = QuickFighters(choices.game())
        self._ruleset, self._fighters = fighters.rules.rules(), fighters
        self._form = EffectForm(self._ruleset, fighters.house, "Its name", has_an_end=False)

    def forms(self) -> list[Form]:
        return [self._form]

    def body(self) -> object:
        return self._form.draw_all()

    def footer(self) -> object:
        return submit_button("Switch it on")

    def submit(self) -> None:
        """Switch the effect on, unless the rules refuse it."""
        effect, fighters = self._form.effect(), self._fighters
        if effect is None:
            self._form.fault("name", "Give it a name")
            return
        alone = self._ruleset.opening(fighters.house, [fighters.fighter(ME)])
        MyEffects(self._ruleset).add(effect, alone)
        self.forget_typing()
        self.close()
