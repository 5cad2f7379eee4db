"""The screens that set up a new fight, or a party or an encounter to save for later."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine import FOES_SIDE, AnyPosition, capital
from rules.games.common.groups import ENCOUNTER, PARTY, opening_position
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.library.summary import summary_html
from web.app.setup.draft import Draft, Entrant
from web.app.setup.notation import notation_form
from web.app.setup.starting import start_fight
from web.app.shell import browser, choices
from web.app.shell.app import App
from web.app.shell.form_dialog import forget_typing_over
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Screen, submit_button
from web.app.shell.welcome import game_row
from web.app.shell.widgets import button, row_button, select, top_bar

_MOST_CHIPS = 8


class _Lineup(Screen):
    """The base class of screens that edit a draft's sides and the fighters on each."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self._draft = draft

    def _draw_form(self, above: object, below: object, label: str) -> Html:
        """Draw the screen, with HTML `above` and `below` the sides, and `label` on its button."""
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
            [self._side_section(side, house) for side in draft.sides],
            None
            if is_party
            else button("Add a side", on(lambda: draft.add_side().form.focus("name")), "link"),
            below,
            draft.title_input(),
            notation_form("notation", draft.rules),
            when(not is_party, '<div class="card list">{}</div>', rules),
            self.app.notices_on_screen(),
            submit_button(label),
        )

    def _finish(self) -> None:
        """Handle the submit button, by starting the fight or saving the group."""
        raise NotImplementedError

    def _side_section(self, side: str, house: Any) -> Html:
        """Draw one side: its fighters, and the buttons that add more."""
        draft = self._draft
        return html(
            '<section aria-label="{0}"><h2>{0}</h2>{1}<div class="chips">{2}{3}{4}</div></section>',
            side,
            [self._row(entrant, house) for entrant in draft.entrants if entrant.side == side],
            self._quick_add_buttons()
            if side == draft.sides[0] and draft.kind != ENCOUNTER
            else None,
            button("+ Another", on(lambda: draft.add_blank(side).form.focus("name"))),
            button("Library or import", on(self.open_library, side)),
        )

    def _quick_add_buttons(self) -> list[Html]:
        """Draw buttons that each add a saved fighter, not yet present, to the first side."""
        draft, ruleset, names = self._draft, self._draft.rules.rules(), self._draft.names()
        absent = [name for name in store.names(ruleset) if name not in names][:_MOST_CHIPS]
        return [
            button(f"+ {recruit.name}", on(draft.add, [(recruit, draft.sides[0])]))
            for recruit in store.fighters(ruleset, absent)
        ]

    def open_library(self, side: str) -> None:
        """Open the library of fighters, to pick some for this side."""
        draft = self._draft
        joining = store.Joining(
            draft.house(), draft.sides, side, draft.names, draft.add, draft.add_members
        )
        self.app.go("fighters", draft.rules, joining)

    def _row(self, entrant: Entrant, house: Any) -> Html:
        """Draw one fighter's card, with their form, their summary and a button to remove them."""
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
            summary_html(draft.rules.setup(), entrant.recruit.sheet, house),
        )

    def _remove(self, entrant: Entrant) -> None:
        """Remove a fighter from the draft, and offer to undo that."""
        draft, before = self._draft, self._draft.entrants
        draft.set_entrants([other for other in before if other is not entrant])
        self.app.notices.say(f"{entrant.name()} is removed.", lambda: draft.set_entrants(before))

    def _edit(self, entrant: Entrant) -> None:
        """Open the sheet editor on one of the draft's fighters."""
        draft, recruit = self._draft, replace(entrant.recruit, name=entrant.name())

        def done(edited: Recruit, side: str) -> None:
            draft.edit(entrant, edited, side)

        subject = f"entrant {draft.entrants.index(entrant)}"
        self.app.go("editor", draft.rules, draft.house(), recruit, entrant.side, done, subject)


class NewFight(_Lineup):
    """The screen that sets up and starts a fight in the chosen game."""

    title = "New fight"

    def __init__(self, app: App) -> None:
        super().__init__(app, Draft(choices.game()))

    def route(self) -> str:
        """Return the path by which a page reload reopens this screen."""
        return "/new-fight"

    def refresh(self) -> None:
        """Switch to the chosen game's draft, if the user has changed game."""
        if self._draft.rules is not choices.game():
            self._draft = Draft(choices.game())

    def draw(self) -> Html:
        """Draw the setup form: the game, the sides and their fighters, and who goes first."""
        draft = self._draft
        first = [("", "As the rules say")] + [(str(e.key), e.name()) for e in draft.entrants]
        return self._draw_form(
            game_row(choices.chosen(), on(self.app.go, "game")),
            select("Whose turn is it?", first, draft.first, on(draft.set_first)),
            "Start the fight",
        )

    def _quick_add_buttons(self) -> list[Html]:
        """Draw buttons that add a saved party to the fight, or save the first side as a party.

        Buttons for single fighters are offered only while there is no saved party.
        """
        draft = self._draft
        parties = store.groups(draft.rules.rules(), PARTY)
        chips = [
            button(f"+ {party.name}", on(draft.add_members, party))
            for party in parties
            if draft.missing_members(party)
        ]
        own = [entrant for entrant in draft.entrants if entrant.side == draft.sides[0]]
        names = sorted([entrant.name() for entrant in own])
        is_kept = names in [sorted(party.names()) for party in parties]
        if any([entrant.is_named() for entrant in own]) and not is_kept:
            chips.append(button("Keep as a party", on(self._save_party)))
        return chips + ([] if parties else super()._quick_add_buttons())

    def _save_party(self) -> None:
        """Save the first side's fighters to the library as a party."""
        party = self._draft.party()
        if party:
            name = store.add_group(self._draft.rules.rules(), party).name
            self.app.notices.say(f"“{name}” is kept, under Fighters.")

    def _finish(self) -> None:
        """Start the fight and discard the draft, unless a field is invalid."""
        opening = self._draft.opening()
        if opening is None:
            return
        title, position, first = opening

        def begin(position: AnyPosition) -> None:
            self.app.go("begin", self._draft.rules.rules(), title, position, first)
            self._draft.discard()
            forget_typing_over(self)

        if first:  # Whoever says whose turn it is has joined a battle under way.
            begin(position)
        else:
            start_fight(self.app, self._draft.rules, position, begin)


async def prepare(app: App, key: str) -> None:
    """Open the screen that edits the group stored under `key`.

    If `key` gives only a kind and a game, with no name, the screen starts a new group.
    """
    rules = await store.load_game_of(app, key)
    screen = _GroupEditor(app, Draft(rules, key), key)
    app.open(screen)
    if screen.is_blank() and key.startswith(ENCOUNTER):
        screen.open_library(FOES_SIDE)


class _GroupEditor(_Lineup):
    """The screen that edits a party or a prepared encounter, and saves it to the library."""

    def __init__(self, app: App, draft: Draft, key: str) -> None:
        super().__init__(app, draft)
        self.title = capital(draft.kind)
        self._key = key

    def route(self) -> str:
        """Return the path by which a page reload reopens the editor on this group."""
        return f"/prepare {self._key}"

    def closed(self) -> None:
        """Tell the user if they are leaving a saved group with unsaved changes."""
        if browser.recall(self._key) and browser.recall(f"draft:{self._key}"):
            self.app.notices.say("Your changes are not saved. They wait under Edit.")

    def is_blank(self) -> bool:
        """Return whether the draft has nothing but unnamed placeholders."""
        return not any([entrant.is_named() for entrant in self._draft.entrants])

    def draw(self) -> Html:
        """Draw the form for the party's or the encounter's fighters, with a Save button."""
        note = '<p class="small">Foes only. The party joins when you start it.</p>'
        return self._draw_form(when(self._draft.kind == ENCOUNTER, note), None, "Save")

    def _finish(self) -> None:
        """Validate the group, save it in place of its old version, and close the screen."""
        draft, group = self._draft, self._draft.group()
        if group:
            opening_position(
                draft.rules.rules(), draft.house(), group.fighters(draft.rules.rules())
            )
            browser.remember(self._key, "")
            name = store.add_group(draft.rules.rules(), group).name
            draft.discard()
            forget_typing_over(self)
            self.close()
            self.app.notices.say(f"“{name}” is saved.")
