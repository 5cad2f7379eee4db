"""Sharing a fight or a fighter: a QR code, the system's dialog, the clipboard, or a file."""

from __future__ import annotations

from dataclasses import replace
from typing import LiteralString

from rules.engine.errors import Invalid
from rules.engine.history.fight import Fight
from rules.formats import envelope, link, save
from rules.text.posts import for_players, length_in_a_chat, turn_message
from web.app.fight import saves, seat
from web.app.fight.session import Session
from web.app.sharing import files
from web.app.sharing.players_side import QUESTION, WhichSide, side_choices, side_question
from web.app.shell import browser
from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.screens import Dialog
from web.app.shell.trouble import copy
from web.app.shell.widgets import button, checkbox, segments, select

# Version 20, of 97 modules a side: 4 pixels each where a code fills 60% of a camera's 720 lines.
_MOST_IN_A_QR_CODE = 858
_FEW_FIGHTERS = 4
_AUDIENCES = [(True, "My players"), (False, "My other device")]
_QR_CODE: LiteralString = (
    '<svg class="qr" role="img" aria-label="QR code of the link" viewBox="0 0 {0} {0}">'
    '<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>'
)
_NO_QR_CODE = "This link is too long for a QR code that a phone could scan."


class _Share(Dialog):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.title = f"Share {name}"
        self._name = name

    def show(self, fragment: str) -> None:
        self.url = f"{browser.address()}#{fragment}"
        self._code = browser.qr_code(self.url) if len(self.url) <= _MOST_IN_A_QR_CODE else ""

    def choices(self) -> object:
        return None

    async def file_text(self) -> str:
        raise NotImplementedError

    def file_words(self) -> tuple[str, str]:
        """Return the label of the button that saves a file, and that file's name."""
        return "Save a file", self._name

    def body(self) -> object:
        size, _, path = self._code.partition(" ")
        return html(
            '{}<div class="field"><label for="link">Link</label><input id="link" readonly '
            'value="{}"></div>{}{}',
            html(_QR_CODE, size, path) if path else html('<p class="small">{}</p>', _NO_QR_CODE),
            self.url,
            when(
                len(self.url) > link.DISCORD_LIMIT,
                '<p class="warning">At {} characters, this link is too long for Discord’s {}. '
                "Send the file instead.</p>",
                len(self.url),
                link.DISCORD_LIMIT,
            ),
            self.choices(),
        )

    def footer(self) -> object:
        can_share = browser.can_share()
        return [
            button(self.file_words()[0], on(self._download)),
            button(
                "Copy link", on(copy, self.app, self.url, "link"), "" if can_share else "primary"
            ),
            button("Send…", on(browser.share, self._name, self.url), "primary")
            if can_share
            else None,
        ]

    async def _download(self) -> None:
        files.download(self.app, self.file_words()[1], await self.file_text())


class ShareLine(_Share):
    """A fighter or a group."""

    def __init__(self, app: App, name: str, line: str) -> None:
        super().__init__(app, name)
        self._line = line
        self.show(envelope.seal(line))

    async def file_text(self) -> str:
        return self._line


class ShareFight(_Share):
    """It always opens on the players' link. Nothing that is chosen here counts anywhere else."""

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session.fight.title)
        app.save()
        self._session, self._fight = session, session.fight
        self._is_for_players = True
        self._is_whole = False
        self._is_for_scanning = len(self._fight.position.fighters) <= _FEW_FIGHTERS
        self._show_position()
        if self._fight.first > max(0, self._fight.cursor - link.MOST_RESULTS):
            app.spawn(self._add_earlier_results())

    async def _add_earlier_results(self) -> None:
        cursor = self._fight.cursor
        found = await saves.with_span(self._fight, max(0, cursor - link.MOST_RESULTS), cursor)
        self._fight = replace(found, players_side=self._fight.players_side)
        self._show_position()

    def _is_hiding(self) -> bool:
        """A player's copy has nothing left to hide, and goes on as it is."""
        return self._is_for_players and not self._fight.players

    def _needs_a_side(self) -> bool:
        return self._is_hiding() and not self._fight.players_side

    def _show_position(self) -> None:
        self._is_whole = False
        if self._needs_a_side():
            return
        fight = _players_copy(self._fight) if self._is_for_players else self._fight
        room = _MOST_IN_A_QR_CODE - len(browser.address()) - 1
        fragment, self._results = link.fitted_link(
            fight, room if self._is_for_scanning else link.LONGEST
        )
        self._could_be_scanned = len(fragment) > room >= len(link.fitted_link(fight, 0)[0])
        self._drops_a_roll = self._fight.can_cancel() and not (fight.waiting() or fight.errand)
        self.show(fragment)

    def body(self) -> object:
        if self._fight.players:
            return super().body()
        audience = segments("Who is it for?", _AUDIENCES, self._is_for_players, self._set_audience)
        if self._needs_a_side():
            question = side_question(self._fight.position, self._set_side)
            return [audience, html("<h3>{}</h3>", QUESTION), question]
        about = html('<p class="small" id="audience">{}</p>', self._what_it_holds())
        return [audience, about, super().body()]

    def _what_it_holds(self) -> str:
        side = self._fight.players_side
        if not self._is_for_players:
            return "It has every number, your notes and the GM’s tools. Keep it from the players."
        if side not in self._fight.position.sides():
            return "The players can watch. They see nobody’s numbers, and no private notes."
        return f"Each player takes a seat. They see the numbers of {side}, and no private notes."

    def choices(self) -> list[Html]:
        choices, fight = [], self._fight
        if self._is_for_players:
            choices.append(button("Copy this turn, for a chat", on(self._copy_turn)))
        if self._results < fight.cursor and not self._is_whole:
            note = (
                '<p class="note">This link has room for the last {} of {} results. A phone that '
                "lacks the others will show a gap, which the whole history fills in.</p>"
            )
            choices.append(html(note, self._results, fight.cursor))
        if self._drops_a_roll:
            warning = "The action being rolled is not in this link. Finish it to share its result."
            choices.append(html('<p class="warning">{}</p>', warning))
        if self._could_be_scanned and not self._is_whole:
            choices.append(button("Shorten it for a QR code", on(self._shorten)))
        choices.append(checkbox("Include the whole history", self._is_whole, on(self._set_whole)))
        if self._is_hiding():
            sides = side_choices(fight.position)
            side = fight.players_side if fight.players_side in dict(sides) else sides[-1][0]
            choices.append(select("The players’ side", sides, side, on(self._set_side)))
        return choices

    def footer(self) -> object:
        return None if self._needs_a_side() else super().footer()

    def file_words(self) -> tuple[str, str]:
        if self._is_hiding():
            return "Save their file", f"{self._fight.title} (for players)"
        return super().file_words()

    async def _copy_turn(self) -> None:
        await copy_turn(self.app, self._session)

    def _shorten(self) -> None:
        self._is_for_scanning = True
        self._show_position()

    async def _set_whole(self, state: str) -> None:
        self._show_position()
        if state != "yes":
            return
        chosen = (self._is_for_players, self._fight.players_side)
        fragment = envelope.seal(await self.file_text())
        if chosen == (self._is_for_players, self._fight.players_side):  # no tap has come between
            self._is_whole = True
            self.show(fragment)

    def _set_audience(self, is_for_players: bool) -> None:
        self._is_for_players = is_for_players
        self._show_position()

    def _set_side(self, side: str) -> None:
        self._session.set_players_side(side)
        self.app.save()
        self._fight = replace(self._fight, players_side=side)
        self._show_position()

    async def file_text(self) -> str:
        fight = self._fight
        if not self._is_hiding():
            return await saves.whole_text(fight.id)
        whole = await saves.with_span(fight, 0, fight.length)
        return "\n".join(save.fight_lines(_players_copy(whole)))


def _players_copy(fight: Fight) -> Fight:
    if fight.players:
        return fight
    seat.note_shared_with_players(fight)
    return for_players(fight, fight.players_side)


async def copy_turn(app: App, session: Session) -> None:
    """Copy a message for a chat, which is always for the players."""
    if not (session.fight.players or session.fight.players_side):
        app.open(WhichSide(app, session, "copy-turn"))
        return
    await session.reach(lambda fight: fight.first <= max(0, fight.cursor - link.MOST_RESULTS))
    fight, start = _players_copy(session.fight), f"\n<{browser.address()}#"
    room = link.DISCORD_LIMIT - len(start) - 1
    words = turn_message(fight, room - len(link.fitted_link(fight, 0)[0]))
    room -= length_in_a_chat(words)
    fragment = link.fitted_link(fight, room)[0]
    if len(fragment) > room:
        raise Invalid("This fight is too large for one message. Share it as a file")
    has_seats = fight.players in fight.position.sides()
    whose = f"only the numbers of {fight.players}" if has_seats else "nobody’s numbers"
    what = "turn" if session.fight.players else f"turn, with {whose},"
    await copy(app, f"{words}{start}{fragment}>", what)
