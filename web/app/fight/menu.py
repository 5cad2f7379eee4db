"""The menu of things that can be done to the fight as a whole."""

from __future__ import annotations

from typing import Any, cast

from rules.engine import FLAG, NOTE, AddNote, EndFight, Field, GmEdit, Join
from rules.errors import NotAllowed
from rules.formats.forms import Typed
from rules.games.common.groups import Group, with_rows
from rules.games.common.setup import Recruit
from web.app.fight.controls import Controls
from web.app.fight.house_rules import FightsHouse
from web.app.library import store
from web.app.library.store import Joining
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.choices import KEEP_STILL, STAY_AWAKE
from web.app.shell.form import Form
from web.app.shell.form_dialog import FormDialog
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import submit_button
from web.app.shell.widgets import checkbox, row_button


class Menu(FormDialog):
    title = "This fight"

    def __init__(self, app: App, controls: Controls) -> None:
        super().__init__(app)
        self._controls = controls
        self._adds_unseen = False
        self._note = Form(
            "note",
            (
                Field("text", NOTE, "A note for the log"),
                Field("is_shown", FLAG, "Show this note to the players"),
            ),
        )

    def body(self) -> object:
        """Show the fight's menu in groups, with the GM's note box and the preferences."""
        controls = self._controls
        groups = [
            html('<h3>{}</h3><div class="card list">{}</div>', heading, rows)
            for heading, rows in self._groups()
        ]
        return [
            when(
                controls.is_gms(),
                '<div class="with-button">{}{}</div>{}',
                self._note.draw(["text"]),
                submit_button("Add note"),
                self._note.draw(["is_shown"]),
            ),
            groups,
            html("<h3>On this phone</h3>"),
            checkbox("Keep the screen awake", STAY_AWAKE.is_on(), on(_stay_awake))
            if browser.can_stay_awake()
            else None,
            checkbox("Do not animate or buzz at a result", KEEP_STILL.is_on(), on(KEEP_STILL.set)),
        ]

    def _groups(self) -> list[tuple[str, list[Html]]]:
        """Return the heading and the rows of each group. A player has only the first two."""
        controls, go = self._controls, self.app.go
        session, fight = controls.session, controls.session.fight
        book = on(go, "rulebook", session.about, fight.position.house)
        looking = [
            row_button("Log", "Everything that has happened", on(go, "log", controls)),
            row_button("Rulebook", "With this fight’s house rules", book),
        ]
        sharing = [
            row_button("Copy this turn", "As a message for a chat", on(go, "copy-turn", session)),
            row_button("Links and files", "Paste a link from another phone", on(go, "transfer")),
        ]
        sharing += self.app.live.menu_rows() if self.app.live else []
        if not controls.is_gms():
            sharing.append(row_button("Change seat", "Play another fighter", on(self._leave_seat)))
            return [("Look it up", looking), ("Other phones", sharing)]
        forecast = on(go, "forecast", fight.ruleset, fight.position, fight.players_side)
        looking.append(row_button("Who wins?", "The app plays the fight out many times", forecast))
        window = on(go, "table-window", session)
        sharing.append(row_button("Table view", "A second window for the players to see", window))
        return [
            ("Look it up", looking),
            ("The fighters", self._rows_on_fighters()),
            ("Other phones", sharing),
            ("The whole fight", self._rows_on_the_fight()),
        ]

    def _rows_on_fighters(self) -> list[Html]:
        """Draw the GM's rows that change the fighters."""
        several, hand_over = [
            on(self.app.go, to, self._controls) for to in ("several", "hand-over")
        ]
        unseen = row_button(
            "Add unseen foes", "The players are not told", on(self._add_fighters, True)
        )
        return [
            row_button("Several at once", "Damage, heal, sleep, surrender or flee", several),
            row_button("Add fighters", "Saved, ready-made or new", on(self._add_fighters)),
            row_button("Let the app play", "Any fighter, or a whole side", hand_over),
        ] + [unseen] * bool(self._controls.session.fight.sharing)

    def _rows_on_the_fight(self) -> list[Html]:
        """Draw the GM's rows that change or end the fight as a whole."""
        controls, go, fight = self._controls, self.app.go, self._controls.session.fight
        house, managing = (
            on(go, "house", FightsHouse(controls)),
            on(go, "saved-fight", fight.id, fight.title),
        )
        rows = [
            row_button("House rules", "A change counts from now on", house),
            row_button("Rename, rematch or delete", "", managing),
        ]
        ending = row_button("End the fight", "", on(self._make_edit, EndFight()))
        return rows if controls.position().ended else rows + [ending]

    def _leave_seat(self) -> None:
        """Close the menu and forget whom this phone plays, so that the player picks again."""
        self.close()
        cast("Any", self._controls.session).take_seat(None)

    def forms(self) -> list[Form]:
        return [self._note]

    def typing(self) -> list[Typed]:
        """Return the draft without its tick, so that a restored note is hidden from players."""
        text = self._note.typed.get("text", "")
        return [{"text": text} if text else {}]

    def submit(self) -> None:
        """Add the typed note to the fight's log."""
        plain = self._note.checked()
        if plain and "text" in plain:
            self._make_edit(AddNote(plain["text"], plain.get("is_shown", False)))
            self.forget_typing()

    def _make_edit(self, edit: GmEdit) -> None:
        """Make a GM edit and close the dialogs."""
        if isinstance(edit, Join) and self._adds_unseen:
            self.app.go("add-unseen", self._controls, edit)
        else:
            self._controls.play(edit)
        self.app.close_dialogs()

    def _add_fighters(self, are_unseen: bool = False) -> None:
        """Open the library, to pick fighters who join this fight."""
        self._adds_unseen = are_unseen
        position = self._controls.position()
        names = [fighter.name for fighter in position.fighters]
        joining = Joining(
            position.house,
            position.sides(),
            position.sides()[-1],
            lambda: names,
            self._add,
            self._add_party,
        )
        self.app.go("fighters", self._controls.session.about, joining)

    def _add(self, joining: list[tuple[Recruit, str]]) -> None:
        """Add these (fighter, side) pairs to the fight, with any table rows that they need."""
        ruleset, house = self._controls.ruleset, self._controls.position().house
        fighters = tuple([ruleset.recruit(0, r.name, side, r.sheet) for r, side in joining])
        needed = store.house_with_rows_of(house, [recruit for recruit, _ in joining])
        self._make_edit(Join(fighters, None if needed is house else needed))

    def _add_party(self, party: Group) -> None:
        """Add the members of a party who are not in the fight already."""
        position, fighters = self._controls.position(), party.fighters(self._controls.ruleset)
        here = [(fighter.name, fighter.side) for fighter in position.fighters]
        absent = tuple([f for f in fighters if (f.name, f.side) not in here])
        if not absent:
            raise NotAllowed("They are all in the fight already")
        needed = with_rows(position.house, party.cells())
        self._make_edit(Join(absent, None if needed is position.house else needed))


def _stay_awake(state: str) -> None:
    """Save and apply whether to keep the screen awake, from a checkbox's state."""
    STAY_AWAKE.set(state)
    browser.stay_awake(state == "yes")
