import pytest


def test_a_hit_is_a_plain_grab_with_no_effect_die_and_no_damage(fight, ana, bron):
    ana.does("grab", bron, 10)
    assert fight.rolls == [("1d20", 10)]
    assert fight.holds == [("Ana", "Bron", "grab", "body")]
    assert (bron.hp, bron.conditions) == (6, [])


@pytest.mark.parametrize(
    "manoeuvre", ["grab", "pin-limb", "disarm", "takedown", "trip", "bearhug", "choke"]
)
def test_a_miss_rolls_no_effect_die_and_takes_no_hold(fight, ana, bron, manoeuvre):
    bron.has(weapon={"name": "sword"})
    ana.does(manoeuvre, bron, 9)
    assert (fight.holds, fight.next) == ([], "Bron")


def test_a_holder_cannot_grab_their_own_victim(ana, bron):
    ana.does("grab", bron, 10)
    bron.passes()
    ana.cannot("grab", bron, 10, because="already holds Bron")


def test_a_victim_may_grab_back(fight, ana, bron):
    ana.does("grab", bron, 10)
    bron.does("grab", ana, 10)
    assert fight.holds == [("Ana", "Bron", "grab", "body"), ("Bron", "Ana", "grab", "body")]


def test_nobody_grabs_themselves(ana, bron):
    ana.cannot("grab", ana, 10, because="somebody else")
