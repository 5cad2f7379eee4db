"""A player's or a watcher's phone at a live table."""

from __future__ import annotations

from dataclasses import replace

from rules.engine import NOBODY, Data, Fight
from rules.errors import Invalid, NotAllowed, Refusal
from rules.formats.save import TooNew
from rules.live.guest import BESIDE_THE_GMS, Guest, id_at_the_table
from rules.live.messages import ENDED, PAUSED, REMOVED
from web.app.fight import saves
from web.app.fight.opening import open_fight
from web.app.fight.player_session import PlayerSession, ToTheGm
from web.app.fight.seat import seat_of, take_seat
from web.app.fight.session import session_of, this_device
from web.app.live.connection import ALARM, CONNECTED, GONE, MESSAGE, Connection, banner
from web.app.live.previews import keeping_the_preview
from web.app.live.screens import Joining, LiveTableView
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.choices import KEEP_STILL, OWN_DICE
from web.app.shell.html import NOTHING, Html, html, on
from web.app.shell.widgets import row_button

_PATIENCE_MS, _REPLY_MS, _BUZZ_MS = 3000, 1000, 200
_FAREWELLS = {
    ENDED: "The GM has ended the live table.",
    REMOVED: "The GM has removed this phone from the live table.",
}


class Visiting(Connection, ToTheGm):
    role = "phone"

    def __init__(self, app: App, relay: str, minute: int, own: list[Data]) -> None:
        super().__init__(app, relay, minute)
        self.keys, self._fight_id, self._is_table_view = own[:3]
        self.guest = Guest.unpacked(own[3])
        self._is_opening = self._is_too_old = self._is_my_turn = False
        self._glanced_at = 0  # This is the count of the last update that was read from elsewhere.

    @staticmethod
    def new(app: App, relay: str, keys: str) -> Visiting:
        """Return a place at the table that has these keys. The relay's code must be loaded."""
        guest = Guest(this_device())
        # The GM's device may remember this phone, and would drop any count that it has had.
        guest.exchange.sent = int(browser.relay("minute")) * 10_000
        return Visiting(app, relay, 0, [keys, "", False, guest.packed()])

    def packed(self) -> list[Data]:
        return [self.keys, self._fight_id, self._is_table_view, self.guest.packed()]

    def session(self) -> PlayerSession | None:
        """Return the session of the table's fight, if that is the open fight."""
        session = session_of(self.app, self._fight_id)
        return session if isinstance(session, PlayerSession) else None

    # Keeping in step

    def open(self) -> None:
        """Connect as this phone, whose private key is the same at every table."""
        private_key = browser.recall("live-key") or browser.relay("randomKey", 32)
        browser.remember("live-key", private_key)
        browser.relay("join", self.address(), private_key, self.keys[:64], self.keys[64:])

    def note(self, event: int, text: str) -> None:
        """Act on an update, on a new connection, on the GM's dropping out, or on the alarm."""
        guest = self.guest
        if event in (CONNECTED, GONE):
            guest.exchange.doubt()
        elif event == ALARM:
            guest.try_again()
        elif event == MESSAGE:
            try:
                guest.hear(text)
            except Invalid as error:
                self._is_too_old = isinstance(error, TooNew)
            if guest.owes_reply:
                browser.relay("setAlarm", _REPLY_MS)
        if guest.update and guest.update.state in _FAREWELLS:
            self.end()
            self.app.notices.say(_FAREWELLS[guest.update.state])

    def keep_in_step(self) -> None:
        """Take in the latest view, and tell the GM's device of any request or wish."""
        if self.app.live is not self or self.app.is_resuming or self._is_opening or self.app.reads:
            return
        if self.guest.unread:
            self._take_in()
        session, guest = self.session(), self.guest
        if session:
            session.to_the_gm = None if self.is_elsewhere else self
            session.send_what_is_ready()
            self._open_table_view(session)
        fight = session.fight if session else None
        report = (
            guest.report(fight, OWN_DICE.is_on())
            if self.is_connected and not self._is_opening
            else ""
        )
        if report:
            self.store()  # A count that was sent must never be used again.
            browser.relay("tellTheGm", report)
        if self.is_connected and guest.exchange.is_trying() and not guest.owes_reply:
            browser.relay("setAlarm", _PATIENCE_MS)

    def _take_in(self) -> None:
        """Bring the open fight up to date, or open the table's if the user is waiting for it."""
        session, screen = self.session(), self.app.screen()
        is_waiting = isinstance(screen, Joining) or screen.route() == self._fight_id != ""
        try:
            if session and self.guest.is_unread_of(session.fight):
                self._update(session, replace(self.guest.unread_view(), id=session.fight.id))
            elif is_waiting:
                self.app.spawn(self._open(self.guest.unread_view()))
            elif self._glanced_at != self.guest.exchange.heard:
                self._glanced_at = self.guest.exchange.heard
                self._note_whose_turn(self.guest.unread_view(), may_buzz=True)
        except Invalid as error:
            self.guest.unread, self._is_too_old = [], isinstance(error, TooNew)

    def _update(self, session: PlayerSession, view: Fight) -> None:
        """Take a view into the open fight, and buzz if it is now this player's turn."""
        update, had_seat = self.guest.update, seat_of(session.fight)
        fight, was_mine = self.guest.take_in(view, session.fight), bool(session.requests())
        if not (fight and update):
            return
        restore = keeping_the_preview(self.app, session)
        take_seat(fight, update.seat)
        session.take_view(fight, update.first, update.seat != had_seat)
        restore()
        self.store()
        self.app.layers[-1].refresh()
        self._note_whose_turn(fight, may_buzz=bool(had_seat) and not was_mine)

    def _note_whose_turn(self, view: Fight, may_buzz: bool) -> None:
        """Note whether the table waits for this player, and buzz if it has just begun to."""
        asked, seat = view.pending_question, self.guest.update and self.guest.update.seat
        actor = NOBODY if view.position.is_decided() else view.position.actor
        was_my_turn, self._is_my_turn = (
            self._is_my_turn,
            bool(seat) and seat == (asked.who if asked else actor),
        )
        if self._is_my_turn and not was_my_turn and may_buzz and not KEEP_STILL.is_on():
            browser.buzz(_BUZZ_MS)

    async def _open(self, view: Fight) -> None:
        """Open the table's fight: this phone's copy of it if there is one, or else the view."""
        app, self._is_opening = self.app, True
        try:
            app.save()
            fight_id = view.id
            try:
                found = await saves.peek(app, fight_id)
                is_in_use = bool(found and not found[0].players)
            except Invalid:
                is_in_use = True
            if is_in_use:  # The GM's own copy is here, or a damaged one, and must be kept.
                fight_id += BESIDE_THE_GMS
                found = await saves.peek(app, fight_id)
            if found:
                self._fight_id = fight_id
                open_fight(app, saves.claim(found), True)
            elif self.guest.unread and self.guest.is_unread_of(view):
                self._open_new(replace(self.guest.unread_view(), id=fight_id))
        except Refusal:
            self.guest.unread = []
            raise
        finally:
            self._is_opening = False

    def _open_new(self, view: Fight) -> None:
        """Save and open a fight that this phone has not seen before."""
        update, fight = self.guest.update, self.guest.take_in(view, None)
        if fight and update:
            self._fight_id = fight.id
            take_seat(fight, update.seat)
            browser.claim(fight.id, 0)
            open_fight(self.app, fight, False)
            self.store()

    def go_to_the_table(self) -> None:
        """Show the table's fight, or wait for it."""
        self.app.show(Joining(self.app, self.status, self.end))
        self.guest.exchange.add_news()
        if self._fight_id and not self.guest.unread:
            self.app.go("fight", self._fight_id)

    def end(self) -> None:
        """Give up the seat and leave the table. The fight stays, and can go on by link."""
        session, update = self.session(), self.guest.update
        if self.is_elsewhere:
            raise NotAllowed("The live table is open in another tab. Leave it there")
        if self.is_connected and not (update and update.state in _FAREWELLS):
            self.guest.ask_for("", None)
            browser.relay("tellTheGm", self.guest.report(None, False))
        super().end()
        if session:
            session.to_the_gm = None
            session.changed()
        if isinstance(self.app.screen(), (Joining, LiveTableView)):
            self.app.close(self.app.screen())

    # The table view

    def be_the_table_view(self) -> None:
        self._set_table_view(True)
        self.ask_for(NOBODY)

    def _set_table_view(self, is_on: bool) -> None:
        self._is_table_view = is_on
        self.store()

    def _open_table_view(self, session: PlayerSession) -> None:
        """Put the table view over the table's fight, if this screen has been made one."""
        screen = self.app.screen()
        if (
            self._is_table_view
            and screen.route() == self._fight_id
            and not isinstance(screen, LiveTableView)
        ):
            self.app.close_dialogs()
            self.app.open(LiveTableView(self.app, session, lambda: self._set_table_view(False)))

    # What a player's session asks

    def is_in_step(self) -> bool:
        return not self.status()

    def taken(self) -> tuple[int, ...]:
        return self.guest.update.taken if self.guest.update else ()

    def ask_for(self, seat: int | None) -> None:
        self.guest.ask_for(id_at_the_table(self._fight_id), seat)

    # What the page shows

    def status(self) -> str:
        """Return why this phone may be out of date, or "" if it is in step with the GM's device."""
        update = self.guest.update
        if self._is_too_old:
            return "The GM has a newer Clinch. Update yours."
        if not self.is_connected:
            return "This phone is not connected to the relay."
        if not (update and self.guest.exchange.is_answering):
            return "The GM’s device is asleep, or one of you is offline."
        if update.state == PAUSED:
            return "The GM does not have this fight open."
        return "It is catching up." if self.guest.is_behind else ""

    def shown(self) -> object:
        session = self.session()
        fight = session and (session.fight.counters, session.fight.title, seat_of(session.fight))
        return (
            self.status(),
            self.is_elsewhere,
            self.taken(),
            fight,
            self.app.screen(),
            self.guest.log,
            self._is_my_turn,
        )

    def badge(self, fight_id: str) -> Html | None:
        is_live = fight_id == self._fight_id and self.is_in_step()
        return html('<span class="live">Live</span>') if is_live else None

    def menu_rows(self) -> list[Html]:
        row = row_button("Leave the live table", "Your seat is freed", on(self._leave))
        return [] if self.is_elsewhere else [row]

    def _leave(self) -> None:
        self.app.close_dialogs()
        self.end()

    def banner(self) -> Html:
        """Draw the banner for a screen that may be stale, or that is not the table's."""
        stale, screen = "This screen may be out of date.", self.app.screen()
        trouble = self.trouble(stale)
        if trouble or isinstance(screen, Joining):
            return trouble or NOTHING
        if not self._fight_id or screen.route() != self._fight_id:
            words = (
                "It is your turn at the live table."
                if self._is_my_turn
                else "You are at a live table."
            )
            return banner(words, "Go to it", self.go_to_the_table)
        return banner(f"{stale} {self.status()}", style="wrong") if self.status() else NOTHING
