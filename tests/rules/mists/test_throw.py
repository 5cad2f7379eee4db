import pytest


def test_the_grab_is_two_handed_at_full_skill(fight, ana, bron):
    ana.cannot("throw", bron, hands=1, because="not done with one hand")
    ana.does("throw", bron, 60)
    assert (fight.needs, fight.holds) == ([59], [])


@pytest.mark.parametrize(
    ("levels", "die", "conditions", "following"),
    [(0, 2, [], "Bron"), (0, 6, [], "Ana"), (1, 6, ["prone"], "Bron"), (3, 8, ["prone"], "Ana")],
)
def test_the_throw_is_a_bash_with_grapple_levels_and_ends_the_hold(
    fight, ana, bron, levels, die, conditions, following
):
    ana.has(levels={"grapple": levels})
    ana.does("throw", bron, 1)
    bron.passes()
    ana.continues(die)
    assert (bron.conditions, fight.next, fight.holds) == (conditions, following, [])
    assert (fight.rolls, bron.stamina) == ([("1d10", None)], 24)


def test_the_first_blows_bash_takes_no_levels(ana, bron):
    ana.has(levels={"grapple": 5})
    ana.does("throw", bron, 5, 6)
    assert bron.conditions == []
