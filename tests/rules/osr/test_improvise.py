import pytest


@pytest.mark.parametrize("die", [4, 5])
def test_it_is_an_attack_roll_and_an_effect_die_that_change_nothing(fight, ana, bron, die):
    ana.does("improvise", bron, 10, die, note="sand in the eyes")
    assert fight.rolls == [("1d20", 10), ("1d6", 5)]
    assert (fight.holds, bron.hp, bron.conditions) == ([], 6, [])
    assert "sand in the eyes" in fight.log


def test_it_works_on_a_hit_and_five_or_more(ana, bron):
    assert ana.odds("improvise", bron) == "11/60"


def test_against_a_holder_it_is_the_d6_alone_and_frees_nobody(fight, ana, bron):
    bron.has(strength=18)
    ana.does("grab", bron, 10)
    bron.does("improvise", ana, 6, note="bite")
    assert (fight.rolls, len(fight.holds)) == ([("1d6", 5)], 1)


def test_it_takes_an_edge_and_the_die_modifier(fight, ana, bron):
    ana.has(charisma=11)
    ana.does("improvise", bron, 10, 1, edge=["charisma", "wisdom"], die_modifier=1)
    assert fight.needs == [10, 3]


def test_it_ignores_resistance_and_contact(fight, ana, bron):
    fight.settings(contact_skips_attack=True)
    bron.has(resists=3)
    ana.does("grab", bron, 10)
    bron.passes()
    ana.does("improvise", bron, 10, 5)
    assert fight.needs == [10, 5]
