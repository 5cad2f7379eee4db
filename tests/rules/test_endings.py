"""Endings are named by what really changed, and an aim is a state of the fight."""

from dataclasses import replace

import pytest

from rules.analysis.endings import endings
from rules.analysis.work import finished
from rules.engine.definitions.aims import DISARMED, FLOORED, FREED
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.moves.edits import MakeHold
from rules.engine.values.chance import Chance, Odds
from rules.text.figures import figure, guesses, shares
from rules.text.ways import ending_words, resisted, ways_to
from tests.support.table import ANA, BRON, Table

QUICK = {"dexterity": 20}


def told(table, *move, **details):
    return [ending_words(e) for e in finished(endings(*table.question(*move, **details)))]


def test_a_failure_that_changes_nothing_says_so():
    assert told(Table("osr", {}, {}), ANA, "trip", BRON) == [
        "It works",
        "It fails, and nothing changes",
        "It fails: Ana has hold of Bron",
    ]


def test_a_dropped_spear_and_a_spent_blow_are_named():
    found = told(Table("mists", QUICK | {"weapon": "spear"}, {}), ANA, "tackle", BRON)
    assert all("Ana drops the spear" in words for words in found[1:])
    assert "It fails: Ana drops the spear, and Ana’s next blow is spent" in found


def test_a_harder_next_break_is_named():
    table = Table("mists", QUICK | {"vigor": 1}, {})
    table.act(ANA, "grapple", BRON, 1)
    table.act(BRON, "pass")
    table.act(ANA, "pass")
    assert told(table, BRON, "break-hold")[1:] == ["It fails: Bron’s next break is a die harder"]


def test_letting_go_of_another_is_named():
    table = Table("osr", {}, {}, {})
    table.rule(MakeHold(ANA, 3, "grab"))
    assert told(table, ANA, "attack", BRON)[1:] == ["It fails: Cora is free of Ana"]


@pytest.fixture
def off_arm_held():
    """By a third, so that Bron's grapple-parry would take his sword hand."""
    table = Table("mists", QUICK, {"weapon": "sword", "levels": {"grapple": 20}}, {})
    table.rule(MakeHold(3, BRON, "off-arm"))
    return table


def test_a_defence_that_drops_the_sword_is_no_defence_against_being_disarmed(off_arm_held):
    table = off_arm_held
    assert (
        finished(figure(*table.question(ANA, "disarm", BRON, defence="grapple-parry"))).percent()
        == "100%"
    )
    ways = finished(ways_to(table.ruleset, table.position, ANA, BRON, DISARMED))
    assert [way.option.label for way in ways] == ["Disarm", "Take weapon", "Break bone"]
    assert all("against Parry" in way.caption and way.figure.odds.low.ways for way in ways)
    words, _ = finished(resisted(*table.question(ANA, "disarm", BRON)))
    assert words == "Bron’s best choice is Parry. The chance then that Bron is disarmed:"


def test_the_endings_agree_with_the_button_when_a_defence_gives_the_aim_away(off_arm_held):
    question = off_arm_held.question(ANA, "disarm", BRON, defence="grapple-parry")
    (ending,) = finished(endings(*question))
    assert (ending_words(ending), ending.odds) == ("It works", finished(figure(*question)).odds)


def test_no_guess_at_armor_gainsays_an_aim_that_is_given_away():
    table = Table("mists", QUICK, {"weapon": "sword", "armor": None}, {})
    table.rule(MakeHold(3, BRON, "off-arm"))
    assert finished(guesses(*table.question(ANA, "disarm", BRON, defence="grapple-parry"))) == []


def test_an_aim_counts_the_bash_of_a_first_blow():
    table = Table("mists", QUICK, {"knows": []})
    ways = {
        w.option.label: w.figure.odds.low
        for w in finished(ways_to(table.ruleset, table.position, ANA, BRON, FLOORED))
    }
    # 62 rolls hit, 12 of them Bash, and a Bash floors on 4 faces of 10.
    assert ways["Throw"] == Chance(50 * 40 + 12 * 64, 100 * 100)


def test_felling_a_holder_is_a_way_to_get_free():
    table = Table("osr", {}, {})
    table.rule(MakeHold(BRON, ANA, "grab"))
    ways = finished(ways_to(table.ruleset, table.position, ANA, BRON, FREED))
    assert [way.option.label for way in ways] == ["Break free", "Takedown", "Trip", "Choke"]


def test_a_chance_and_its_opposite_always_come_to_100():
    for ways in range(5, 996):
        chance = Chance(ways, 1000)
        assert chance.scaled(100) + chance.opposite().scaled(100) == 100


def test_the_shares_of_a_whole_come_to_100():
    third = Odds(Chance(1, 3), Chance(1, 3))
    assert shares([third] * 3) == ["33%", "34%", "33%"]
    assert shares([third, replace(third, high=Chance(1, 2))]) == ["33%", "33–50%"]
    assert shares([third, replace(third, high=Chance(2, 3))]) == ["33%", "?"]


UNTOLD = "It fails, and what follows depends on numbers that only the GM has"


def hide(table, known_side):
    table.fight = hidden_from(table.fight, known_side)


def test_failures_that_turn_on_an_unknown_amount_are_not_guessed_at():
    table = Table("osr", {"side": "Foes"}, {"side": "Party"})
    hide(table, "Party")
    assert told(table, ANA, "bearhug", BRON) == ["It works", UNTOLD]


def test_failures_that_turn_on_a_yes_or_no_are_still_told_apart():
    known, hidden = Table("osr", {}, {}), Table("osr", {}, {"ac": None})
    assert sorted(told(hidden, ANA, "trip", BRON)) == sorted(told(known, ANA, "trip", BRON))


def test_an_unknown_vigor_gives_no_false_range_for_a_tackle():
    table = Table("mists", QUICK | {"side": "Foes", "strength": 22}, {"side": "Party"})
    truth = finished(endings(*table.question(ANA, "tackle", BRON)))[0].odds.low
    hide(table, "Party")
    works, fails = finished(endings(*table.question(ANA, "tackle", BRON)))
    assert works.odds.low < truth < works.odds.high
    assert (ending_words(fails), fails.odds) == (UNTOLD, works.odds.opposite())


@pytest.mark.parametrize("known_side", ["Party", "Neither"])
@pytest.mark.parametrize("work", [endings, figure])
def test_a_bear_hug_by_an_unknown_fighter_takes_few_runs(work, known_side):
    table = Table("mists", QUICK | {"side": "Foes"}, {"side": "Party"})
    hide(table, known_side)
    assert len(list(work(*table.question(ANA, "bear-hug", BRON, defence="dodge")))) < 400
