import pytest

from tests.support.scripting import all_pass


def test_standing_takes_the_turn(fight, ana, bron):
    ana.does("trip", bron, 10, 5)
    bron.does("stand")
    assert (bron.conditions, fight.next) == ([], "Ana")


def test_only_the_prone_and_unheld_stand(ana, bron):
    ana.cannot("stand", because="not prone")
    ana.does("takedown", bron, 10, 5)
    bron.cannot("stand", because="Bron is held")


def test_standing_lets_go_of_a_victim_held_down(fight, ana, bron):
    ana.does("takedown", bron, 10, 5)
    bron.passes()
    ana.does("stand")
    assert (fight.holds, ana.conditions, bron.conditions) == ([], [], ["prone"])


def test_standing_keeps_any_other_hold(fight, ana, bron):
    ana.does("trip", bron, 10, 5)
    bron.does("grab", ana, 12)
    ana.passes()
    bron.does("stand")
    assert fight.holds == [("Bron", "Ana", "grab", "body")]


def test_a_weapon_picked_up_keeps_its_damage(fight, ana, bron):
    bron.has(weapon={"name": "axe", "damage": "1d10"})
    ana.cannot("pick-up", because="No weapon")
    ana.does("disarm", bron, 10, 5)
    bron.passes()
    ana.does("pick-up")
    bron.passes()
    ana.does("attack", bron, 10, 1)
    assert (ana.weapon, fight.ground, fight.rolls[1]) == ("axe", [], ("1d10", None))


def test_picking_up_needs_an_empty_hand_on_an_unpinned_arm(ana, bron, cora):
    bron.has(weapon={"name": "club"})
    cora.has(weapon={"name": "axe"})
    ana.does("disarm", cora, 10, 5)
    bron.cannot("pick-up", because="armed already")
    bron.does("pin-limb", cora, 10, 5)
    cora.cannot("pick-up", because="weapon arm is pinned")


@pytest.fixture
def both_disarmed(ana, bron, cora):
    ana.has(attacks=3)
    bron.has(weapon={"name": "sword", "damage": "1d8"})
    cora.has(weapon={"name": "sword", "damage": "1d12"})
    ana.does("disarm", cora, 10, 5)
    ana.does("disarm", bron, 10, 5)


def test_one_of_several_weapons_must_be_named(fight, ana, cora, both_disarmed):
    cora.has(weapon={"name": "axe"})
    ana.cannot("pick-up", because="name one")
    ana.cannot("pick-up", weapon="mace", because="mace")
    ana.does("pick-up", weapon="sword")
    assert (ana.weapon, fight.ground) == ("sword", ["axe"])


def test_of_two_with_one_name_the_first_dropped_is_picked_up(fight, ana, bron, cora, both_disarmed):
    ana.does("pick-up")
    all_pass(bron, cora)
    ana.does("attack", bron, 10, 1)
    assert fight.rolls[1] == ("1d12", None)
