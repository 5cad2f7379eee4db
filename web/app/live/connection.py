"""What the GM's device and a phone share: the connection to the relay, and its stored state."""

from __future__ import annotations

import json
from collections.abc import Callable

from rules.engine import Data
from rules.errors import Refusal
from web.app.shell import browser
from web.app.shell.app import App, LiveTable
from web.app.shell.choices import STAY_AWAKE
from web.app.shell.html import Html, html, on, when
from web.app.shell.widgets import button

# These are the events of `web/static/live/index.js`.
MESSAGE, CONNECTED, DISCONNECTED, GONE, ALARM, MOVED = range(6)
_KEY = "live"
_LONGEST_PAUSE_MINUTES = 12 * 60  # A table that is silent for longer is over.


def stored() -> list[Data]:
    """Return this device's table as it was stored: role, relay, time, and the role's own data."""
    try:
        data = json.loads(browser.recall(_KEY))
    except ValueError:
        return []
    return data if isinstance(data, list) else []


class Connection(LiveTable):
    """This device's place at a live table."""

    role = ""

    def __init__(self, app: App, relay: str, minute: int = 0) -> None:
        self.app = app
        self.relay = relay  # It is "" for the site's own.
        self.is_connected = False
        self.is_elsewhere = False  # Another tab of this browser has taken the table over.
        self._minute = minute  # The table began, or last heard from another device, at this time.
        self.has_code = False  # The code that connects to the relay has been fetched.

    # What each role adds

    def open(self) -> None:
        """Connect to the relay, whose code has been loaded."""
        raise NotImplementedError

    def note(self, event: int, text: str) -> None:
        """Act on an event from the relay."""
        raise NotImplementedError

    def packed(self) -> list[Data]:
        """Return the role's own state as JSON data."""
        raise NotImplementedError

    def shown(self) -> object:
        """Return a value that changes whenever the page must be drawn again."""
        raise NotImplementedError

    def end(self) -> None:
        """Leave the table for good."""
        browser.remember(_KEY, "")
        if self.has_code:
            browser.relay("leave")
        self.app.live = None
        browser.stay_awake(STAY_AWAKE.is_on())

    # Connecting

    async def start(self) -> None:
        """Become the app's table, and connect. A table that was left long ago is ended."""
        self.app.live = self
        browser.stay_awake(True)  # A phone that sleeps can neither serve the table nor buzz.
        try:
            await browser.Request("loadRelay")
        except Refusal:
            return
        self.has_code, self.is_connected = True, False
        self.open()
        now = int(browser.relay("minute"))
        self._minute = self._minute or now
        if now - self._minute > _LONGEST_PAUSE_MINUTES:
            self.end()
        else:
            self.store()

    def address(self) -> str:
        return self.relay or browser.site_relay()

    def store(self) -> None:
        """Store the table, so that a reload comes back to it."""
        if self.is_elsewhere:
            return
        data = [self.role, self.relay, self._minute] + self.packed()
        browser.remember(_KEY, json.dumps(data))

    def hear(self, event: int, text: str) -> None:
        """Act on an event from the relay, and draw the page if that has changed it."""
        if self.is_elsewhere:
            self.app.go("live")
            return
        shown = self.shown()
        if event in (CONNECTED, DISCONNECTED, MOVED):
            self.is_connected, self.is_elsewhere = event == CONNECTED, event == MOVED
        elif event == MESSAGE:
            self._minute = int(browser.relay("minute"))
        self.note(event, text)
        self.keep_in_step()
        if (self.app.live is not self or self.shown() != shown) and not self.app.is_resuming:
            self.app.draw()

    def trouble(self, otherwise: str) -> Html | None:
        """Draw the banner for a table that this tab is not connected to, if it is not."""
        if self.is_elsewhere:
            return banner("The live table is open in another tab.", "Use this tab", self._retry)
        if not self.has_code:
            return banner(f"Not live. {otherwise}", "Try again", self._retry, "wrong")
        return None

    def _retry(self) -> None:
        self.app.go("live")


def banner(
    text: str, label: str = "", tap: Callable[[], object] | None = None, style: str = ""
) -> Html:
    """Draw a banner about the live table, with a button if there is a `label`."""
    return html(
        '<div class="toast {}" id="live-table" role="status"><p>{}</p>{}</div>',
        style,
        text,
        when(tap, "{}", tap and button(label, on(tap), "plain")),
    )
