import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize(("die", "holds"), [(5, 0), (4, 1)])
def test_a_friend_spends_their_turn_on_the_victims_roll(fight, ana, bron, cora, die, holds):
    ana.does("grab", cora, 10)
    bron.does("pull-off", ana, die)
    assert (fight.rolls, len(fight.holds), fight.next) == ([("1d6", 5)], holds, "Cora")


@pytest.mark.parametrize(("friend", "victim", "need"), [(11, 3, 4), (10, 18, 5)])
def test_the_friends_own_strength_counts(fight, ana, bron, cora, friend, victim, need):
    bron.has(strength=friend)
    cora.has(strength=victim)
    ana.does("grab", cora, 10)
    bron.does("pull-off", ana, 4)
    assert fight.needs == [need]


def test_pulling_off_a_takedown_puts_the_victim_on_their_feet(ana, bron, cora):
    ana.does("takedown", cora, 10, 5)
    bron.does("pull-off", ana, 5)
    assert cora.conditions == []


def test_it_is_a_whole_turn_even_with_several_attacks(fight, ana, bron, cora):
    bron.has(attacks=3)
    ana.does("grab", cora, 10)
    bron.does("pull-off", ana, 1)
    assert fight.next == "Cora"


def test_a_held_fighter_pulls_nobody_off(ana, bron, cora):
    ana.does("grab", cora, 10)
    bron.does("grab", ana, 10)
    cora.cannot("pull-off", bron, 5, because="Cora is held")


def test_the_target_must_be_holding_someone(ana, bron):
    ana.cannot("pull-off", bron, 5, because="Bron is not holding")


def test_pulling_off_somebody_else_lets_ones_own_victim_go(fight, ana, bron, cora):
    dan = fight.join("Dan")
    ana.does("grab", cora, 10)
    bron.does("grab", dan, 10)
    all_pass(cora, dan)
    ana.does("pull-off", bron, 1)
    assert fight.holds == [("Bron", "Dan", "grab", "body")]
