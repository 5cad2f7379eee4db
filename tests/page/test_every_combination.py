"""Every game, way in, kind of foe and kind of dice, since most faults sit where two of them meet.

The paper page fails a test whenever the error screen appears.
"""

import functools
from dataclasses import replace
from itertools import product

import pytest

from rules.engine.hiding.players_copy import hidden_from
from rules.engine.history.fight import Fight
from rules.engine.moves.clock import CARRY_ON
from rules.formats import link
from rules.formats.lineup import read_position
from rules.games.catalogue import RULESET_IDS, about
from tests.support.every_move import buttons, dock, finish, press, try_every_move
from tests.support.paper_page import GLUE
from tests.support.play_probes import Luck, played_on

GAMES = [game for game in RULESET_IDS if game != "5e"] + ["5e 2024", "5e 2014"]
pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        ("game", "foe", "dice"), list(product(GAMES, ("known", "unknown"), ("app", "typed")))
    ),
]


@pytest.fixture
def luck(app, dice):
    GLUE.luck = Luck(17)
    GLUE.keys["own-dice"] = "yes" if dice == "typed" else ""
    return GLUE.luck


def situation(position):
    """The side whose turn it is, and what its fighter has to do with any hold."""
    state = (
        "held"
        if position.holds_on(position.actor)
        else "holding"
        if position.holds_by(position.actor)
        else "free"
    )
    return position.fighter(position.actor).side, state


@functools.cache
def situations(game):
    """The game's first example, at a turn of each side while free, holding and held."""
    ruleset_id, _, edition = game.partition(" ")
    rules, found = about(ruleset_id), {}
    setup = rules.setup().examples[0] | {"settings": {"edition": edition} if edition else {}}
    for seed in range(200):
        luck = Luck(seed)
        fight = Fight(rules.rules(), "example0", "Example", read_position(rules.rules(), setup))
        fight = fight.play(CARRY_ON, luck.supply)
        while not fight.position.is_decided() and fight.cursor < 40:
            position = fight.position
            if not fight.ruleset.turns.plans.commitment(position, position.actor):
                found.setdefault(situation(position), fight)
            fight = played_on(fight, luck, with_edits=False)
        if len(found) == 6:
            return found
    raise AssertionError(f"Only these came about: {sorted(found)}")


def open_fight(app, fight, foe):
    GLUE.fights = {}
    fight = hidden_from(fight, "Party") if foe == "unknown" else fight
    return app.reload().send("link", 0, link.position_link(fight))


def test_a_full_fight(app, luck, game, foe, dice):
    for fight in situations(game).values():
        assert try_every_move(open_fight(app, fight, foe), luck, dice == "typed")


def test_a_players_seat(app, luck, game, foe, dice):
    for state in ("free", "holding", "held"):
        fight = situations(game)["Party", state]
        GLUE.keys[f"seat:{fight.id}"] = ""
        open_fight(app, replace(fight, players="Party"), foe)
        app.tap(fight.position.fighter(fight.position.actor).name)
        assert try_every_move(app, luck, dice == "typed")


def test_a_quick_grapple(app, luck, game, foe, dice):
    ruleset_id, _, edition = game.partition(" ")
    GLUE.keys["ruleset"] = ruleset_id
    app.reload().tap("Quick grapple")
    if foe == "known":
        app.tap("Foe", "Town guard")
    if edition:
        app.tap("Grapple").fill("Edition", edition).tap("Back")

    def play(place):
        GLUE.place = "/quick"
        press(app.reload(), buttons(app.top(), class_="moves")[place])
        for label in list(app.fields()) if app.text(class_="warning") else ():
            if label.endswith("’s weapon in hand"):  # the move needs a foe who has one
                app.fill(label, "dagger")
            elif label.endswith("’s grip"):
                app.fill(label, "light")
        app.tap("My own dice" if dice == "typed" else "Roll")
        assert not app.text(class_="toast wrong")
        finish(app, luck, dice == "typed")
        assert app.text(aria_label="Result")

    with app.without_odds():
        for place in range(len(buttons(app.top(), class_="moves"))):
            play(place)
        for _ in range(60):
            play(0)
            if app.text(class_="hold") and dock(app).attributes["id"] == "options":
                break
    assert app.reload().text(class_="hold")
    assert try_every_move(app, luck, dice == "typed")
    press(app, next(b for b in buttons(dock(app)) if b.name().endswith(" act")))
    finish(app, luck, dice == "typed")
    assert try_every_move(app, luck, dice == "typed")
