import pytest

CLAWS = {"name": "claws", "damage": "1d4", "natural": True}


def test_a_monster_takes_as_many_actions_as_it_has_attacks(fight, ana, bron):
    ana.has(attacks=3)
    for _ in range(2):
        ana.does("attack", bron, 2)
        ana.does("grab", bron, 10)
        ana.does("release")
        assert fight.next == "Ana"
        ana.does("attack", bron, 2)
        assert fight.next == "Bron"
        bron.passes()


@pytest.mark.parametrize(
    ("before", "action", "dice"),
    [("takedown", "break-free", [1]), ("trip", "stand", []), ("trip", "pass", [])],
)
def test_breaking_free_standing_and_passing_end_the_turn(fight, ana, bron, before, action, dice):
    bron.has(attacks=3)
    ana.does(before, bron, 10, 5)
    bron.does(action, *dice)
    assert fight.next == "Ana"


def test_picking_up_ends_the_turn(fight, ana, bron):
    bron.has(attacks=3, weapon={"name": "sword"})
    ana.does("disarm", bron, 10, 5)
    bron.does("pick-up")
    assert fight.next == "Ana"


def test_a_natural_weapon_cannot_be_disarmed(ana, bron):
    bron.has(weapon=CLAWS)
    ana.cannot("disarm", bron, because="no weapon")


def test_a_natural_weapon_is_not_dropped_by_going_out(fight, ana, bron):
    bron.has(weapon=CLAWS)
    ana.does("choke", bron, 10, 5)
    assert (bron.weapon, fight.ground) == ("claws", [])


def test_crush_dice_replace_the_hugs_one_point_whatever_the_strengths(fight, ana, bron):
    ana.has(crush="2d4+1", strength=3)
    bron.has(hp=20)
    ana.does("bearhug", bron, 10, 1, 5)
    assert bron.hp == 14
    bron.passes(8)
    assert (fight.rolls, bron.hp) == ([("2d4", None)], 5)


def test_crush_dice_are_not_for_a_choke(ana, bron):
    ana.has(crush="2d4", strength=11)
    ana.does("choke", bron, 10, 1)
    assert bron.hp == 5


@pytest.mark.parametrize(
    "manoeuvre", ["pin-limb", "disarm", "takedown", "trip", "bearhug", "choke"]
)
def test_resistance_comes_off_every_manoeuvres_effect_die(fight, ana, bron, manoeuvre):
    bron.has(resists=3, weapon={"name": "club"})
    ana.does(manoeuvre, bron, 10, 6)
    assert (fight.needs, bron.conditions, bron.weapon) == ([10, 8], [], "club")


def test_resistance_does_not_hinder_breaking_free(fight, ana, bron):
    ana.has(resists=3)
    ana.does("grab", bron, 10)
    bron.does("break-free", 5)
    assert (fight.needs, fight.holds) == ([5], [])
