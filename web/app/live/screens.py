"""A phone's own screens at a live table: waiting to be let in, and the table view."""

from __future__ import annotations

from collections.abc import Callable

from rules.live.host import MOST_PHONES
from web.app.fight.session import Session
from web.app.sharing.table import table_html
from web.app.shell.app import App
from web.app.shell.html import Html, html, on
from web.app.shell.screens import Screen
from web.app.shell.widgets import button, top_bar

_IF_IT_LASTS = (
    "This takes a moment. If it lasts, check that you are on the same network as the GM, or have "
    "internet, and that Clinch is open on the GM’s device. The link changes when the GM removes a "
    "phone, so you may need to scan the code again. "
    f"A table has room for {MOST_PHONES} phones."
)


class Joining(Screen):
    """The screen that waits for the first view of the table's fight."""

    title = "Joining the table"

    def __init__(self, app: App, status: Callable[[], str], leave: Callable[[], None]) -> None:
        super().__init__(app)
        self._status, self._leave = status, leave

    def draw(self) -> Html:
        return html(
            '<main class="screen" id="joining">{}<div class="scroll">{}'
            '<p role="status"><b>{}</b></p><p>{}</p>{}</div></main>',
            top_bar(self.title, "", on(self.close)),
            self.app.notices_on_screen(),
            self._status() or "Waiting for the fight.",
            _IF_IT_LASTS,
            button("Leave the table", on(self._leave)),
        )


class LiveTableView(Screen):
    """The large, read-only view of the table's fight, on a screen that has joined."""

    title = "Table view"

    def __init__(self, app: App, session: Session, left: Callable[[], None]) -> None:
        super().__init__(app)
        self._session, self._left = session, left

    def route(self) -> str:
        return self._session.fight.id

    def step_back(self) -> bool:
        """Stop being the table view, and let Back close this screen."""
        self._left()
        return False

    def draw(self) -> Html:
        leaving = button("Close", on(self._leave), "plain")
        return table_html(self.app, self._session.fight, [self.app.notices_on_screen(), leaving])

    def _leave(self) -> None:
        self._left()
        self.close()
