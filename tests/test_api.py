"""The public Python API."""

from fractions import Fraction
from random import Random

import pytest

import rules
from rules import Game, Refusal
from rules.engine.syncing.comparing import relation
from rules.formats import script
from rules.games.catalogue import RULESET_IDS, about
from tests.support.passing_probes import opened

PAIR = [{"name": "Ana"}, {"name": "Bron"}]
ATTACK = {"who": "Ana", "do": "attack", "target": "Bron"}


def test_only_four_names_are_exported():
    assert all(hasattr(rules, name) for name in rules.__all__) and len(rules.__all__) == 4
    assert not hasattr(rules, "Fight")


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_a_bot_plays_any_game_by_its_legal_moves_and_a_script_agrees_on_the_odds(ruleset_id):
    setup, luck = about(ruleset_id).setup().examples[0] | {"ruleset": ruleset_id}, Random(3)
    game = Game.start(setup, luck)
    aimed = [move for move in game.moves() if move.odds is not None][::5]
    assert aimed and all(move.title and move.preview for move in aimed)
    scripted = script.play(setup | {"odds": [move.step for move in aimed]}).report()["odds"]
    assert [move.odds for move in aimed] == [*map(Fraction, scripted)]
    for _ in range(30):
        if game.question:
            game.answer(luck.choice(game.question.answers))
        elif not game.is_over:
            before = game.report()
            game.play(luck.choice([*game.moves(), game.suggest("strike")]))
            if not game.question and luck.random() < 0.2:
                game.undo()
                assert game.report() == before
    assert Game.open(game.link()).report()["fighters"] == game.report()["fighters"]


def test_a_defence_can_be_put_as_a_question_and_answered_from_a_link():
    game = Game.start({"ruleset": "mists", "fighters": PAIR})
    assert game.play(ATTACK | {"defence": "ask"}) == ""
    other = Game.open(game.link())
    assert other.question == game.question
    assert (other.question.who, other.question.answers[0], other.moves()) == (
        "Bron",
        "No defence",
        [],
    )
    other.answer("No defence")
    assert "Ana misses Bron" in other.answer(100)


def test_advantage_takes_both_dice_and_a_kept_order_waits_for_its_own():
    game = Game.start({"ruleset": "5e", "fighters": PAIR, "settings": {"initiative": "rolled"}})
    assert game.question.text == "Roll d20 for initiative."
    game.answer(20), game.answer(1)
    assert "rolls 15" in game.play(ATTACK | {"advantage": 1}, [2, 15])


@pytest.mark.parametrize(
    ("call", "because"),
    [
        (lambda game: game.play(ATTACK, [1, 5]), "dice left over: 5"),
        (lambda game: game.play(ATTACK, [21]), "1d20 cannot show 21"),
        (lambda game: game.play(ATTACK | {"who": "Bron", "target": "Ana"}), "It is Ana’s turn"),
        (lambda game: game.play(ATTACK | {"target": "Nemo"}), "nobody is called “Nemo”"),
        (lambda game: game.play("attack"), "is not an object"),
        (lambda game: game.play(ATTACK, 5), "dice: 5 is not a list"),
        (lambda game: game.play(ATTACK | {"dice": 5}), "dice: 5 is not a list"),
        (lambda game: Game.start(None), "must be an object"),
        (lambda game: Game.open(None), "not a Clinch link"),
        (lambda game: game.answer(3), "No roll is waiting"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.moves("Nemo"), "Nobody is called"),
        (lambda game: game.suggest("sly"), "not one of strike, capture, best"),
        (lambda game: game.suggest(who="Bron"), "no move to choose"),
        (lambda game: Game.open("https://example.org/#hello"), "not a Clinch link"),
        (lambda game: Game.start({"ruleset": "chess"}), "not a rule set"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, because):
    game = Game.start({"ruleset": "osr", "fighters": PAIR})
    before = game.link()
    with pytest.raises(Refusal, match=because):
        call(game)
    assert game.link() == before


@pytest.mark.parametrize("rng", [lambda: None, lambda: Random(1)])
def test_two_games_with_one_set_up_are_different_fights(rng):
    one, other = [
        opened(Game.start({"ruleset": "osr", "fighters": PAIR}, rng()).link()) for _ in "12"
    ]
    assert one.id != other.id


def test_two_copies_of_one_game_that_play_on_are_known_to_have_parted():
    url = Game.start({"ruleset": "osr", "fighters": PAIR}).link()
    one, other = Game.open(url), Game.open(url)
    one.play(ATTACK, [19, 2])
    other.play(ATTACK | {"do": "grab"}, [19])
    assert relation(opened(one.link()), opened(other.link())) == "diverged"


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_no_two_moves_have_one_title(ruleset_id):
    game = Game.start(about(ruleset_id).setup().examples[0] | {"ruleset": ruleset_id}, Random(3))
    titles = [move.title for move in game.moves()]
    assert sorted(titles) == sorted(set(titles))


def test_a_bot_that_names_its_device_can_open_its_own_link_for_every_move():
    url = Game.start({"ruleset": "osr", "fighters": PAIR}).link()
    for _ in range(45):
        game = Game.open(url, device="bot")
        game.play(game.moves()[0], [1])
        assert relation(opened(url), opened(game.link())) == "later"
        url = game.link()


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_every_example_plays_to_its_end(ruleset_id):
    examples = about(ruleset_id).setup().examples
    assert examples
    for example in examples:
        game = Game.start(example | {"ruleset": ruleset_id}, Random(1))
        for _ in range(500):
            if game.question:
                game.answer(game.question.answers[0])
            elif not game.is_over:
                game.play(game.suggest("strike"))
        assert game.is_over
