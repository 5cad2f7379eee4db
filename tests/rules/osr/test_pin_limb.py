import pytest


@pytest.mark.parametrize("part", ["weapon-arm", "off-arm", "leg"])
def test_five_pins_the_named_limb(fight, ana, bron, part):
    ana.does("pin-limb", bron, 10, 5, part=part)
    assert fight.rolls == [("1d20", 10), ("1d6", 5)]
    assert fight.holds == [("Ana", "Bron", "pin-limb", part)]
    assert (bron.hp, bron.conditions) == (6, [])


def test_the_weapon_arm_is_pinned_if_no_limb_is_named(fight, ana, bron):
    ana.does("pin-limb", bron, 10, 6)
    assert fight.holds == [("Ana", "Bron", "pin-limb", "weapon-arm")]


def test_only_a_limb_can_be_pinned(ana, bron):
    ana.cannot("pin-limb", bron, 10, 5, part="body", because="limb")


def test_on_less_than_five_the_victim_is_free_however_strong_the_attacker(fight, ana, bron):
    ana.has(strength=18, dexterity=18)
    ana.does("pin-limb", bron, 10, 4)
    assert fight.holds == []


def test_a_failed_pin_loses_this_attackers_earlier_hold_and_nobody_elses(fight, ana, bron, cora):
    ana.does("grab", bron, 10)
    bron.passes()
    cora.does("grab", bron, 10)
    ana.does("pin-limb", bron, 10, 4)
    assert fight.holds == [("Cora", "Bron", "grab", "body")]


@pytest.mark.parametrize(
    ("part", "dice"), [("weapon-arm", "1d2"), ("off-arm", "1d8"), ("leg", "1d8")]
)
def test_only_a_pinned_weapon_arm_stops_the_weapon(fight, ana, bron, part, dice):
    bron.has(weapon={"name": "sword", "damage": "1d8"})
    ana.does("pin-limb", bron, 10, 5, part=part)
    bron.does("attack", ana, 10, 2)
    assert fight.rolls == [("1d20", 10), (dice, None)]
    assert bron.weapon == "sword"


@pytest.mark.parametrize("part", ["weapon-arm", "off-arm", "leg"])
@pytest.mark.parametrize("manoeuvre", ["bearhug", "choke", "trip", "takedown"])
def test_a_pinned_arm_stops_hugs_and_chokes_and_a_pinned_leg_stops_trips(
    fight, ana, bron, part, manoeuvre
):
    ana.does("pin-limb", bron, 10, 5, part=part)
    if manoeuvre in (["trip"] if part == "leg" else ["bearhug", "choke"]):
        bron.cannot(manoeuvre, ana, 10, 1, because="is pinned")
    else:
        bron.does(manoeuvre, ana, 10, 1)
        assert fight.needs == [10, 5]
