import pytest


@pytest.fixture
def tackled(ana, bron):
    ana.has(levels={"tackle": 1, "brawl": 4})
    bron.has(combat=17)
    ana.does("tackle-and-pin", bron, 5)


def test_a_hit_holds_the_body_and_only_tackle_levels_count(fight, tackled):
    assert (fight.needs, fight.holds) == ([59], [("Ana", "Bron", "body")])


def test_a_test_at_a_quarter_of_the_victims_combat_pins_them(fight, ana, bron, tackled):
    bron.passes()
    ana.continues(15)
    assert (fight.rolls, fight.holds) == ([("5d8", 15)], [("Ana", "Bron", "body")])
    assert (ana.conditions, bron.conditions) == (["prone"], ["prone", "subdued"])


def test_failure_ends_the_hold_and_bashes_both_at_vigor_plus_two(fight, ana, bron, tackled):
    bron.passes()
    ana.continues(16, 5, 4)
    assert (fight.holds, bron.conditions, ana.conditions) == ([], ["prone"], [])


def test_standing_up_lets_the_pinned_victim_go(fight, ana, bron, tackled):
    bron.passes()
    ana.continues(15)
    bron.passes()
    ana.does("stand")
    assert (fight.holds, ana.conditions, bron.conditions) == ([], [], ["prone"])
