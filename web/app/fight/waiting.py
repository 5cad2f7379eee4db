"""What only a player's phone shows: the moves that it has yet to send, and whom it waits for."""

from __future__ import annotations

from typing import cast

from rules.engine import NOBODY
from rules.errors import NotAllowed
from rules.text.options import out_of_turn_options
from rules.text.phrases import wording_of
from rules.text.posts import log_lines
from web.app.fight.controls import Controls
from web.app.fight.fighters import token_icon
from web.app.fight.modes import Waiting
from web.app.fight.player_session import PlayerSession
from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.widgets import button, row_button

_HOW_TO_SEND = "Tap Copy this turn, and paste it to the GM. The GM’s phone works out what happens."
_TAKEN = "Another phone has this seat"
_HOW_TO_SUPPOSE = "To make another move first, guess how this one comes out."
_IF_NOT_LIVE = (
    "It goes by itself once the table is live again. Or tap Copy this turn, and paste it to the GM."
)


def draw(app: App, controls: Controls) -> Html:
    """Draw a player's panel that asks whom they play, or says who is awaited."""
    session, position, seat = _session(controls), controls.position(), controls.seat()
    if seat is None:
        return _seats(session)
    is_free = seat and not session.is_held_up()
    free = out_of_turn_options(controls.ruleset, position, seat, is_gms=False) if is_free else []
    rows = [row_button(a.label, a.caption, on(controls.choose, a.declared)) for a in free]
    asides = when(rows, '<div class="card list">{}</div>', rows)
    if rows[1:]:
        asides = html("<details><summary>Act out of turn</summary>{}</details>", asides)
    if session.requests() and session.is_live():
        return _dock("Sent to the GM", None)
    if session.requests():
        title, how = (
            ("Not sent yet", _IF_NOT_LIVE)
            if session.to_the_gm
            else ("Send this to the GM", _HOW_TO_SEND)
        )
        body = [html('<p class="small">{}</p>', how), _suppositions(session), asides]
        return _dock(title, body, sending(app, controls))
    asked = session.fight.pending_question
    acting = position.find(asked.who if asked else position.actor)
    whose = f"You are {position.fighter(seat).name}." if seat else "You are watching."
    advice = "" if session.to_the_gm else " When the GM sends you a link, open it."
    body = [
        when(asked and asked.words, "<p>{}</p>", asked and asked.words),
        html('<div class="small">{}{}</div>', whose, advice),
        asides,
    ]
    return _dock(f"Waiting for {acting.name if acting else 'the GM'}", body, sending(app, controls))


def _seats(session: PlayerSession) -> Html:
    """Draw the panel in which a player says whom they play."""
    position, table = session.position(), session.to_the_gm
    rows = []
    for fighter in [f for f in position.fighters if f.side == session.fight.players]:
        caption = _TAKEN if table and fighter.id in table.taken() else ""
        picture = token_icon(position, fighter)
        rows.append(row_button(fighter.name, caption, on(_sit, session, fighter.id), picture))
    rows.append(row_button("Just watch", "", on(session.take_seat, NOBODY)))
    if table:
        rows.append(
            row_button(
                "Be the table view", "A large view for everyone", on(table.be_the_table_view)
            )
        )
    return _dock("Who are you?", html('<div class="list">{}</div>', rows))


def _sit(session: PlayerSession, who: int) -> None:
    if session.to_the_gm and who in session.to_the_gm.taken():
        raise NotAllowed("Another phone has that seat. Ask the GM to free it")
    session.take_seat(who)


def sending(app: App, controls: Controls) -> list[Html]:
    """Draw the buttons with which a player pastes a link and copies any moves, unless live."""
    session, buttons = _session(controls), [button("Paste a link", on(app.go, "transfer"))]
    if session.requests():
        buttons.append(button("Copy this turn", on(app.go, "copy-turn", session), "primary"))
    return [] if session.is_live() else buttons


def unsent(app: App, controls: Controls) -> Html:
    """Draw the moves that the GM's device has yet to play, or else its reason for refusing one."""
    session, wording = _session(controls), wording_of(controls.ruleset)
    if (session.is_live() and not session.can_cancel()) or not session.requests():
        got_it = button("Got it", on(session.dismiss_refusal), "plain")
        template = '<div class="warning" role="status"><p>{}</p>{}</div>'
        return when(session.refusal(), template, session.refusal(), got_it)
    moves = [log_lines(wording, log) for log in session.draft().logs]
    items = [html("<li><b>{}</b> {}</li>", "".join(m[:1]), " ".join(m[1:])) for m in moves]
    copying = button("Copy this turn", on(app.go, "copy-turn", session), "link")
    return html(
        '<section class="result" id="unsent" aria-label="Moves to send">'
        "<h2>{}, not yet played</h2><ol>{}</ol>{}</section>",
        "Your moves" if items[1:] else "Your move",
        items,
        when(not isinstance(controls.mode(), Waiting), '<div class="links">{}</div>', copying),
    )


def _suppositions(session: PlayerSession) -> Html:
    """Draw a button for each outcome of the last move that the player may suppose."""
    outcomes = session.draft().outcomes_to_suppose()
    return when(
        outcomes,
        '<fieldset class="answers" id="suppose"><legend>{}</legend>'
        '<div class="buttons even">{}</div></fieldset>',
        _HOW_TO_SUPPOSE,
        [button(each.label, on(session.suppose, each.place)) for each in outcomes],
    )


def _session(controls: Controls) -> PlayerSession:
    return cast("PlayerSession", controls.session)


def _dock(title: str, body: object, buttons: object = None) -> Html:
    """Draw the waiting panel's frame around a title, a body and any buttons."""
    return html(
        '<section class="dock" id="waiting" aria-labelledby="dock-title"><div class="dock-top">'
        '<h2 id="dock-title" tabindex="-1" data-focus>{}</h2></div>'
        '<div class="dock-body" tabindex="0">{}</div><div class="buttons">{}</div></section>',
        title,
        body,
        buttons,
    )
