import pytest

from tests.support.scripting import all_pass


def test_the_grab_is_one_handed_at_half_skill(fight, ana, bron):
    ana.has(levels={"grapple": 1})
    ana.cannot("grab-and-strike", bron, hands=2, because="not done with two")
    ana.does("grab-and-strike", bron, 45)
    assert (fight.needs, fight.holds) == ([35 + 7 + 2], [])


@pytest.fixture
def grabbed(ana, bron):
    ana.does("grab-and-strike", bron, 1)
    bron.passes()


@pytest.mark.parametrize(
    ("weapon", "chance", "damage"), [(None, 79, "1d4"), ("axe", 79, "1d10"), ("club", 69, "1d6")]
)
def test_the_other_hand_strikes_at_full_skill_and_ten_more(
    fight, ana, bron, grabbed, weapon, chance, damage
):
    ana.has(weapon=weapon, levels={"brawl": 1, "axe": 2, "grapple": 6})
    ana.continues(chance, 31, 4)
    assert fight.rolls == [("1d100", chance), ("1d100", None), (damage, None)]
    assert (bron.stamina, fight.holds) == (20, [])


def test_the_hold_ends_on_a_miss_too(fight, ana, bron, grabbed):
    ana.continues(75)
    assert (bron.stamina, fight.holds) == (24, [])


@pytest.mark.parametrize("location", [17, 20])
def test_seven_is_also_a_critical_digit(ana, bron, grabbed, location):
    ana.continues(1, location, 4, 1)
    assert bron.body == 7


def test_the_strike_can_bash(ana, bron, grabbed):
    ana.continues(5, 31, 1, 7)
    assert bron.conditions == ["prone"]


def test_the_strike_cannot_be_defended_against(ana, grabbed):
    ana.cannot("continue", 99, defence="parry", because="defend")


def test_the_strike_takes_its_own_hands_column_of_the_hold_table(fight, ana, bron):
    ana.does("grab-and-strike", bron, 1)
    bron.does("grapple", ana, 1, part="off-arm")
    ana.continues(99)
    assert fight.needs == [84]


def test_the_blow_is_lost_if_the_striking_arm_is_held(fight, ana, bron):
    ana.does("grab-and-strike", bron, 1)
    bron.does("grapple", ana, 1, part="weapon-arm")
    assert fight.next == "Bron"
    assert ("Ana", "Bron", "body") in fight.holds


def test_the_blow_is_lost_if_the_striking_hand_has_caught_somebody(fight, ana, bron, cora):
    ana.does("grapple", cora, 1, hands=1)
    all_pass(bron, cora)
    ana.does("grab-and-strike", bron, 1)
    all_pass(bron, cora)
    assert fight.next == "Bron"


def test_a_grab_with_the_weapon_hand_leaves_the_off_fist_to_strike(fight, ana, bron, cora):
    ana.has(weapon="axe")
    ana.does("grapple", cora, 1)
    all_pass(bron, cora)
    ana.does("grab-and-strike", bron, 1)
    ana.does("release", cora)
    all_pass(bron, cora)
    ana.continues(1, 31, 1)
    assert fight.rolls == [("1d100", 74), ("1d100", None), ("1d4", None)]
    assert fight.ground == ["axe"]
