import pytest


@pytest.mark.parametrize(("die", "holds"), [(5, 0), (4, 1)])
def test_five_on_a_lone_d6_ends_the_hold_and_it_takes_the_turn(fight, ana, bron, die, holds):
    ana.does("grab", bron, 10)
    bron.does("break-free", die)
    assert (fight.rolls, len(fight.holds), fight.next) == ([("1d6", 5)], holds, "Ana")


@pytest.mark.parametrize(("strength", "need"), [(9, 5), (10, 5), (11, 4)])
def test_a_stronger_victim_gets_one_on_the_die(fight, ana, bron, strength, need):
    bron.has(strength=strength)
    ana.does("grab", bron, 10)
    bron.does("break-free", 4)
    assert fight.needs == [need]


def test_pinned_arms_do_not_hinder_it_and_end_with_the_hold(fight, ana, bron):
    ana.does("bearhug", bron, 10, 5)
    bron.does("break-free", 5)
    assert (fight.needs, bron.conditions) == ([5], [])


def test_only_the_held_break_free(ana, bron):
    ana.cannot("break-free", 5, because="not held")


def test_under_several_holds_the_named_one_ends(fight, ana, bron, cora):
    ana.does("grab", cora, 10)
    bron.does("grab", cora, 10)
    cora.cannot("break-free", 5, because="name one")
    cora.does("break-free", bron, 5)
    assert fight.holds == [("Ana", "Cora", "grab", "body")]


def test_breaking_a_takedown_puts_the_victim_alone_on_their_feet(ana, bron):
    ana.does("takedown", bron, 10, 5)
    bron.does("break-free", 5)
    assert (ana.conditions, bron.conditions) == (["prone"], [])


def test_another_hold_keeps_the_victim_of_a_takedown_prone(ana, bron, cora):
    ana.does("takedown", cora, 10, 5)
    bron.does("grab", cora, 10)
    cora.does("break-free", ana, 5)
    assert cora.conditions == ["prone"]


def test_breaking_any_other_hold_leaves_a_prone_victim_prone(fight, ana, bron, cora):
    ana.does("trip", cora, 10, 5)
    bron.does("grab", cora, 10)
    cora.does("break-free", 5)
    assert (fight.holds, cora.conditions) == ([], ["prone"])


def test_breaking_free_keeps_ones_own_victim(fight, ana, bron, cora):
    ana.does("grab", cora, 10)
    bron.does("grab", ana, 10)
    cora.passes()
    ana.does("break-free", 5)
    assert fight.holds == [("Ana", "Cora", "grab", "body")]
