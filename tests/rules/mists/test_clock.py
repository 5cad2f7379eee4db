import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize(
    ("hers", "his", "order"),
    [(4, 3, "ABABABAAB"), (2, 5, "ABBBABBAB"), (3, 6, "ABBABBABB"), (0.5, 1, "ABBABBAB")],
)
def test_blows_are_spread_evenly_and_exactly_over_the_turn(fight, ana, bron, hers, his, order):
    ana.has(blows=hers)
    bron.has(blows=his)
    assert fight.order(len(order)) == order


def test_a_turn_is_twenty_seconds(fight, ana, bron):
    all_pass(*[ana, bron] * 3, ana)
    assert fight.turn == 1
    bron.passes()
    assert fight.turn == 2


def test_half_a_blow_comes_in_odd_turns(fight, ana, bron):
    ana.has(blows=0.5)
    bron.has(blows=0.5)
    all_pass(ana, bron)
    assert fight.turn == 3


@pytest.mark.parametrize(
    ("dexterity", "weapon", "first"),
    [
        (20, None, "Ana"),
        (21, None, "Bron"),
        (19, "dagger", "Ana"),
        (20, "dagger", "Bron"),
        (18, "club", "Ana"),
        (19, "club", "Bron"),
        (17, "sword", "Ana"),
        (18, "sword", "Bron"),
        (17, "axe", "Ana"),
        (18, "axe", "Bron"),
        (14, "spear", "Ana"),
        (15, "spear", "Bron"),
    ],
)
def test_at_one_instant_dexterity_plus_length_goes_first_then_the_roster(
    fight, bron, dexterity, weapon, first
):
    bron.has(dexterity=dexterity, weapon=weapon)
    assert fight.next == first


def test_only_the_weapon_now_in_hand_gives_length(fight, ana, bron):
    bron.has(dexterity=15, weapon="spear")
    bron.does("throw", ana, 99)
    assert fight.order(3) == "AAB"


def test_nobody_acts_on_anothers_blow(ana, bron):
    bron.cannot("attack", ana, because="Ana’s blow")


@pytest.mark.parametrize(("by_list", "order"), [(False, "BA"), (True, "AB")])
def test_a_house_rule_leaves_one_instant_to_the_list(fight, ana, bron, by_list, order):
    fight.settings(by_list=by_list)
    bron.has(dexterity=15, weapon="spear")
    assert fight.order(2) == order
