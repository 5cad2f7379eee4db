import pytest


@pytest.mark.parametrize("hands", [1, 2])
@pytest.mark.parametrize(
    ("part", "base"), [("body", 45), ("weapon-arm", 35), ("off-arm", 35), ("leg", 35), ("head", 25)]
)
def test_a_hit_holds_the_part_and_does_no_damage_whatever_the_armor(
    fight, ana, bron, hands, part, base
):
    ana.has(levels={"grapple": 2})
    bron.has(armor=7)
    ana.does("grapple", bron, 1, part=part, hands=hands)
    assert fight.needs == [base + 24 - (10 if hands == 1 else 0)]
    assert (fight.holds, bron.stamina) == ([("Ana", "Bron", part)], 24)


def test_a_miss_takes_no_hold_and_costs_no_later_blow(fight, ana, bron):
    ana.does("grapple", bron, 60)
    assert (fight.holds, fight.order(2)) == ([], "BA")


@pytest.mark.parametrize(("weapon", "chance"), [(None, 59), ("sword", 49)])
def test_by_default_it_takes_the_body_with_one_hand_if_armed_and_else_two(
    fight, ana, bron, weapon, chance
):
    ana.has(weapon=weapon)
    ana.does("grapple", bron, 1)
    assert (fight.needs, fight.holds, ana.weapon) == ([chance], [("Ana", "Bron", "body")], weapon)


def test_a_random_part_uses_the_body_row_and_is_rolled_before_the_bash(fight, ana, bron):
    ana.does("grapple", bron, 55, 80, 7, part="random")
    assert fight.rolls == [("1d100", 59), ("1d100", None), ("1d10", None)]
    assert (fight.holds, bron.conditions) == ([("Ana", "Bron", "leg")], ["prone"])


def test_only_a_plain_grapple_takes_a_random_part(ana, bron):
    ana.cannot("throw", bron, part="random", because="random")


def test_it_has_no_later_steps(ana, bron):
    ana.does("grapple", bron, 1)
    bron.passes()
    ana.cannot("continue", because="no tactic under way")
