"""The ways to a live table: going live, joining by a link, and coming back after a reload."""

from __future__ import annotations

from rules.errors import Invalid, NotAllowed
from web.app.fight.session import Session
from web.app.live import connection
from web.app.live.dialogs import ChooseRelay, TableDialog, checked_relay
from web.app.live.hosting import Hosting
from web.app.live.visiting import Visiting
from web.app.sharing.players_side import WhichSide
from web.app.shell import browser
from web.app.shell.app import App

_KEY_DIGITS = 96


async def go_live(app: App, session: Session, relay: str | None = None) -> None:
    """Show the table's link for a fight, first starting a table if this device has none."""
    await _find_the_table(app)
    if isinstance(app.live, Visiting):
        raise NotAllowed("This phone has joined another GM’s table. Leave that one first")
    if not session.fight.players_side:
        app.open(WhichSide(app, session, "go-live"))
        return
    if app.live is None and relay is None and not browser.site_relay():
        app.open(ChooseRelay(app, lambda address: app.go("go-live", session, address)))
        return
    if app.live is None:
        await browser.Request("loadRelay")
    table = app.live if isinstance(app.live, Hosting) else Hosting.new(app, relay or "")
    if app.live is not table:
        await table.start()
    show_at_table(app, session)
    app.close_dialogs()
    app.open(TableDialog(app, table))


def show_at_table(app: App, session: Session) -> WhichSide | None:
    """Put a fight on the GM's table. If its players' side is not known, ask for that first."""
    if not session.fight.players_side:
        return WhichSide(app, session, "show-at-table")
    if isinstance(app.live, Hosting) and not app.live.is_elsewhere:
        app.live.show(session)
    return None


def manage(app: App) -> TableDialog | None:
    """Return the dialog of the GM's table, if there is one."""
    return TableDialog(app, app.live) if isinstance(app.live, Hosting) else None


async def join(app: App, link: str) -> None:
    """Join the table in a link, which may have other text around it."""
    words = (link.partition("live/")[2].split() + [""])[0]
    keys, relay = words[:_KEY_DIGITS], words[_KEY_DIGITS:].rstrip(">).,")
    if len(keys) < _KEY_DIGITS or [sign for sign in keys if sign not in "0123456789abcdef"]:
        raise Invalid("This link to a live table is cut short or altered. Scan the code again")
    relay = checked_relay(relay[1:]) if relay[:1] == "/" else ""
    if not (relay or browser.site_relay()):
        raise Invalid("This link names no relay, and this site has none. Open it in a browser")
    await _find_the_table(app)
    if isinstance(app.live, Hosting):
        raise NotAllowed("This browser is running a live table, so it cannot join one")
    await browser.Request("loadRelay")
    if not browser.relay("isPublicKey", keys[:64]):
        raise Invalid("This link to a live table is altered. Scan the code again")
    table = app.live
    if isinstance(table, Visiting) and table.keys[:64] == keys[:64]:
        table.keys = keys
    else:
        if isinstance(table, Visiting):
            table.end()
        table = Visiting.new(app, relay, keys)
    await table.start()
    table.go_to_the_table()


async def _find_the_table(app: App) -> None:
    """Take over any table that another tab of this browser is at."""
    if not isinstance(app.live, connection.Connection) or app.live.is_elsewhere:
        await resume(app)


async def resume(app: App) -> None:
    """Come back to the table that this device was at, if there is one."""
    data, app.live = connection.stored(), None
    try:
        kind = Hosting if data[0] == Hosting.role else Visiting
        table = kind(app, data[1], data[2], data[3:])
    except (Invalid, LookupError, TypeError, ValueError):
        browser.remember("live", "")
        return
    await table.start()
