import pytest


def test_five_puts_the_victim_alone_prone(fight, ana, bron):
    ana.does("trip", bron, 10, 5)
    assert (ana.conditions, bron.conditions, fight.holds) == ([], ["prone"], [])


def test_less_is_a_plain_grab(fight, ana, bron):
    ana.does("trip", bron, 10, 4)
    assert (bron.conditions, fight.holds) == ([], [("Ana", "Bron", "grab", "body")])


@pytest.mark.parametrize(("dexterity", "need"), [(9, 5), (10, 5), (11, 4)])
def test_strictly_higher_dexterity_gives_one_on_the_die(fight, ana, bron, dexterity, need):
    ana.has(dexterity=dexterity, strength=18)
    ana.does("trip", bron, 10, 4)
    assert fight.needs == [10, need]


def test_a_trip_ends_the_trippers_hold_and_nobody_elses(fight, ana, bron, cora):
    ana.does("grab", bron, 10)
    bron.passes()
    cora.does("grab", bron, 10)
    ana.does("trip", bron, 10, 5)
    assert fight.holds == [("Cora", "Bron", "grab", "body")]


def test_a_tripped_holder_lets_go(fight, ana, bron, cora):
    ana.does("grab", cora, 10)
    bron.does("trip", ana, 10, 5)
    assert fight.holds == []


def test_a_holder_tripped_by_their_own_victim_lets_go(fight, ana, bron):
    ana.does("grab", bron, 10)
    bron.does("trip", ana, 10, 5)
    assert (fight.holds, ana.conditions) == ([], ["prone"])
