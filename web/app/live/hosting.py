"""The GM's device at a live table. It serves the phones while the table's fight is the open one."""

from __future__ import annotations

from rules.engine import Data, Declaration, Fight, counted
from rules.engine.syncing.authority import player_asked
from rules.errors import Refusal
from rules.live.host import Host, Phone
from rules.live.messages import ENDED, REMOVED
from web.app.fight import saves
from web.app.fight.session import Session, session_of
from web.app.live.connection import ALARM, CONNECTED, GONE, MESSAGE, Connection, banner
from web.app.live.previews import keeping_the_preview
from web.app.sharing.players_side import mark_as_shared
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import NOTHING, Html, on
from web.app.shell.widgets import button, row_button

_INVITATION_BYTES, _KEY_BYTES = 16, 32
_PATIENCE_MS = 4000
_IS_LIVE = "Your table is live."


class Hosting(Connection):
    role = "gm"

    def __init__(self, app: App, relay: str, minute: int, own: list[Data]) -> None:
        super().__init__(app, relay, minute)
        self._private_key, self._invitation, self.host = own[0], own[1], Host.unpacked(own[2])
        self._is_loading, self._can_load = False, True
        self._has_looked = False  # The table's fight has been looked for in storage.

    @staticmethod
    def new(app: App, relay: str) -> Hosting:
        """Return a table with new keys, and no fight yet. The relay's code must be loaded."""
        keys: list[Data] = [browser.relay("randomKey", n) for n in (_KEY_BYTES, _INVITATION_BYTES)]
        return Hosting(app, relay, 0, keys + [Host("").packed()])

    def packed(self) -> list[Data]:
        return [self._private_key, self._invitation, self.host.packed()]

    def link(self) -> str:
        """Return the address with which a phone joins. Its keys are in the fragment alone."""
        keys = browser.relay("publicKey", self._private_key) + self._invitation
        return f"{browser.address()}#live/{keys}{'/' * bool(self.relay)}{self.relay}"

    def session(self) -> Session | None:
        """Return the session of the table's fight, if that is the open fight."""
        session = session_of(self.app, self.host.fight_id)
        return session if session and session.authority() else None

    # Keeping the phones in step

    def open(self) -> None:
        browser.relay("host", self.address(), self._private_key)
        self._admit()

    def _admit(self) -> None:
        browser.relay("admit", self._invitation, " ".join([p.key for p in self.host.phones]))

    def note(self, event: int, text: str) -> None:
        """Act on a phone's report or its dropping out, on a new connection, or on the alarm."""
        key, _, report = text.partition("\n")
        phones, phone = self.host.phones, self.host.find(key)
        if event == MESSAGE:
            self.host.hear(key, report)
            gone = [each for each in phones if each.has_left()]
            for each in gone:
                browser.relay("dismiss", each.key, self.host.dismiss(each, ENDED))
            if phone is None or gone:
                self._admit()
                self.store()
        elif event == GONE and phone:
            phone.exchange.doubt()
        for each in phones if event in (CONNECTED, ALARM) else ():
            (each.exchange.try_again if event == ALARM else each.exchange.doubt)()
        if event == ALARM and any([each.exchange.is_trying() for each in phones]):
            browser.relay("setAlarm", _PATIENCE_MS)

    def keep_in_step(self) -> None:
        """Play what the phones have asked for, and send each any news."""
        if not self.is_connected or self._is_loading or self.app.is_resuming or self.app.reads:
            return
        session, host = self.session(), self.host
        authority = session.authority() if session else None
        if self.app.open_fight is None and not self._has_looked:
            self.app.spawn(self._open_unseen())
            return
        if session and authority and host.has_unserved():
            restore = keeping_the_preview(self.app, session)
            session.take_served(host.serve(session.fight, authority))
            restore()
        fight = session.fight if session else None
        if session and fight and host.first_needed(fight) < fight.first and self._can_load:
            self.app.spawn(self._load_entries(session))
            return
        updates = host.updates(fight)
        if updates:
            self.store()  # A count that was sent must never be used again.
            browser.relay("setAlarm", _PATIENCE_MS)
        for key, text in updates:
            browser.relay("tellPhone", key, text)

    async def _open_unseen(self) -> None:
        """Open the table's fight with no screen, so that the phones are served from Home too."""
        self._is_loading = self._has_looked = True
        try:
            found = await saves.peek(self.app, self.host.fight_id)
            if found and self.app.open_fight is None and not found[0].players:
                browser.hold(found[0].id)
                self.app.open_fight = Session(self.app, saves.claim(found), True)
        except Refusal:
            pass  # The phones are told that the fight is not open.
        finally:
            self._is_loading = False

    async def _load_entries(self, session: Session) -> None:
        """Load as much of the log as a phone that is behind needs."""
        self._is_loading = True
        try:
            await session.reach(lambda fight: fight.first <= self.host.first_needed(fight))
        except Refusal:
            self._can_load = False  # Storage is failing, so the phones get a gap in their logs.
        finally:
            self._is_loading = False

    # What the GM does

    def show(self, session: Session) -> None:
        """Put a fight on the table, in place of any other."""
        mark_as_shared(session)
        self.host.show(session.fight)
        self.store()

    def free(self, phone: Phone) -> None:
        self.host.free(phone)
        self.store()

    def remove(self, phone: Phone) -> None:
        """Take a phone off the table, and change the link so that it cannot come back."""
        browser.relay("dismiss", phone.key, self.host.dismiss(phone, REMOVED))
        self._invitation = browser.relay("randomKey", _INVITATION_BYTES)
        self._admit()
        self.store()

    def end(self) -> None:
        """Tell every phone that the table is over, and have the relay forget it."""
        for phone in list(self.host.phones) if self.has_code else ():
            browser.relay("dismiss", phone.key, self.host.dismiss(phone, ENDED))
        super().end()

    # What the page shows

    def asks_the_players(self, fight: Fight, declared: Declaration) -> bool:
        """Say whether a foe's move leaves its target's choices to a phone at the table."""
        here = [phone.seat for phone in self.host.phones if phone.seat and phone.is_here()]
        actor = fight.position.find(declared.who)
        is_a_foes = actor is not None and actor.side != fight.players_side
        is_here = declared.target in here if declared.target else bool(here)
        return self.is_connected and fight.id == self.host.fight_id and is_a_foes and is_here

    def _awaits_the_gm(self, session: Session) -> bool:
        """Say whether the next answer or move is one that no phone at the table can make."""
        fight = session.fight
        who = player_asked(fight) if fight.unfinished else fight.position.actor
        is_open = fight.unfinished or (who and not fight.position.is_decided())
        return bool(is_open) and who not in self.host.taken()

    def shown(self) -> object:
        session = self.session()
        phones = [(phone.key, phone.seat, phone.is_here()) for phone in self.host.phones]
        return self.is_connected, self.is_elsewhere, phones, session and session.fight.counters

    def badge(self, fight_id: str) -> Html | None:
        """Draw the button that says how many phones follow the fight."""
        if not (self.is_connected and fight_id == self.host.fight_id):
            return None
        here = len([phone for phone in self.host.phones if phone.is_here()])
        name = f"Live {counted(here, 'phone')}: the table"
        return button(f"Live {here}", on(self.app.go, "live-table"), "plain live", name)

    def menu_rows(self) -> list[Html]:
        return [row_button("Live table", "Its code and its phones", on(self.app.go, "live-table"))]

    def banner(self) -> Html:
        """Draw the banner for a table that is not connected, or whose fight is not on show."""
        app, by_link = self.app, "Play goes on by link: tap Share."
        trouble, session = self.trouble(by_link), session_of(self.app, app.screen().route())
        if trouble:
            return trouble
        if not self.is_connected:
            return banner(f"Not connected to the relay. {by_link}", style="wrong")
        served = self.session()
        if session is None and served:
            words = "The table is waiting for you." if self._awaits_the_gm(served) else _IS_LIVE
            return banner(words, "Go to it", lambda: app.go("fight", self.host.fight_id))
        if session is None:
            return banner(_IS_LIVE, "Manage it", lambda: app.go("live-table"))
        if session.fight.id == self.host.fight_id or session.fight.players:
            return NOTHING
        words = "The players cannot see this fight yet."
        return banner(words, "Show them", lambda: app.go("show-at-table", session))
