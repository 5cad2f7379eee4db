"""The results of a search for a move or a condition."""

from __future__ import annotations

from collections.abc import Callable

from rules.engine import Tag, capital
from rules.games.common.cards import ME, Row, casting_row
from rules.text.searching import CASTING_WORDS, conditions_called, matches, moves_called
from web.app.quick.card import button_row, plain_row
from web.app.quick.grapple import Grapple
from web.app.shell.html import NOTHING, Html, html, on


def results(grapple: Grapple, query: str, begin: Callable[[str], object]) -> Html:
    """Draw the moves and conditions that match a query. A tap gives `begin` a move's name."""
    if not query.strip():
        return NOTHING
    ruleset, position = grapple.fight.ruleset, grapple.fight.position
    actions = [a for a in ruleset.actions_of(position, ME) if Tag.OUT_OF_TURN not in a.tags]
    rows = []
    for action in moves_called(actions, query):
        names = ", ".join(action.presentation.also_called[:4])
        ways = grapple.ways_to(action.name) if grapple.has_begun() else []
        refusal = f"Not now. {ways[0].refusal}." if ways and ways[0].refusal else ""
        row = Row(action.label, refusal or (names and f"Also: {names}"), action.presentation.icon)
        rows.append(button_row(row, on(begin, action.name)))
    casting = grapple.about.setup().casting
    if casting and matches(query, CASTING_WORDS):
        rows.append(plain_row(casting_row(f"{casting.words} {casting.if_banned}".strip())))
    for condition, words in conditions_called(ruleset, position.house, query):
        rows.append(plain_row(Row(capital(condition.label), words, "imprisoned")))
    nothing = html(
        "<p>This game has no move or condition by that name. Ask the GM for a ruling.</p>"
    )
    return html('<div class="card list" id="found">{}</div>', rows) if rows else nothing
