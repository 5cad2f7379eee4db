import pytest


@pytest.mark.parametrize(
    ("levels", "armor", "chance"),
    [
        ({}, 0, 54),
        ({}, 6, 60),
        ({"tackle": 1, "brawl": 2}, 0, 64),
        ({"tackle": 3, "brawl": 2, "grapple": 5}, 0, 69),
    ],
)
def test_armor_helps_and_the_better_of_tackle_and_brawl_counts(
    fight, ana, bron, levels, armor, chance
):
    ana.has(levels=levels)
    bron.has(armor=armor)
    ana.does("tackle", bron, 99, 1)
    assert fight.needs == [chance, None]


def test_a_hit_bashes_the_target_then_the_attacker_at_her_vigor_plus_two(fight, ana, bron):
    bron.has(vigor=1)
    ana.does("tackle", bron, 54, 5, 4)
    assert (bron.conditions, ana.conditions, fight.holds) == (["prone"], [], [])
    assert fight.order(2) == "BB"


def test_a_hit_ending_in_five_brings_no_further_bash(fight, ana, bron):
    ana.does("tackle", bron, 5, 1, 5)
    assert (bron.conditions, ana.conditions) == ([], ["prone"])


@pytest.mark.parametrize("tactic", ["tackle", "tackle-and-pin", "bear-hug"])
@pytest.mark.parametrize(("die", "conditions"), [(6, []), (7, ["prone"])])
def test_a_miss_bashes_the_attacker_at_her_own_vigor(fight, ana, bron, tactic, die, conditions):
    bron.has(vigor=20)
    ana.does(tactic, bron, 55, die)
    assert (ana.conditions, bron.conditions, fight.holds) == (conditions, [], [])


@pytest.mark.parametrize("tactic", ["tackle", "tackle-and-pin", "bear-hug"])
def test_a_prone_fighter_cannot_tackle(ana, bron, tactic):
    ana.does("attack", bron, 5, 31, 1, 7)
    bron.cannot(tactic, ana, because="prone")
