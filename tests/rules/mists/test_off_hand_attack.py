import pytest


@pytest.mark.parametrize(
    ("combat", "brawl", "chance"), [(14, 0, 57), (15, 1, 59), (15, 2, 62), (15, 3, 64)]
)
def test_it_is_a_fist_at_half_skill_with_each_half_rounded_down(
    fight, ana, bron, combat, brawl, chance
):
    ana.has(combat=combat, weapon="axe", levels={"brawl": brawl, "axe": 5})
    ana.does("off-hand-attack", bron, chance, 31, 4)
    assert fight.rolls == [("1d100", chance), ("1d100", None), ("1d4", None)]
    assert (bron.stamina, ana.weapon) == (20, "axe")


def test_a_miss_does_nothing(ana, bron):
    ana.does("off-hand-attack", bron, 58)
    assert bron.stamina == 24


def test_it_needs_the_off_hand(ana, bron):
    ana.does("grapple", bron, 1, hands=1)
    bron.passes()
    ana.cannot("off-hand-attack", bron, because="holding Bron")
