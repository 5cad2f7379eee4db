import pytest


@pytest.mark.parametrize(
    ("ac", "bonus", "modifier", "need"),
    [(10, 0, 0, 10), (16, 3, 0, 13), (16, 3, 2, 11), (12, -1, -2, 15)],
)
def test_an_attack_hits_on_the_armor_class_or_more(fight, ana, bron, ac, bonus, modifier, need):
    ana.has(attack_bonus=bonus)
    bron.has(ac=ac)
    ana.does("attack", bron, need - 1, modifier=modifier)
    bron.passes()
    ana.does("attack", bron, need, 2, modifier=modifier)
    assert (fight.needs, bron.hp) == ([need, None], 4)


@pytest.mark.parametrize(
    ("weapon", "dice", "die", "damage"),
    [
        (None, "1d2", 2, 2),
        ({"name": "club"}, "1d6", 5, 5),
        ({"name": "axe", "damage": "d8"}, "1d8", 8, 8),
        ({"name": "maul", "damage": "2d6+1"}, "2d6", 7, 8),
        ({"name": "pin", "damage": "1d4-3"}, "1d4", 1, 1),
    ],
)
def test_a_hit_deals_the_weapons_damage_and_at_least_one(
    fight, ana, bron, weapon, dice, die, damage
):
    ana.has(weapon=weapon)
    bron.has(hp=20)
    ana.does("attack", bron, 10, die)
    assert (fight.rolls[1], bron.hp) == ((dice, None), 20 - damage)


def test_a_natural_twenty_always_hits(fight, ana, bron):
    bron.has(ac=30)
    ana.does("attack", bron, 20, 1)
    assert (fight.needs, bron.hp) == ([30, None], 5)


def test_a_natural_one_always_misses(fight, ana, bron):
    ana.has(attack_bonus=15)
    ana.does("attack", bron, 1)
    assert (fight.needs, bron.hp) == ([-5], 6)


def test_hit_points_stop_at_zero_and_the_fighter_is_out(fight, ana, bron, cora):
    ana.has(weapon={"name": "maul", "damage": "2d6"})
    bron.has(weapon={"name": "sword"})
    ana.does("attack", bron, 10, 12)
    assert (bron.hp, bron.conditions, bron.weapon, fight.ground) == (0, ["down"], None, ["sword"])
    assert fight.order(3) == "CAC"


@pytest.mark.parametrize("action", ["attack", "grab", "choke", "improvise"])
def test_a_fighter_who_is_out_is_no_target(ana, bron, action):
    ana.does("choke", bron, 10, 5)
    ana.cannot(action, bron, because="out of the fight")


def test_going_out_ends_holds_both_by_and_on_the_fighter(fight, ana, bron, cora):
    bron.has(hp=1)
    ana.does("grab", bron, 10)
    bron.does("grab", ana, 10)
    cora.does("attack", bron, 10, 1)
    assert fight.holds == []


@pytest.mark.parametrize(
    ("dice", "because"),
    [
        ([21], "cannot show"),
        ([10, 3], "cannot show"),
        ([10], "too few dice"),
        ([9, 1], "left over"),
    ],
)
def test_the_dice_must_be_those_that_the_rules_roll(ana, bron, dice, because):
    ana.cannot("attack", bron, *dice, because=because)
