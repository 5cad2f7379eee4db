import pytest

from tests.support.third import SWORD


@pytest.fixture
def round_two(tracked, ana, bron):
    ana.does("grapple", bron, 20)
    ana.does("end-turn")
    bron.does("end-turn")


def test_a_hold_lapses_in_a_turn_without_a_check(fight, round_two, ana):
    assert fight.holds == [("Ana", "Bron")]
    ana.does("end-turn")
    assert fight.holds == []


def test_on_paper_it_lapses_as_the_next_round_ends(fight, held):
    fight.next_round()
    assert fight.holds == []


def test_keeping_it_is_a_standard_action(fight, round_two, ana, bron):
    ana.has(bab=6)
    ana.does("pin", bron, 2)
    ana.cannot("damage", bron, because="Ana has only a move action left")


@pytest.mark.parametrize(("dice", "holds"), [((1, 2), 1), ((2, 1), 1), ((1, 1), 0)])
def test_greater_grapple_gives_two_checks_and_needs_one(fight, tracked, ana, bron, dice, holds):
    ana.has(feats=["improved-grapple", "greater-grapple"])
    ana.does("grapple", bron, 20)
    ana.does("move", bron, 1)
    bron.does("end-turn")
    for die in dice:
        ana.does("move", bron, die)
    assert (fight.next, len(fight.holds)) == ("Bron", holds)


def test_a_trip_replaces_an_attack_and_a_grapple_does_not(fight, tracked, ana, bron):
    ana.has(bab=6, weapons=[SWORD])
    ana.does("attack", bron, 2)
    ana.cannot("grapple", bron, because="Ana has only")
    ana.does("trip", bron, 9)
    assert (fight.needs, fight.next) == ([9], "Bron")
