import pytest


@pytest.mark.parametrize(
    ("dice", "hers", "his", "hp"),
    [
        ((20, 4), [], ["prone"], 26),
        ((12,), [], ["prone"], 30),
        ((3,), [], [], 30),
        ((2,), ["prone"], [], 30),
    ],
)
def test_each_degree(ana, bron, dice, hers, his, hp):
    bron.has(reflex=2, fortitude=9)
    ana.does("trip", bron, *dice)
    assert (ana.conditions, bron.conditions, bron.hp) == (hers, his, hp)


@pytest.mark.parametrize(
    ("weapon", "odds"),
    [
        ({"hands": 1}, "7/20"),
        ({"hands": 1, "traits": ["trip"]}, "7/20"),
        ({"hands": 2, "traits": ["trip"]}, "3/10"),
        ({"hands": 2, "traits": ["trip"], "agile": True}, "7/20"),
    ],
)
def test_a_free_hand_is_agile_and_a_weapon_in_its_place_may_not_be(ana, bron, weapon, odds):
    ana.has(weapons=[{"name": "hook"} | weapon])
    assert ana.odds("trip", bron, nth=2) == odds
