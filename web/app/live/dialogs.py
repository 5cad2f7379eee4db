"""The GM's dialogs for a live table: choosing a relay, and the link with the list of phones."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import NOBODY, Field, Text
from rules.errors import Invalid
from rules.live.host import Phone
from web.app.live.hosting import Hosting
from web.app.sharing.share import qr_html
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.form import Form
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Dialog, submit_button
from web.app.shell.trouble import copy
from web.app.shell.widgets import button, row_button

PUBLIC_BROKERS = (
    ("EMQX", "wss://broker.emqx.io:8084/mqtt"),
    ("HiveMQ", "wss://broker.hivemq.com:8884/mqtt"),
)
_ADDRESS_SIGNS = "abcdefghijklmnopqrstuvwxyz0123456789-._~:/[]"
_ONLY_THIS_COMPUTER = (
    "This page’s address works only on this computer, so phones cannot open the link. Start Clinch "
    "with <code>--host 0.0.0.0</code>, and open the address that it prints."
)


def checked_relay(address: str) -> str:
    """Return a relay's address, or raise Invalid if this page could not connect to it."""
    scheme, _, rest = address.partition("://")
    host, _, port = rest.partition("/")[0].rpartition("]")[2].partition(":")
    is_plain = not [sign for sign in address.lower() if sign not in _ADDRESS_SIGNS]
    has_host = (host or rest[:1] == "[") and (not port or (port.isdigit() and int(port) < 65536))
    if scheme not in ("ws", "wss") or not (is_plain and has_host):
        raise Invalid("A relay’s address looks like wss://example.org:8884/mqtt")
    if scheme == "ws" and browser.address().startswith("https:"):
        raise Invalid("This site is on https, so a relay’s address must begin with wss://")
    return address


class ChooseRelay(Dialog):
    """The dialog in which the GM of a site with no relay gives one, or picks a public broker."""

    title = "Choose a relay"

    def __init__(self, app: App, use: Callable[[str], None]) -> None:
        super().__init__(app)
        self._use = use
        fields = (Field("address", Text(200), "Your own relay’s address"),)
        self._form = Form("relay", fields, {"address": browser.recall("relay")})

    def body(self) -> object:
        """Say what a relay does and sees, and offer public brokers and a box for an address."""
        brokers = [
            row_button(f"{name}’s public broker", address, on(self._use, address))
            for name, address in PUBLIC_BROKERS
        ]
        return html(
            "<p>A live table needs a relay: a server that passes messages between the phones. The "
            "messages are encrypted, so it cannot read a name or a number. It does see each "
            "phone’s internet address, and when each message is sent.</p><h3>A public broker</h3>"
            '<p class="small">These are free, and are run by other companies for testing. They '
            "promise nothing, and may be slow or down. Anyone can see that a table is there, and "
            'could disturb it.</p><div class="card list">{}</div><h3>Your own</h3>'
            '<div class="with-button">{}{}</div>',
            brokers,
            self._form.draw(),
            submit_button("Use it"),
        )

    def submit(self) -> None:
        """Go live on the typed address, or show what is wrong with it."""
        try:
            address = checked_relay(self._form.typed.get("address", "").strip())
        except Invalid as error:
            self._form.fault("address", error)
            return
        browser.remember("relay", address)
        self._use(address)


class TableDialog(Dialog):
    """The dialog with the table's link and its phones."""

    title = "Live table"

    def __init__(self, app: App, table: Hosting) -> None:
        super().__init__(app)
        self._table = table
        self._link = self._code = ""
        self._is_ending = False
        self._removing: Phone | None = None
        self._make_code()

    def _make_code(self) -> None:
        if self._table.has_code:
            self._link = self._table.link()
            self._code = browser.qr_code(self._link)

    def body(self) -> object:
        """Show the phones that have joined, and the code and the link with which another can."""
        table, host = self._table, browser.address().partition("://")[2]
        is_local = host.startswith(("localhost:", "localhost/", "127.", "[::1]"))
        if table.is_elsewhere:
            return html("<p>The live table is open in another tab.</p>")
        if not table.has_code:
            return html("<p>The live table has not loaded. Check the connection, and reload.</p>")
        session = table.session()
        by_link = button(
            "Share this fight by link or file", on(self.app.go, "share-fight", session), "link"
        )
        state = "Each player scans this once, for the whole evening."
        return html(
            '{}<p class="{}" role="status">{}</p>{}<h3>Phones</h3>{}'
            '<div class="field"><label for="link">Link</label><input id="link" readonly value="{}">'
            '</div><p class="small">Anyone who has the link can join, and see what the players '
            "see.</p>{}",
            when(is_local, '<p class="warning">' + _ONLY_THIS_COMPUTER + "</p>"),
            "small" if table.is_connected else "warning",
            state if table.is_connected else "Not connected to the relay yet. Clinch keeps trying.",
            qr_html(self._code),
            html(
                '<ul class="card list" id="phones">{}</ul>',
                [self._row(p) for p in table.host.phones],
            )
            if table.host.phones
            else html("<p>Nobody has joined yet.</p>"),
            self._link,
            when(session, '<div class="links">{}</div>', by_link),
        )

    def _row(self, phone: Phone) -> Html:
        """Draw who a phone is and whether it is connected, with the GM's buttons for it."""
        doing = "watching" if phone.seat == NOBODY else "choosing a seat"
        who = phone.name if phone.seat else f"Phone {phone.number}, {doing}"
        freeing = button("Free seat", on(self._table.free, phone), "plain", f"Free seat: {who}")
        removing = button("Remove", on(self._set_removing, phone), "plain", f"Remove {who}")
        if phone is self._removing:
            freeing = button("Keep it", on(self._set_removing, None), "plain")
            removing = button("Yes, remove it", on(self._remove, phone), "plain")
        return html(
            '<li><div class="row"><b>{}</b> <small>{}</small></div>{}{}</li>',
            who,
            "Connected" if phone.is_here() and self._table.is_connected else "Not connected",
            freeing if phone.seat or phone is self._removing else None,
            removing,
        )

    def _set_removing(self, phone: Phone | None) -> None:
        self._removing = phone

    def _remove(self, phone: Phone) -> None:
        self._table.remove(phone)
        self._make_code()
        self.app.notices.say(
            "That phone is removed, and the link is new. The others stay connected."
        )

    def footer(self) -> object:
        """Draw the buttons that copy the link and end the table. Ending it takes a second tap."""
        if self._table.is_elsewhere:
            return None
        if self._is_ending:
            return [
                button("Keep it going", on(self._set_ending, False)),
                button("Yes, end it for everyone", on(self._end), "primary"),
            ]
        return [
            button("End the table", on(self._set_ending, True)),
            button("Copy link", on(copy, self.app, self._link, "link"), "primary"),
        ]

    def _set_ending(self, is_ending: bool) -> None:
        self._is_ending = is_ending

    def _end(self) -> None:
        self._table.end()
        self.close()
        self.app.notices.say("The live table has ended.")
