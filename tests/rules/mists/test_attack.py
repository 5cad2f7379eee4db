import pytest


@pytest.mark.parametrize("armor", [0, 3, 10])
@pytest.mark.parametrize(
    ("weapon", "base", "step", "damage"),
    [
        (None, 50, -4, "1d4"),
        ("dagger", 45, -4, "1d4"),
        ("club", 45, -2, "1d6"),
        ("sword", 50, -3, "1d8"),
        ("spear", 45, -3, "1d8"),
        ("axe", 45, -2, "1d10"),
    ],
)
def test_the_chance_is_the_weapons_row_against_the_armor_plus_combat(
    fight, ana, bron, armor, weapon, base, step, damage
):
    ana.has(weapon=weapon)
    bron.has(armor=armor)
    ana.does("attack", bron, 1, 31, 3)
    assert fight.rolls == [("1d100", base + step * armor + 14), ("1d100", None), (damage, None)]
    assert (bron.stamina, bron.body) == (21, 9)


@pytest.mark.parametrize(("dice", "stamina"), [([64, 31, 4], 20), ([65], 24)])
def test_at_most_the_chance_hits(ana, bron, dice, stamina):
    ana.does("attack", bron, *dice)
    assert bron.stamina == stamina


@pytest.mark.parametrize(("weapon", "chance"), [(None, 69), ("sword", 79), ("spear", 59)])
def test_each_level_in_the_style_used_adds_five(fight, ana, bron, weapon, chance):
    ana.has(weapon=weapon, levels={"brawl": 1, "sword": 3, "grapple": 9})
    ana.does("attack", bron, 99)
    assert fight.needs == [chance]


def test_base_replaces_the_matrix_and_a_modifier_is_added(fight, ana, bron):
    ana.does("attack", bron, 99, base=0, modifier=7)
    assert fight.needs == [21]


@pytest.mark.parametrize(
    ("modifier", "dice", "chance"), [(-90, [1], 0), (90, [100, 31, 1, 1], 100)]
)
def test_the_chance_is_kept_within_0_and_100_and_always_rolled(
    fight, ana, bron, modifier, dice, chance
):
    ana.does("attack", bron, *dice, modifier=modifier)
    assert fight.rolls[0] == ("1d100", chance)


def test_an_attack_needs_the_weapon_hand(ana, bron):
    ana.does("grapple", bron, 1)
    bron.passes()
    ana.cannot("attack", bron, because="holding Bron")
