"""The dock of a player who has no move to make."""

from __future__ import annotations

from rules.engine import NOBODY, PendingQuestion
from rules.text.options import out_of_turn_options
from web.app.fight.controls import Controls
from web.app.fight.fighters import token_icon
from web.app.shell.app import App
from web.app.shell.html import Html, html, on, when
from web.app.shell.widgets import button, row_button


def draw(app: App, controls: Controls) -> Html:
    """Draw a player's panel that asks whom they play, puts a question, or says who is awaited."""
    position, seat, pending_question = (
        controls.position(),
        controls.seat(),
        controls.session.fight.pending_question,
    )
    if seat is None:
        side = controls.session.fight.players
        players = [fighter for fighter in position.fighters if fighter.side == side]
        rows = [
            row_button(f.name, "", on(controls.take_seat, f.id), token_icon(position, f))
            for f in players
        ]
        rows.append(row_button("Just watching", "", on(controls.take_seat, NOBODY)))
        return _dock("Who are you?", html('<div class="list">{}</div>', rows))
    if pending_question and pending_question.who == seat:
        return _asked(app, controls, pending_question)
    acting = position.find(pending_question.who if pending_question else position.actor)
    free = (
        out_of_turn_options(controls.ruleset, position, seat, is_gms=False)
        if seat and not (pending_question or controls.session.question())
        else []
    )
    rows = [row_button(a.label, a.caption, on(controls.choose, a.declared)) for a in free]
    return _dock(
        f"Waiting for {acting.name if acting else 'the GM'}",
        html(
            '<p class="small">If you have just moved, tap Copy this turn and send it to the GM. '
            "When the GM sends you a link, open it.</p>{}",
            when(rows, '<div class="card list">{}</div>', rows),
        ),
        sending(app, controls),
    )


def sending(app: App, controls: Controls) -> list[Html]:
    """Draw the buttons with which a player pastes a link or copies their turn."""
    return [
        button("Paste a link", on(app.go, "transfer")),
        button("Copy this turn", on(app.go, "copy-turn", controls.session), "primary"),
    ]


def _asked(app: App, controls: Controls, pending_question: PendingQuestion) -> Html:
    """Draw the question that the GM has put to this player, or the answer that they gave."""
    words = html('<p class="purpose">{}</p>', pending_question.words)
    if pending_question.answer is not None:
        change = button("Change it", on(controls.reply, None), "link")
        title = f"{pending_question.options[pending_question.answer]}: tell the GM"
        return _dock(title, [words, change], sending(app, controls))
    answers = [
        button(label, on(controls.reply, n)) for n, label in enumerate(pending_question.options)
    ]
    return _dock("You decide", [words, html('<div class="chips">{}</div>', answers)])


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
