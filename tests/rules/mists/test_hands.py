import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize(
    ("tactic", "dice"),
    [("throw", [99]), ("subdue", [99]), ("tackle", [99, 1]), ("bear-hug", [99, 1])],
)
def test_taking_both_hands_drops_the_weapon_even_on_a_miss(fight, ana, bron, tactic, dice):
    ana.has(weapon="sword")
    ana.does(tactic, bron, *dice)
    assert (ana.weapon, fight.ground) == (None, ["sword"])


def test_one_hand_is_the_off_hand_and_leaves_the_weapon_to_attack(ana, bron):
    ana.has(weapon="sword")
    ana.does("grapple", bron, 1)
    bron.passes()
    assert ana.odds("attack", bron) == "16/25"


def test_a_second_victim_takes_the_weapon_hand_and_leaves_none_for_a_third(fight, ana, bron, cora):
    dan = fight.join("Dan", dexterity=1)
    ana.has(weapon="sword")
    ana.does("grapple", bron, 1)
    all_pass(bron, cora, dan)
    ana.cannot("grapple", cora, hands=2, because="holding Bron")
    ana.does("grapple", cora, 1)
    assert (fight.ground, len(fight.holds)) == (["sword"], 2)
    all_pass(bron, cora, dan)
    ana.cannot("grapple", dan, hands=1, because="no free hand")


def test_being_held_ends_none_of_ones_own_holds(fight, ana, bron):
    ana.does("grapple", bron, 1)
    bron.does("grapple", ana, 1, part="off-arm")
    assert fight.holds == [("Ana", "Bron", "body"), ("Bron", "Ana", "off-arm")]


def test_a_held_arm_is_not_free_even_for_a_new_grip_on_the_same_victim(fight, ana, bron):
    ana.has(weapon="sword")
    ana.does("grapple", bron, 1)
    bron.does("grapple", ana, 1, part="off-arm")
    ana.does("grapple", bron, 99)
    assert fight.ground == ["sword"]


@pytest.mark.parametrize(("roll", "part"), [(1, "leg"), (99, "body")])
def test_a_new_hold_replaces_the_old_one_only_if_it_is_gained(fight, ana, bron, roll, part):
    ana.does("grapple", bron, 1)
    bron.passes()
    ana.does("grapple", bron, roll, part="leg")
    assert fight.holds == [("Ana", "Bron", part)]


def test_a_new_hold_keeps_the_subduing_and_the_attempts_but_not_the_secure_time(fight, ana, bron):
    ana.has(vigor=5)
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(14)
    bron.does("break-hold", 15)
    ana.does("grapple", bron, 1, part="leg")
    assert bron.conditions == ["subdued"]
    bron.cannot("break-hold", because="secure")
    all_pass(bron, ana)
    bron.does("break-hold", 15)
    assert fight.rolls == [("5d8", 14)]


def test_letting_go_is_free_at_any_time(fight, ana, bron):
    ana.cannot("release", because="holds no one")
    ana.does("grapple", bron, 1)
    ana.does("release")
    assert (fight.holds, fight.order(2)) == ([], "BA")
