"""The dialog that lists saved fighters and ready opponents, to manage or to add to a fight."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rules.engine import MOST_FIGHTERS, PARTYS_SIDE, side_named, unused_name
from rules.formats import save
from rules.games.common.about import About
from rules.games.common.groups import PARTY, Group
from rules.games.common.setup import Recruit
from rules.text.status import roll_call
from web.app.library import store
from web.app.library.bin import move_to_bin
from web.app.library.search import Search
from web.app.library.store import Joining
from web.app.library.summary import summary_html
from web.app.shell import choices
from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.icons import icon, token_of
from web.app.shell.screens import Dialog
from web.app.shell.welcome import game_row
from web.app.shell.widgets import button, repeating_button, row_button, segments, select

_MOB_SIZES = (1, 2, 3, 4, 6, 8)


class Fighters(Dialog):
    """The library of fighters for the game `rules`, which by default is the chosen game.

    With `joining`, it adds fighters to a fight or group. Otherwise it edits, shares and deletes
    them.
    """

    def __init__(
        self, app: App, rules: About | None = None, joining: Joining | None = None
    ) -> None:
        super().__init__(app)
        self.title = "Add fighters" if joining else "Fighters"
        self._given_rules, self._joining = rules, joining
        self._side = joining.side if joining else ""
        self._count = 1
        self._search = Search(app)

    def _rules(self) -> About:
        """Return the game whose fighters are listed."""
        return self._given_rules or choices.game()

    def _house(self) -> Any:
        """Return the house rules of the fight being joined, or else the user's saved ones."""
        rules = self._rules()
        return (
            store.with_notation(rules, self._joining.house)
            if self._joining
            else store.saved_house(rules.rules())
        )

    def body(self) -> object:
        """Show saved and ready-made fighters, with side and count pickers if adding to a fight."""
        if self._joining:
            sides = [(side, side) for side in self._joining.sides]
            top = html(
                '<div class="fields">{}<div class="field"><span id="how-many">How many</span><div '
                'class="stepper" role="group" aria-labelledby="how-many">{}<output>{}</output>{}'
                "</div></div></div>{}",
                select("Side", sides, self._side, on(self._set_side)),
                repeating_button("−", on(self._set_count, self._count - 1), "", "Fewer"),
                self._count,
                repeating_button("+", on(self._set_count, self._count + 1), "", "More"),
                segments(
                    "A mob of", [(n, str(n)) for n in _MOB_SIZES], self._count, self._set_count
                ),
            )
        else:
            top = when(
                not self._given_rules,
                "{}",
                game_row(choices.chosen(), on(self.app.go, "game"), "library-game"),
            )
        rules, house = self._rules(), self._house()
        box, mine, more = self._search.draw(rules, house)
        has_any = self._search.is_typed() or store.names(rules.rules())
        none = "None of that name." if has_any else "None yet. Make one, or import a spreadsheet."
        ready_lists = self._search.ready(rules, house)
        return html(
            "{}{}{}{}{}{}",
            top,
            self._party_list(),
            box,
            when(  # An empty list would push what a search has found under the keyboard.
                mine or not (self._search.is_typed() and ready_lists),
                '<h3>My fighters</h3><ul class="card list">{}</ul>',
                [self._row(recruit, house, True) for recruit in mine]
                or html('<li><p class="small">{}</p></li>', none),
            ),
            more,
            [
                html(
                    '<h3>{0}</h3><ul class="card list" aria-label="{0}">{1}</ul>',
                    title,
                    [self._row(recruit, house, False) for recruit in ready],
                )
                for title, ready in ready_lists
            ],
        )

    def _party_list(self) -> Html:
        """Draw the saved parties, and a New party button unless a fight is being joined."""
        ruleset, go, rows = self._rules().rules(), self.app.go, []
        for party in store.groups(ruleset, PARTY) if self._shows_parties() else ():
            key = store.group_key(ruleset, PARTY, party.name)
            tap = on(self._add_party, party) if self._joining else on(go, "group", key)
            rows.append(row_button(party.name, roll_call(party.names()), tap))
        if not self._joining:
            new = on(go, "prepare", f"{PARTY}:{ruleset.id}:")
            rows.append(row_button("New party", "It joins a fight in one tap", new))
        return when(rows, '<h3>Parties</h3><div class="card list">{}</div>', rows)

    def _shows_parties(self) -> bool:
        """Return whether to list parties: not when joining a fight that has no party's side."""
        return not self._joining or PARTYS_SIDE in self._joining.sides

    def _add_party(self, party: Group) -> None:
        """Add a saved party to the fight being joined, and close the dialogs."""
        if self._joining:
            self._joining.add_party(party)
            self.app.close_dialogs()

    def _row(self, recruit: Recruit, house: Any, is_mine: bool) -> Html:
        """Draw one fighter's row and its buttons. `is_mine` is False for a ready opponent."""
        name = recruit.name
        if self._joining:
            label = f"Add {self._count}" if self._count > 1 else "Add"
            buttons = [button(label, on(self._add_copies, recruit), "", f"{label} {name}")]
        elif is_mine:
            buttons = [
                button("Edit", on(self._edit, recruit, name), "link", f"Edit {name}"),
                button(
                    "Share",
                    on(self._share, recruit),
                    "link",
                    f"Share {name}",
                ),
                button("×", on(self._delete, recruit), "icon", f"Delete {name}"),
            ]
        else:
            buttons = [button("Copy", on(self._edit, recruit, ""), "link", f"Copy {name}")]
        summary = summary_html(self._rules().setup(), recruit.sheet, house)
        return html(
            '<li><div class="row">{}<b>{}</b> <small>{}</small></div>{}</li>',
            icon(token_of(recruit.sheet.token, name, 0)),
            name,
            summary,
            buttons,
        )

    def footer(self) -> object:
        return [button("Import", on(self._import)), button("New fighter", on(self._edit, None, ""))]

    def _set_side(self, side: str) -> None:
        """Choose the side that fighters picked from the library will join."""
        self._side = side

    def _set_count(self, count: int) -> None:
        """Set how many copies of a fighter to add, within the limits of a fight."""
        self._count = max(1, min(MOST_FIGHTERS, count))

    def _join(self, joining: list[tuple[Recruit, str]]) -> None:
        """Add these (fighter, side) pairs to the fight being joined, and close the dialogs."""
        if self._joining:
            self._joining.add(joining)
            self.app.close_dialogs()

    def _add_copies(self, recruit: Recruit, side: str = "") -> None:
        """Add the chosen number of copies of a fighter to the fight, each with a unique name."""
        taken = list(self._joining.names()) if self._joining else []
        for _ in range(self._count):
            taken.append(unused_name(recruit.name, taken, numbered=self._count > 1))
        self._join(
            [(replace(recruit, name=name), side or self._side) for name in taken[-self._count :]]
        )

    def _edit(self, recruit: Recruit | None, saved_as: str) -> None:
        """Open the editor on a fighter, or on a new one if `recruit` is None.

        `saved_as` names the saved fighter whom the result replaces, if any. When a fight is being
        joined, the result is added to that fight instead.
        """

        def keep(edited: Recruit, side: str) -> None:
            store.replace_fighter(self._rules().rules(), saved_as, edited)

        house = store.house_with_rows_of(self._house(), [recruit] if recruit else [])
        done = self._add_copies if self._joining else keep
        self.app.go("editor", self._rules(), house, recruit, self._side, done, f"saved {saved_as}")

    def _share(self, recruit: Recruit) -> None:
        """Open the dialog that shares a fighter as a link."""
        self.app.go("share-line", recruit.name, save.recruit_line(self._rules().rules(), recruit))

    async def _delete(self, recruit: Recruit) -> None:
        """Move a saved fighter to the bin."""
        rules = self._rules()
        key = store.fighter_key(rules.rules(), recruit.name)
        await move_to_bin(self.app, key, recruit.name, f"{rules.name} · fighter")

    def _import(self) -> None:
        """Open the dialog that imports fighters."""
        joining = self._joining
        # A party is saved as a whole, so by default its members are not also saved one by one.
        keeps = not joining or joining.sides != [PARTYS_SIDE]
        self.app.go("import", self._rules(), self._house(), joining and self._add_imported, keeps)

    def _add_imported(self, found: list[tuple[Recruit, str]]) -> None:
        """Add imported fighters to the fight, putting those with no side on the selected one."""
        sides = self._joining.sides if self._joining else []
        self._join([(recruit, side_named(side or self._side, sides)) for recruit, side in found])
