import pytest


@pytest.mark.parametrize(("hands", "chance"), [(1, 49), (2, 59)])
def test_the_grab_takes_one_hand_or_two_at_full_skill(fight, ana, bron, hands, chance):
    bron.has(weapon="sword")
    ana.does("disarm", bron, chance + 1, hands=hands)
    assert (fight.needs, fight.holds) == ([chance], [])


def test_the_victim_must_be_armed(ana, bron):
    ana.cannot("disarm", bron, because="no weapon")


@pytest.fixture
def grabbed(ana, bron):
    bron.has(weapon="sword")
    ana.has(levels={"grapple": 2})
    ana.does("disarm", bron, 1)
    bron.passes()


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("dagger", "5d8"), ("club", "4d8"), ("sword", "3d8"), ("spear", "3d8"), ("axe", "2d8")],
)
def test_a_test_at_the_weapons_base_blows_drops_it_and_the_hold_stays(
    fight, ana, bron, grabbed, weapon, dice
):
    bron.has(weapon=weapon)
    ana.continues(16)
    assert (fight.rolls, bron.weapon, fight.ground) == ([(dice, 16)], None, [weapon])
    assert fight.holds == [("Ana", "Bron", "body")]


def test_success_gives_an_opening(fight, ana, grabbed):
    ana.continues(16, 14, opening=True)
    assert (fight.holds, fight.ground) == ([], ["sword"])


def test_failure_ends_the_hold(fight, ana, bron, grabbed):
    ana.continues(17, opening=True)
    assert (fight.holds, bron.weapon) == ([], "sword")


def test_the_blow_is_lost_if_the_weapon_has_left_the_hand(fight, ana, bron):
    bron.has(weapon="sword")
    ana.does("disarm", bron, 1)
    bron.does("grapple", ana, 99, hands=2)
    assert (fight.next, fight.holds) == ("Bron", [("Ana", "Bron", "body")])
