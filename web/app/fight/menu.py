"""The menu of things that can be done to the fight as a whole."""

from __future__ import annotations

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
        self._note = Form(
            "note",
            (
                Field("text", NOTE, "A note for the log"),
                Field("is_shown", FLAG, "Show this note to the players"),
            ),
        )

    def body(self) -> object:
        """Show the fight's menu: preferences, links to other dialogs, and the GM's note box."""
        controls = self._controls
        go, fight, rules = self.app.go, controls.session.fight, controls.session.about
        rows = [
            row_button("Log", "Everything that has happened", on(go, "log", controls)),
            row_button(
                "Rulebook",
                "With the numbers in force",
                on(go, "rulebook", rules, fight.position.house),
            ),
            row_button(
                "Copy this turn", "As a message for a chat", on(go, "copy-turn", controls.session)
            ),
            row_button("Links and files", "Paste a link from another phone", on(go, "transfer")),
        ]
        seat = [row_button("Change seat", "", on(self._leave_seat))]
        return html(
            '{}{}{}<div class="card list">{}</div>',
            when(
                controls.is_gms(),
                '<div class="with-button">{}{}</div>{}',
                self._note.draw(["text"]),
                submit_button("Add note"),
                self._note.draw(["is_shown"]),
            ),
            checkbox("Keep the screen awake", STAY_AWAKE.is_on(), on(_stay_awake))
            if browser.can_stay_awake()
            else None,
            checkbox("No motion or buzz at a result", KEEP_STILL.is_on(), on(KEEP_STILL.set)),
            rows + (self._gms_rows() if controls.is_gms() else seat),
        )

    def _gms_rows(self) -> list[Html]:
        """Draw the menu rows that only the GM gets, such as Add fighters and End the fight."""
        controls, go, fight = self._controls, self.app.go, self._controls.session.fight
        rows = [
            row_button(
                "Several at once",
                "Damage, heal, sleep, surrender or flee",
                on(go, "several", controls),
            ),
            row_button(
                "Let the app play", "Any fighter, or a whole side", on(go, "hand-over", controls)
            ),
            row_button(
                "Who wins?",
                "From here, by simulation",
                on(go, "forecast", fight.ruleset, fight.position, fight.players_side),
            ),
            row_button("Add fighters", "From the library, or new", on(self._add_fighters)),
            row_button(
                "Table view",
                "In a second window, for the players to see",
                on(go, "table-window", controls.session),
            ),
            row_button(
                "House rules", "They count from now on", on(go, "house", FightsHouse(controls))
            ),
            row_button(
                "Rename, rematch or delete", "", on(go, "saved-fight", fight.id, fight.title)
            ),
        ]
        ending = row_button("End the fight", "", on(self._make_edit, EndFight()))
        return rows if controls.position().ended else rows + [ending]

    def _leave_seat(self) -> None:
        """Close the menu and forget whom this phone plays, so that the player picks again."""
        self.close()
        self._controls.take_seat(None)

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
        self._controls.play(edit)
        self.app.close_dialogs()

    def _add_fighters(self) -> None:
        """Open the library, to pick fighters who join this fight."""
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
