import pytest


def test_five_puts_both_prone_with_the_victim_held_down(fight, ana, bron):
    ana.does("takedown", bron, 10, 5)
    assert ana.conditions == bron.conditions == ["prone"]
    assert fight.holds == [("Ana", "Bron", "takedown", "body")]


def test_less_is_a_plain_grab(fight, ana, bron):
    ana.does("takedown", bron, 10, 4)
    assert ana.conditions == bron.conditions == []
    assert fight.holds == [("Ana", "Bron", "grab", "body")]


@pytest.mark.parametrize(("strength", "need"), [(9, 5), (10, 5), (11, 4), (30, 4)])
def test_strictly_higher_strength_gives_one_on_the_die(fight, ana, bron, strength, need):
    ana.has(strength=strength, dexterity=18)
    ana.does("takedown", bron, 10, 4)
    assert fight.needs == [10, need]
    assert bron.conditions == (["prone"] if need == 4 else [])


def test_a_holder_who_is_taken_down_lets_go(fight, ana, bron, cora):
    ana.does("grab", cora, 10)
    bron.does("takedown", ana, 10, 5)
    assert fight.holds == [("Bron", "Ana", "takedown", "body")]


def test_a_holder_taken_down_by_their_own_victim_lets_go(fight, ana, bron):
    ana.does("grab", bron, 10)
    bron.does("takedown", ana, 10, 5)
    assert fight.holds == [("Bron", "Ana", "takedown", "body")]
