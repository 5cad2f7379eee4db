"""The part of Home that needs no stored data. The build renders it, so it shows at once."""

from __future__ import annotations

from collections.abc import Callable

from rules.games.catalogue import RULESET_IDS, about
from rules.games.common.about import About
from web.app.shell.html import Html, html, on
from web.app.shell.icons import GAME, Sprites, icon


def welcome(
    go: Callable[..., object],
    game: About,
    notices: object = None,
    saved: object = None,
    more: object = None,
) -> Html:
    """Draw the Home screen: the heading, the chosen game, the examples and the start buttons.

    `go` opens a route. `notices`, `saved` and `more` are ready-made HTML for the parts that depend
    on the running app.
    """
    examples = [
        html(
            '<li class="row example"><button type="button" id="example-{0}-{1}" data-tap="{2}" '
            'aria-describedby="about-{0}-{1}">{3}</button><small id="about-{0}-{1}">{4} · {5}'
            "</small></li>",
            rules.id,
            place,
            on(go, "example", rules.id, place),
            title,
            rules.name,
            caption,
        )
        for rules in map(about, RULESET_IDS)
        for place, (title, caption) in enumerate(rules.examples)
    ]
    return html(
        '<main class="screen" id="home"><div class="scroll"><h1 class="brand" tabindex="-1" '
        'data-focus>Clinch</h1><p class="lead">Grappling, without the rulebook: exact odds, the '
        "dice, and who holds whom.</p>{}{}"
        '<h2>Try an example</h2><ul class="card list">{}</ul>{}</div>{}'
        '<div class="dock buttons"><button type="button" id="new" data-tap="{}">New fight</button>'
        '<button type="button" id="quick" class="primary" data-tap="{}">Quick grapple</button>'
        "</div></main>",
        game_row(game, on(go, "game")),
        saved,
        examples,
        more,
        notices,
        on(go, "new-fight"),
        on(go, "quick"),
    )


def game_row(game: About, handler: int, element: str = "game") -> Html:
    """Draw a button that names the chosen game and offers to change it. `element` is its id."""
    return html(
        '<button type="button" id="{}" class="card row changing" data-tap="{}">{}<small>Your game'
        "</small> <b>{}</b> <u>Change</u></button>",
        element,
        handler,
        icon(GAME),
        game.name,
    )


def first_paint(folder: str) -> Html:
    """Return the static Home screen that the build puts in the page. `folder` holds the icons."""
    on.bound, Sprites.folder = [], folder
    return welcome(print, about(RULESET_IDS[0]))
