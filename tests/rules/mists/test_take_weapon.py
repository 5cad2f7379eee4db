import pytest


@pytest.fixture
def bron(bron):
    bron.has(weapon="sword", strength=13)
    return bron


@pytest.fixture
def grabbed(ana, bron):
    ana.does("take-weapon", bron, 1)
    bron.passes()


def test_the_grab_is_one_hand_on_the_weapon_arm_at_half_skill(fight, ana, bron):
    ana.cannot("take-weapon", bron, part="body", because="does not work on the body")
    ana.cannot("take-weapon", bron, hands=2, because="not done with two")
    ana.does("take-weapon", bron, 32)
    assert (fight.needs, fight.holds) == ([32], [("Ana", "Bron", "weapon-arm")])


def test_the_victim_must_be_armed(ana, bron):
    ana.passes()
    bron.cannot("take-weapon", ana, because="no weapon")


def test_a_test_at_a_quarter_of_the_victims_strength_takes_the_weapon(fight, ana, bron, grabbed):
    ana.continues(14)
    assert (fight.rolls, ana.weapon, bron.weapon, fight.ground) == (
        [("4d8", 14)],
        "sword",
        None,
        [],
    )
    assert fight.holds == [("Ana", "Bron", "weapon-arm")]


def test_success_gives_an_opening(fight, ana, grabbed):
    ana.continues(14, 14, opening=True)
    assert (fight.holds, ana.weapon) == ([], "sword")


def test_failure_ends_the_hold(fight, ana, bron, grabbed):
    ana.continues(15)
    assert (fight.holds, ana.weapon, bron.weapon) == ([], None, "sword")


def test_an_armed_taker_carries_it_and_drops_both_on_going_out(fight, ana, bron, grabbed):
    ana.has(weapon="club", stamina=1)
    ana.continues(14)
    assert (ana.weapon, bron.weapon, fight.ground) == ("club", None, [])
    bron.does("off-hand-attack", ana, 1, 31, 1)
    assert fight.ground == ["club", "sword"]


def test_a_taker_whose_weapon_arm_is_held_carries_it_to_pick_up_later(fight, ana, bron):
    ana.does("take-weapon", bron, 1)
    bron.does("grapple", ana, 1, part="weapon-arm")
    ana.continues(14)
    assert (ana.weapon, bron.weapon, fight.ground) == (None, None, [])
    bron.does("release")
    bron.passes()
    ana.does("pick-up")
    assert ana.weapon == "sword"
