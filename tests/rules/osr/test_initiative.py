import pytest

from tests.support.scripting import all_pass


def test_by_default_each_acts_once_a_round_in_roster_order(fight, ana, bron, cora):
    cora.has(dexterity=18)
    bron.cannot("pass", because="Ana’s turn")
    all_pass(ana, bron)
    assert fight.turn == 1
    cora.passes()
    assert (fight.turn, fight.order(3)) == (2, "ABC")


def test_rounds_are_only_called_by_hand_on_paper(fight, bron):
    fight.refuses({"do": "next-round"}, because="Rounds end by themselves")


@pytest.fixture
def sides(fight, ana, bron, cora):
    fight.settings(initiative="side")
    ana.has(side="party")
    cora.has(side="party")
    fight.script["dice"] = [6, 1]


@pytest.mark.parametrize(("dice", "order"), [([5, 2], "ACB"), ([2, 5], "BAC"), ([3, 3], "ACB")])
def test_the_highest_side_goes_first_ties_keep_the_roster_and_none_interleave(
    fight, sides, dice, order
):
    fight.script["dice"] = dice
    assert fight.order(3) == order


def test_sides_roll_again_each_round(fight, ana, bron, cora, sides):
    all_pass(ana, cora)
    bron.passes(1, 6)
    assert fight.rolls == [("1d6", None)] * 2
    assert (fight.turn, fight.order(3)) == (2, "BAC")


def test_a_tie_goes_by_the_roster_and_not_by_the_last_round(fight, ana, bron, cora, sides):
    fight.script["dice"] = [1, 6]
    all_pass(bron, ana)
    cora.passes(4, 4)
    assert fight.order(3) == "ACB"


def test_a_side_that_is_all_out_does_not_roll(fight, ana, bron, cora, sides):
    ana.does("choke", bron, 10, 5)
    cora.passes(3)
    assert (fight.turn, fight.next) == (2, "Ana")


def test_a_side_keeps_its_place_in_the_rolling_when_its_first_fighter_is_out(
    fight, ana, bron, cora, sides
):
    fight.script["dice"] = [1, 6]
    bron.does("choke", ana, 10, 5)
    cora.passes(6, 1)
    assert fight.next == "Cora"


def test_on_paper_anyone_acts_as_often_as_they_like(fight, ana, bron):
    fight.settings(initiative="table")
    for _ in range(3):
        bron.does("attack", ana, 10, 1)
    assert (fight.turn, fight.next, ana.hp) == (1, None, 3)
    assert ana.odds("grab", bron) == bron.odds("grab", ana) == "11/20"


def test_on_paper_those_who_are_out_still_cannot_act(fight, ana, bron):
    fight.settings(initiative="table")
    ana.does("choke", bron, 10, 5)
    bron.cannot("pass", because="out of the fight")


def test_on_paper_a_new_round_deals_all_crushing_by_the_holders_roster_order(
    fight, ana, bron, cora
):
    fight.settings(initiative="table")
    ana.has(crush="1d4")
    bron.has(crush="1d8")
    cora.has(hp=20)
    bron.does("bearhug", cora, 10, 1, 1)
    ana.does("bearhug", cora, 10, 1, 1)
    fight.next_round(4, 8)
    assert fight.rolls == [("1d4", None), ("1d8", None)]
    assert (fight.turn, cora.hp) == (2, 6)
