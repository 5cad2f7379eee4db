import pytest


def invent(fight, resembles, name="special"):
    manoeuvre = {"name": name, "resembles": resembles, "edge": ["wisdom", "charisma"]}
    fight.script["manoeuvres"] = [manoeuvre]


@pytest.mark.parametrize(
    ("resembles", "holds", "conditions"),
    [
        ("pin-limb", [("Ana", "Bron", "pin-limb", "weapon-arm")], []),
        ("disarm", [("Ana", "Bron", "grab", "body")], []),
        ("takedown", [("Ana", "Bron", "takedown", "body")], ["prone"]),
        ("trip", [], ["prone"]),
        ("bearhug", [("Ana", "Bron", "bearhug", "body")], ["arms-pinned"]),
        ("choke", [], ["unconscious"]),
    ],
)
def test_it_works_as_the_one_it_resembles_with_its_own_bonus(
    fight, ana, bron, resembles, holds, conditions
):
    invent(fight, resembles)
    ana.has(wisdom=11)
    bron.has(weapon={"name": "sword"})
    ana.does("special", bron, 10, 4)
    assert (fight.needs, fight.holds, bron.conditions) == ([10, 4], holds, conditions)


def test_one_like_a_grab_has_no_effect_die(fight, ana, bron):
    invent(fight, "grab")
    ana.does("special", bron, 10)
    assert fight.holds == [("Ana", "Bron", "grab", "body")]


@pytest.mark.parametrize("resembles", ["takedown", "trip"])
@pytest.mark.parametrize(("wisdom", "need"), [(10, 5), (11, 4)])
def test_its_comparison_replaces_that_of_a_takedown_or_trip(
    fight, ana, bron, resembles, wisdom, need
):
    invent(fight, resembles)
    ana.has(strength=18, dexterity=18, wisdom=wisdom)
    ana.does("special", bron, 10, 1)
    assert fight.needs == [10, need]


@pytest.mark.parametrize(("strength", "wisdom", "hp"), [(11, 10, 5), (10, 11, 6)])
def test_its_comparison_never_replaces_crushing(fight, ana, bron, strength, wisdom, hp):
    invent(fight, "bearhug")
    ana.has(strength=strength, wisdom=wisdom)
    ana.does("special", bron, 10, 1)
    assert bron.hp == hp


def test_its_comparison_adds_to_a_flails_bonus(fight, ana, bron):
    invent(fight, "disarm")
    ana.has(wisdom=11, weapon={"name": "flail"})
    bron.has(weapon={"name": "sword"})
    ana.does("special", bron, 10, 3)
    assert (fight.needs, bron.weapon, bron.hp) == ([10, 3], None, 3)


@pytest.mark.parametrize(
    ("edge", "need"), [(["wisdom", "charisma"], 4), (["strength", "strength"], 3)]
)
def test_only_a_different_edge_adds_to_its_comparison(fight, ana, bron, edge, need):
    invent(fight, "takedown")
    ana.has(wisdom=11, strength=11)
    ana.does("special", bron, 10, 1, edge=edge)
    assert fight.needs == [10, need]


def test_it_is_ruled_out_by_what_rules_out_the_one_it_resembles(fight, ana, bron):
    invent(fight, "choke")
    ana.does("pin-limb", bron, 10, 5)
    bron.cannot("special", ana, because="is pinned")


@pytest.mark.parametrize(
    ("name", "resembles", "because"),
    [("trip", "choke", "already an action"), ("jab", "attack", "resembles")],
)
def test_it_needs_a_name_of_its_own_and_one_of_the_seven(fight, bron, name, resembles, because):
    invent(fight, resembles, name)
    fight.cannot_start(because)
