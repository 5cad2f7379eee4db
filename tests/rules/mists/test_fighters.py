import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize(
    ("abilities", "combat", "stamina", "body"),
    [
        ({}, 14, 24, 9),
        ({"strength": 17, "dexterity": 13, "constitution": 11, "charisma": 8}, 15, 28, 9),
        ({"charisma": 15}, 15, 24, 9),
        ({"strength": 2, "constitution": 2}, 8, 4, 1),
    ],
)
def test_combat_stamina_and_body_come_from_the_abilities(
    fight, ana, bron, abilities, combat, stamina, body
):
    ana.has_only(**abilities)
    ana.does("attack", bron, 99)
    assert (fight.needs, ana.stamina, ana.body) == ([50 + combat], stamina, body)


@pytest.mark.parametrize(("strength", "vigor"), [(1, 1), (12, 6), (15, 7)])
def test_vigor_is_half_of_strength_and_at_least_one(ana, bron, strength, vigor):
    ana.has_only(strength=strength)
    ana.does("grapple", bron, 1)
    bron.cannot("break-hold", because=f"secure for {vigor} s")


@pytest.mark.parametrize(
    ("weapon", "blows"),
    [(None, 4), ("dagger", 5), ("club", 4), ("sword", 3), ("spear", 3), ("axe", 2)],
)
def test_blows_are_those_of_the_starting_weapon_even_once_it_is_lost(
    fight, ana, bron, weapon, blows
):
    ana.has_only(weapon=weapon)
    bron.has(blows=1)
    ana.does("throw", bron, 99)
    all_pass(bron, *[ana] * (blows - 2))
    assert fight.turn == 1
    ana.passes()
    assert fight.turn == 2


def test_a_fighter_uses_only_the_tactics_and_defences_learned(ana, bron):
    ana.has(knows=["throw"])
    bron.has(knows=["dodge"])
    ana.cannot("kick", bron, because="not learned")
    ana.cannot("throw", bron, defence="parry", because="not learned")
    assert ana.odds("throw", bron) == "59/250"


def test_both_attacks_are_always_known(ana, bron):
    ana.has(knows=[])
    assert (ana.odds("attack", bron), ana.odds("off-hand-attack", bron)) == ("16/25", "57/100")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("strength", 0),
        ("dexterity", 41),
        ("combat", 61),
        ("vigor", 0),
        ("stamina", 1000),
        ("body", 0),
        ("armor", 11),
        ("blows", 21),
        ("blows", 1.5),
        ("levels", {"grapple": 21}),
        ("levels", {"juggling": 1}),
        ("weapon", "halberd"),
        ("critical_digits", [10]),
        ("knows", ["juggle"]),
    ],
)
def test_a_value_out_of_range_is_refused_by_its_field(fight, ana, bron, field, value):
    ana.has(**{field: value})
    fight.cannot_start(because=field)
