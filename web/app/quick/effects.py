"""My character's effects, such as Raging, as chips that stay on until they are switched off."""

from __future__ import annotations

import json
from dataclasses import replace

from rules.engine import NOBODY, AnyPosition, LastingEffect, RuleSet, capital, give_effect
from rules.errors import NotAllowed, Refusal
from rules.games.common.cards import ME
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.widgets import button, toggle

_MOST_OFFERED = 2  # Any other effect is among the chips only while it is on.


class MyEffects:
    """The effects that My character has in one game. They are read from storage each time."""

    def __init__(self, ruleset: RuleSet) -> None:
        self._ruleset, self._key = ruleset, f"effects:{ruleset.id}"
        self._shape = ruleset.schema.kinds["effect"]

    def switched_on(self) -> list[LastingEffect]:
        try:
            return [self._shape.read(plain) for plain in json.loads(browser.recall(self._key))]
        except (ValueError, TypeError, Refusal):
            return []

    def _store(self, effects: list[LastingEffect]) -> None:
        browser.remember(self._key, json.dumps([self._shape.write(each) for each in effects]))

    def switch(self, effect: LastingEffect, is_on: bool) -> None:
        """Switch an effect on, in place of any of its name, or off."""
        others = [each for each in self.switched_on() if each.name != effect.name]
        self._store(others + [effect] * is_on)

    def add(self, effect: LastingEffect, alone: AnyPosition) -> None:
        """Switch on a new effect, or raise NotAllowed. My character is `alone` in the position."""
        runner = self._ruleset.looking(self.given(alone))
        before = runner.position.fighter(ME)
        give_effect(runner, effect, ME)
        if replace(runner.position.fighter(ME), marks=before.marks) != before:
            raise NotAllowed(f"Being {effect.name} comes and goes in a fight, so it is no effect")
        self.switch(effect, True)

    def given(self, position: AnyPosition) -> AnyPosition:
        """Return a position in which My character has these effects, and no earlier ones.

        They are the marks with no fighter as their source, apart from those that only a rule sets.
        """
        runner, marks = self._ruleset.looking(position), position.fighter(ME).marks
        by_rule = [each.name for each in self._ruleset.conditions if not each.settable]
        kept = [mark for mark in marks if mark.source != NOBODY or mark.condition in by_rule]
        runner.change(ME, marks=tuple(kept))
        for effect in self.switched_on():
            give_effect(runner, effect, ME)
        return position if runner.position == position else runner.position

    def draw(self, app: App) -> Html:
        """Draw a chip for each common effect and each that is on, and one that adds another."""
        active = self.switched_on()
        names = [effect.name for effect in active]
        common = [LastingEffect(c.label) for c in self._ruleset.conditions if c.known_as]

        def flip(effect: LastingEffect) -> None:
            self.switch(effect, effect.name not in names)
            app.screen().refresh()

        shown = common[:_MOST_OFFERED]
        shown += [effect for effect in active if effect.name not in [e.name for e in shown]]
        chips = [toggle(capital(e.name), e.name in names, on(flip, e)) for e in shown]
        adding = button("+ Effect", on(app.go, "my-effect"))
        return html(
            '<div class="chips pills" role="group" aria-label="Your effects">{}{}</div>',
            chips,
            adding,
        )
