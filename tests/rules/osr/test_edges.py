import pytest


@pytest.mark.parametrize(("wisdom", "need"), [(13, 4), (12, 5), (11, 5)])
def test_an_edge_gives_one_if_my_first_ability_beats_their_second(fight, ana, bron, wisdom, need):
    ana.has(wisdom=wisdom, charisma=3)
    bron.has(charisma=12, wisdom=18)
    ana.does("choke", bron, 10, 1, edge=["wisdom", "charisma"])
    assert fight.needs == [10, need]


@pytest.mark.parametrize(
    ("manoeuvre", "edge", "need"),
    [
        ("takedown", ["strength", "strength"], 4),
        ("takedown", ["strength", "dexterity"], 3),
        ("trip", ["dexterity", "dexterity"], 4),
        ("trip", ["strength", "strength"], 3),
        ("bearhug", ["strength", "strength"], 4),
        ("choke", ["strength", "constitution"], 4),
    ],
)
def test_an_edge_adds_nothing_if_it_already_gives_this_roll_its_bonus(
    fight, ana, bron, manoeuvre, edge, need
):
    ana.has(strength=11, dexterity=11)
    ana.does(manoeuvre, bron, 10, 1, edge=edge)
    assert fight.needs == [10, need]


@pytest.mark.parametrize(
    ("opposed", "mine", "need"),
    [(True, "strength", 4), (True, "dexterity", 3), (False, "strength", 4)],
)
def test_an_edge_helps_to_break_free(fight, ana, bron, opposed, mine, need):
    fight.settings(opposed_escape=opposed)
    bron.has(strength=11, dexterity=11)
    ana.does("grab", bron, 10)
    bron.does("break-free", 1, edge=[mine, "strength"])
    assert fight.needs == [need]


@pytest.mark.parametrize("edge", [["luck", "strength"], ["strength"], ["strength"] * 4])
def test_an_edge_is_one_pair_of_abilities(ana, bron, edge):
    ana.cannot("trip", bron, 10, 1, edge=edge, because="edge")


def test_the_modifier_is_for_the_d20_and_the_die_modifier_for_the_effect_die(fight, ana, bron):
    ana.does("trip", bron, 7, 6, modifier=3, die_modifier=-2)
    assert (fight.needs, bron.conditions) == ([7, 7], [])


def test_the_die_modifier_counts_for_breaking_free(fight, ana, bron):
    ana.does("grab", bron, 10)
    bron.does("break-free", 3, die_modifier=2)
    assert (fight.needs, fight.holds) == ([3], [])
