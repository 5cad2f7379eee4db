"""The part of Home that needs no stored data. The build renders it, so it shows at once."""

from __future__ import annotations

from collections.abc import Callable

from rules.games.catalogue import Game, games
from rules.games.common.about import SITUATIONS
from web.app.shell.html import Html, boolean, html, on
from web.app.shell.icons import GAME, GRAB, HELD, HOLDING, NEW_FIGHT, PERSON, RULES, Sprites, icon

_NO_CHARACTER = ("My character", "Optional: add your numbers as you go")


def welcome(
    go: Callable[..., object],
    choose: Callable[[str], object],
    game: Game,
    name: str = "",
    notices: object = None,
    saved: object = None,
    more: object = None,
) -> Html:
    """Draw the Home screen: the games, the three situations, My character and the examples.

    `go` opens a route, and `choose` picks a game. `name` is My character's, if there is one.
    `notices`, `saved` and `more` are ready-made HTML for the parts that depend on the running app.
    """
    chips = [
        html(
            '<button type="button" id="game-{}" aria-pressed="{}" data-tap="{}">{}</button>',
            each.key,
            boolean(each.key == game.key),
            on(choose, each.key),
            each.name,
        )
        for each in games()
    ]
    situations = [
        _button(situation, "primary", on(go, "situation", situation), picture, title)
        for (situation, title), picture in zip(SITUATIONS, (GRAB, HOLDING, HELD))
    ]
    title, caption = (name, "My character") if name else _NO_CHARACTER
    return html(
        '<main class="screen roomy" id="home"><div class="scroll"><div class="halves"><div>'
        '<h1 class="brand" tabindex="-1" data-focus>Clinch</h1><p class="lead">Grappling, without '
        'the rulebook.</p><div class="chips pills" role="group" aria-label="Your game">{}</div>'
        '<h2>What is happening?</h2><div class="situations">{}</div>{}</div><div>{}'
        '<h2>Try a whole fight</h2><ul class="card list">{}</ul>{}</div></div></div>{}{}</main>',
        chips,
        situations,
        _changing_row("me", on(go, "my-character"), PERSON, title, caption, "Edit"),
        saved,
        _examples(go, game),
        more,
        notices,
        navigation(go),
    )


def _examples(go: Callable[..., object], game: Game) -> list[Html]:
    """Draw a row for each of a game's example fights."""
    return [
        html(
            '<li class="row example"><button type="button" id="example-{0}-{1}" data-tap="{2}" '
            'aria-describedby="about-{1}">{3}</button><small id="about-{1}">{4}</small></li>',
            game.about.id,
            place,
            on(go, "example", game.about.id, place),
            title,
            caption,
        )
        for place, (title, caption) in enumerate(game.about.examples)
    ]


def navigation(go: Callable[..., object]) -> Html:
    """Draw the bar at the bottom of the screen that leads to a new fight, fighters and rules."""
    buttons = [
        _button("new", "", on(go, "new-fight"), NEW_FIGHT, "New fight"),
        _button("fighters", "", on(go, "fighters"), PERSON, "Fighters"),
        _button("rules", "", on(go, "rulebook"), RULES, "Rulebook"),
    ]
    return html('<nav class="tabbar" aria-label="Clinch">{}</nav>', buttons)


def _button(element: str, style: str, handler: int, picture: str, label: str) -> Html:
    """Draw a button with an icon. It has an id, so that a tap before the app starts is kept."""
    template = '<button type="button" id="{}" class="{}" data-tap="{}">{}{}</button>'
    return html(template, element, style, handler, icon(picture), label)


def _changing_row(
    element: str, handler: int, picture: str, title: str, caption: str, verb: str
) -> Html:
    """Draw a button that shows a choice, and offers to change it. `element` is its id."""
    return html(
        '<button type="button" id="{}" class="card row changing" data-tap="{}">{}<b>{}</b> '
        "<small>{}</small> <u>{}</u></button>",
        element,
        handler,
        icon(picture),
        title,
        caption,
        verb,
    )


def game_row(game: Game, handler: int, element: str = "game") -> Html:
    """Draw a button that names the chosen game and offers to change it. `element` is its id."""
    return _changing_row(element, handler, GAME, "Your game", game.name, "Change")


def first_paint(folder: str) -> Html:
    """Return the static Home screen that the build puts in the page. `folder` holds the icons."""
    on.bound, Sprites.folder = [], folder
    return welcome(print, print, games()[0])
