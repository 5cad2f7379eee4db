"""Setting up a fight, or a party or an encounter to keep for later."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine.state.names import FOES_SIDE
from rules.engine.values.text import capital
from rules.games.common.groups import ENCOUNTER, PARTY, meeting
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.library.groups import game_of
from web.app.setup.draft import Draft, Entrant
from web.app.setup.notation import notation_form
from web.app.shell import browser, choices
from web.app.shell.app import App
from web.app.shell.form_dialog import forget_typing_over
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Screen, submit_button
from web.app.shell.welcome import game_row
from web.app.shell.widgets import button, row_button, select, top_bar

_MOST_CHIPS = 8


class _Lineup(Screen):
    """Sides, and who is on each."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self._draft = draft

    def _form(self, above: object, below: object, label: str) -> Html:
        draft, house = self._draft, self._draft.house()
        rules = row_button(
            "House rules", "Initiative, modifiers and tables", on(self.app.go, "house", draft)
        )
        is_party = draft.kind == PARTY
        return html(
            '<main class="screen" id="new-fight">{}<form class="filling" data-submit="{}" '
            'novalidate><div class="scroll">{}{}{}<div class="fields">{}{}</div>{}'
            '{}</div>{}<div class="dock buttons">{}</div></form></main>',
            top_bar(self.title, "", on(self.close)),
            on(self._finish),
            above,
            [self._side(side, house) for side in draft.sides],
            None
            if is_party
            else button("Add a side", on(lambda: draft.add_side().form.focus("name")), "link"),
            below,
            draft.details.control(draft.details.fields[0], draft.default_title()),
            notation_form("notation", draft.rules),
            when(not is_party, '<div class="card list">{}</div>', rules),
            self.app.notices_on_screen(),
            submit_button(label),
        )

    def _finish(self) -> None:
        raise NotImplementedError

    def _side(self, side: str, house: Any) -> Html:
        draft = self._draft
        return html(
            '<section aria-label="{0}"><h2>{0}</h2>{1}<div class="chips">{2}{3}{4}</div></section>',
            side,
            [self._row(entrant, house) for entrant in draft.entrants if entrant.side == side],
            self._regulars() if side == draft.sides[0] and draft.kind != ENCOUNTER else None,
            button("+ Another", on(lambda: draft.add_blank(side).form.focus("name"))),
            button("Library or import", on(self.open_library, side)),
        )

    def _regulars(self) -> list[Html]:
        draft, ruleset, names = self._draft, self._draft.rules.rules(), self._draft.names()
        absent = [name for name in store.names(ruleset) if name not in names][:_MOST_CHIPS]
        return [
            button(f"+ {recruit.name}", on(draft.add, [(recruit, draft.sides[0])]))
            for recruit in store.fighters(ruleset, absent)
        ]

    def open_library(self, side: str) -> None:
        draft = self._draft
        joining = store.Joining(
            draft.house(), draft.sides, side, draft.names, draft.add, draft.add_members
        )
        self.app.go("fighters", draft.rules, joining)

    def _row(self, entrant: Entrant, house: Any) -> Html:
        draft, name = self._draft, entrant.name()
        remove = button("×", on(self._remove, entrant), "icon", f"Remove {name}")
        return html(
            '<div class="card entrant" id="{0}" role="group" aria-label="{1}">{2}{3}'
            '<button type="button" class="summary" data-tap="{4}">{5} <u>Edit</u></button></div>',
            entrant.form.name,
            name,
            entrant.form.draw(),
            when(len(draft.entrants) > 1, "{}", remove),
            on(self._edit, entrant),
            draft.rules.setup().summary(entrant.recruit.sheet, house),
        )

    def _remove(self, entrant: Entrant) -> None:
        draft, before = self._draft, self._draft.entrants
        draft.set_entrants([other for other in before if other is not entrant])
        self.app.notices.say(f"{entrant.name()} is removed.", lambda: draft.set_entrants(before))

    def _edit(self, entrant: Entrant) -> None:
        draft, recruit = self._draft, replace(entrant.recruit, name=entrant.name())

        def done(edited: Recruit, side: str) -> None:
            draft.edit(entrant, edited, side)

        subject = f"entrant {draft.entrants.index(entrant)}"
        self.app.go("editor", draft.rules, draft.house(), recruit, entrant.side, done, subject)


class NewFight(_Lineup):
    title = "New fight"

    def __init__(self, app: App) -> None:
        super().__init__(app, Draft(choices.game()))

    def route(self) -> str:
        return "/new-fight"

    def uncovered(self) -> None:
        if self._draft.rules is not choices.game():
            self._draft = Draft(choices.game())

    def draw(self) -> Html:
        draft = self._draft
        first = [("", "As the rules say")] + [(str(e.key), e.name()) for e in draft.entrants]
        return self._form(
            game_row(draft.rules, on(self.app.go, "game")),
            select("Whose turn is it?", first, draft.first, on(draft.set_first)),
            "Start the fight",
        )

    def _regulars(self) -> list[Html]:
        """Parties, in place of single fighters once there is one."""
        draft = self._draft
        parties = store.groups(draft.rules.rules(), PARTY)
        chips = [
            button(f"+ {party.name}", on(draft.add_members, party))
            for party in parties
            if draft.lacking(party)
        ]
        own = [entrant for entrant in draft.entrants if entrant.side == draft.sides[0]]
        names = sorted([entrant.name() for entrant in own])
        is_kept = names in [sorted(party.names()) for party in parties]
        if any([entrant.is_named() for entrant in own]) and not is_kept:
            chips.append(button("Keep as a party", on(self._keep_party)))
        return chips + ([] if parties else super()._regulars())

    def _keep_party(self) -> None:
        party = self._draft.party()
        if party:
            name = store.add_group(self._draft.rules.rules(), party).name
            self.app.notices.say(f"“{name}” is kept, under Fighters.")

    def _finish(self) -> None:
        opening = self._draft.opening()
        if opening:
            self.app.go("begin", self._draft.rules.rules(), *opening)
            self._draft.discard()
            forget_typing_over(self)


async def prepare(app: App, key: str) -> None:
    """The group that is kept under `key`, or a new one if that lacks a name."""
    rules = await game_of(app, key)
    screen = _Preparing(app, Draft(rules, key), key)
    app.open(screen)
    if screen.is_blank() and key.startswith(ENCOUNTER):
        screen.open_library(FOES_SIDE)


class _Preparing(_Lineup):
    def __init__(self, app: App, draft: Draft, key: str) -> None:
        super().__init__(app, draft)
        self.title = capital(draft.kind)
        self._key = key

    def route(self) -> str:
        return f"/prepare {self._key}"

    def closed(self) -> None:
        if browser.recall(self._key) and browser.recall(f"draft:{self._key}"):
            self.app.notices.say("Your changes are not saved. They wait under Edit.")

    def is_blank(self) -> bool:
        return not any([entrant.is_named() for entrant in self._draft.entrants])

    def draw(self) -> Html:
        note = '<p class="small">Foes only. The party joins when you start it.</p>'
        return self._form(when(self._draft.kind == ENCOUNTER, note), None, "Save")

    def _finish(self) -> None:
        draft, group = self._draft, self._draft.group()
        if group:
            meeting(draft.rules.rules(), draft.house(), group.fighters(draft.rules.rules()))
            browser.remember(self._key, "")
            name = store.add_group(draft.rules.rules(), group).name
            draft.discard()
            forget_typing_over(self)
            self.close()
            self.app.notices.say(f"“{name}” is saved.")
