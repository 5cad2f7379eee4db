import pytest


def test_the_test_die_is_used_for_tests_and_for_top_faces(fight, ana, bron):
    fight.settings(test_die=6)
    bron.has(weapon="sword")
    ana.does("attack", bron, 99, 30, defence="parry")
    assert (fight.rolls[1], bron.weapon) == (("5d6", 12), None)


@pytest.mark.parametrize(
    ("round_up", "subdue", "snap", "damage", "escape"),
    [(True, "4d8", "5d8", 4, "4d8"), (False, "3d8", "4d8", 3, "3d8")],
)
def test_quarters_and_thirds_can_round_down(
    fight, ana, bron, round_up, subdue, snap, damage, escape
):
    fight.settings(round_up=round_up)
    bron.has(constitution=13)
    ana.does("break-bone", bron, 1)
    for dice in (subdue, snap):
        bron.passes()
        ana.continues(14)
        assert fight.rolls == [(dice, 14)]
    bron.does("break-hold", 15)
    assert (fight.rolls, bron.body) == ([(escape, 14)], 9 - damage)


def test_half_of_a_criticals_damage_rounds_up_regardless(fight, ana, bron):
    fight.settings(round_up=False)
    ana.does("attack", bron, 1, 10, 3)
    assert bron.body == 7


@pytest.mark.parametrize(("settings", "chance"), [({}, 64), ({"subdued_target": 25}, 89)])
def test_a_subdued_target_can_be_easier_to_hit(fight, ana, bron, cora, settings, chance):
    fight.settings(**settings)
    ana.does("subdue", cora, 1)
    bron.does("attack", cora, 99)
    assert fight.needs == [64]
    cora.passes()
    ana.continues(14)
    bron.does("attack", cora, 99)
    assert fight.needs == [chance]


def test_what_being_prone_is_worth_can_be_changed(fight, ana, bron):
    fight.settings(prone=4)
    ana.does("attack", bron, 5, 31, 1, 7)
    assert bron.odds("attack", ana) == "3/5"


@pytest.mark.parametrize(("name", "value"), [("test_die", 0), ("round_up", 1), ("naturals", True)])
def test_an_unknown_setting_or_value_is_refused_by_name(fight, bron, name, value):
    fight.settings(**{name: value})
    fight.cannot_start(because=name)
