import pytest


@pytest.mark.parametrize(
    ("naturals", "ac", "chance"),
    [(True, 30, "1/20"), (False, 30, "0/1"), (True, 0, "19/20"), (False, 0, "1/1")],
)
def test_naturals_can_be_turned_off(fight, ana, bron, naturals, ac, chance):
    fight.settings(naturals=naturals)
    bron.has(ac=ac)
    assert ana.odds("attack", bron) == chance


@pytest.mark.parametrize(("settings", "worth"), [({}, 2), ({"prone": 4}, 4), ({"prone": 0}, 0)])
def test_being_prone_helps_attackers_and_hinders_ones_own_attacks(
    fight, ana, bron, settings, worth
):
    fight.settings(**settings)
    ana.does("trip", bron, 10, 5)
    bron.does("attack", ana, 2)
    assert fight.needs == [10 + worth]
    ana.does("grab", bron, 2)
    assert fight.needs == [10 - worth]


def test_without_opposed_escape_strength_does_not_help(fight, ana, bron):
    fight.settings(opposed_escape=False)
    bron.has(strength=18)
    ana.does("grab", bron, 10)
    assert bron.odds("break-free") == "1/3"


def test_contact_can_spare_the_holder_alone_the_attack_roll(fight, ana, bron):
    fight.settings(contact_skips_attack=True)
    ana.does("grab", bron, 10)
    bron.does("trip", ana, 2)
    assert fight.rolls == [("1d20", 10)]
    ana.does("choke", bron, 5)
    assert (fight.rolls, bron.conditions) == ([("1d6", 5)], ["unconscious"])


@pytest.mark.parametrize("action", ["attack", "disarm"])
def test_contact_spares_neither_an_attack_nor_a_flail_the_roll(fight, ana, bron, action):
    fight.settings(contact_skips_attack=True)
    ana.has(weapon={"name": "flail"})
    bron.has(weapon={"name": "sword"})
    ana.does("grab", bron, 10)
    bron.passes()
    ana.does(action, bron, 2)
    assert fight.rolls == [("1d20", 10)]


def test_the_held_target_bonus_is_for_everyone_but_the_holder(fight, ana, bron, cora):
    fight.settings(held_target=4)
    ana.does("grab", cora, 10)
    bron.does("attack", cora, 2)
    assert fight.needs == [6]
    cora.passes()
    ana.does("attack", cora, 2)
    assert fight.needs == [10]


def test_a_scripts_armor_class_is_ascending_however_it_is_shown(fight, ana, bron):
    fight.settings(armor="descending")
    bron.has(ac=14)
    assert ana.odds("attack", bron) == "7/20"


@pytest.mark.parametrize(
    ("name", "value"), [("initiative", "dexterity"), ("naturals", "yes"), ("round_up", True)]
)
def test_an_unknown_setting_or_value_is_refused_by_name(fight, bron, name, value):
    fight.settings(**{name: value})
    fight.cannot_start(because=name)


@pytest.mark.parametrize(
    ("field", "low", "high"),
    [
        ("strength", 1, 30),
        ("hp", 1, 999),
        ("ac", -10, 40),
        ("attack_bonus", -10, 40),
        ("attacks", 1, 12),
        ("resists", 0, 6),
    ],
)
def test_a_fighters_numbers_keep_to_their_ranges(fight, ana, bron, field, low, high):
    for value in (low - 1, high + 1):
        ana.has(**{field: value})
        fight.cannot_start(because=f"from {low} to {high}")
