"""The choice of a quick grapple's two fighters: saved, ready-made or new."""

from __future__ import annotations

from rules.engine import NAME, Field
from rules.games.common.cards import ME
from rules.games.common.setup import Recruit
from web.app.library import store
from web.app.library.search import Search
from web.app.library.summary import summary_html
from web.app.quick.fighters import QuickFighters
from web.app.shell import choices
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on
from web.app.shell.icons import icon, token_of
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.widgets import row_button


def fighter_row(app: App, fighters: QuickFighters, who: int) -> Html:
    """Draw a button that names My character or the foe, and opens the dialog to change them."""
    sheet, name = fighters.sheet(who), fighters.name(who)
    return html(
        '<button type="button" class="row changing" data-tap="{}">{}<b>{}</b> <small>{}</small> '
        "<u>Change</u></button>",
        on(app.go, "my-character") if who == ME else on(app.go, "corner", who),
        icon(token_of(sheet.token, name, who - 1), f"side-{who - 1}"),
        name,
        "My character" if who == ME else "Pick a ready monster, or name it",
    )


class FighterChoice(Dialog):
    """The dialog that picks My character or the foe: a saved, ready-made or new fighter."""

    def __init__(self, app: App, who: int) -> None:
        super().__init__(app)
        self.title = "Whom do you play?" if who == ME else "Against whom?"
        self._who = who
        self._search = Search(app)
        self._name = Form("corner", (Field("name", NAME, "A new fighter’s name"),))
        self._name.defaults["name"] = choices.MY_DEFAULT_NAME if who == ME else "Foe"

    def body(self) -> Html:
        """Show a name box for a new fighter, and the saved and ready-made ones to pick from."""
        fighters = QuickFighters(choices.game())
        box, mine, more = self._search.draw(fighters.rules, fighters.house)
        ready = [
            html("<h3>{}</h3>{}", title, self._list(fighters, recruits))
            for title, recruits in self._search.ready(fighters.rules, fighters.house)
        ]
        return html(
            '<div class="with-button">{}{}</div>{}{}{}{}',
            self._name.draw(),
            submit_button("Use it"),
            box,
            self._list(fighters, mine) if mine else None,
            more,
            ready,
        )

    def _list(self, fighters: QuickFighters, recruits: list[Recruit]) -> Html:
        """Draw a button that picks each of these fighters."""
        setup = fighters.rules.setup()
        rows = [
            row_button(
                r.name,
                summary_html(setup, r.sheet, store.house_with_rows_of(fighters.house, [r])),
                on(self._pick, r),
                icon(token_of(r.sheet.token, r.name, 0)),
            )
            for r in recruits
        ]
        return html('<div class="card list">{}</div>', rows)

    def submit(self) -> None:
        """Pick a new fighter, with the name that was typed."""
        plain = self._name.checked()
        if plain is not None:
            self._pick(None, plain.get("name", ""))

    def _pick(self, recruit: Recruit | None, name: str = "") -> None:
        """Put `recruit`, or else a new fighter called `name`, in this role, and close."""
        QuickFighters(choices.game(), recruit).pick(self._who, recruit, name)
        self.close()
