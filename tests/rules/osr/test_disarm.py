import pytest

GRAB = [("Ana", "Bron", "grab", "body")]


@pytest.fixture
def bron(bron):
    bron.has(weapon={"name": "sword"})
    return bron


@pytest.mark.parametrize(("die", "weapon", "ground"), [(5, None, ["sword"]), (4, "sword", [])])
def test_five_drops_the_weapon_and_either_way_it_is_a_plain_grab(
    fight, ana, bron, die, weapon, ground
):
    ana.does("disarm", bron, 10, die)
    assert (bron.weapon, fight.ground, fight.holds, bron.hp) == (weapon, ground, GRAB, 6)


def test_the_victim_must_be_armed(ana, bron):
    ana.passes()
    bron.cannot("disarm", ana, 10, 5, because="Ana has no weapon")


@pytest.mark.parametrize(
    ("weapon", "need"),
    [
        ({"name": "flail"}, 4),
        ({"name": "Heavy FLAIL +1"}, 4),
        ({"name": "nunchaku", "flail": True}, 4),
        ({"name": "flail", "flail": False}, 5),
        ({"name": "mace"}, 5),
    ],
)
def test_a_flail_gives_one_on_the_die(fight, ana, bron, weapon, need):
    ana.has(weapon=weapon)
    ana.does("disarm", bron, 10, 1)
    assert fight.needs == [10, need]


@pytest.mark.parametrize(("die", "weapon"), [(4, None), (3, "sword")])
def test_a_flail_grabs_nobody_and_deals_the_die_as_rolled(fight, ana, bron, die, weapon):
    ana.has(weapon={"name": "flail", "damage": "2d8+3"})
    ana.does("disarm", bron, 10, die)
    assert (bron.weapon, bron.hp, fight.holds) == (weapon, 6 - die, [])


def test_no_bonus_on_the_die_adds_to_a_flails_damage(fight, ana, bron):
    ana.has(weapon={"name": "flail"}, dexterity=11)
    ana.does("disarm", bron, 10, 1, edge=["dexterity", "strength"], die_modifier=2)
    assert (bron.weapon, bron.hp) == (None, 5)


def test_a_flail_can_fell_its_victim_whose_weapon_drops_once(fight, ana, bron):
    ana.has(weapon={"name": "flail"})
    ana.does("disarm", bron, 10, 6)
    assert (bron.conditions, fight.ground) == (["down"], ["sword"])


def test_a_flail_leaves_an_earlier_hold_as_it_is(fight, ana, bron):
    ana.has(weapon={"name": "flail"})
    ana.does("grab", bron, 10)
    bron.passes()
    ana.does("disarm", bron, 10, 4)
    assert fight.holds == GRAB


def test_a_flail_in_a_pinned_arm_is_no_flail(fight, ana, bron):
    ana.has(weapon={"name": "flail"})
    ana.passes()
    bron.does("pin-limb", ana, 10, 5)
    ana.does("disarm", bron, 10, 4)
    assert fight.needs == [10, 5]
    assert (bron.weapon, bron.hp) == ("sword", 6)
    assert GRAB[0] in fight.holds


def test_a_flail_helps_no_other_manoeuvre(fight, ana, bron):
    ana.has(weapon={"name": "flail"})
    ana.does("trip", bron, 10, 4)
    assert (fight.needs, fight.holds, bron.hp) == ([10, 5], GRAB, 6)
