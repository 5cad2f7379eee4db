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
from rules.games.catalogue import RULESET_IDS, about, games
from tests.support.every_move import (
    buttons,
    dock,
    finish,
    give_what_is_asked_for,
    press,
    try_every_move,
)
from tests.support.paper_page import GLUE, GRAB, HELD, HOLDING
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
    """Each move on each card is played to its result, with no number of the player's given."""
    app.tap(next(each.name for each in games() if each.key == game.replace(" ", "-")))

    def moves(situation):
        GLUE.place, GLUE.keys[f"grapple:{game.partition(' ')[0]}"] = "", ""
        app.reload().tap(situation)
        if foe == "known" and "Town guard" not in app.text():
            app.tap("Foe", "Town guard")
        return [b for part in app.top().all() if part.tag == "section" for b in buttons(part)]

    with app.without_odds():
        for situation in (GRAB, HOLDING, HELD):
            assert moves(situation)
            for place in range(len(moves(situation))):
                press(app, moves(situation)[place])
                give_what_is_asked_for(app)
                if app.text(id="quick-move"):
                    wanted = "My own dice" if dice == "typed" else "Roll"
                    ways = [b for b in buttons(dock(app)) if b.name() == wanted]
                    press(app, luck.pick(ways + buttons(dock(app), id="answers")))
                finish(app, luck, dice == "typed")
                assert app.reload().text(aria_label="Result")
    app.tap("Start again", "Make it a full fight")
    while "fight with?" in app.text():
        app.tap("Sword")
    assert app.text(id="fight") and try_every_move(app, luck, dice == "typed")
