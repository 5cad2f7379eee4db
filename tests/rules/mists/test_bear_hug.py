import pytest


@pytest.fixture
def tackled(ana, bron):
    ana.has(levels={"tackle": 1, "brawl": 3})
    bron.has(combat=9, constitution=13, stamina=24)
    ana.does("bear-hug", bron, 5)


def test_a_hit_at_half_skill_in_the_better_style_holds_the_body(fight, tackled):
    assert (fight.needs, fight.holds) == ([40 + 7 + 7], [("Ana", "Bron", "body")])


def test_combat_then_strength_are_tested_and_the_squeeze_starts(fight, ana, bron, tackled):
    bron.passes()
    ana.continues(17)
    assert (fight.rolls, bron.stamina) == ([("3d8", 17)], 24)
    bron.passes()
    ana.continues(15)
    assert (fight.rolls, bron.stamina) == ([("5d8", 15)], 18)
    assert (fight.holds, bron.conditions) == ([("Ana", "Bron", "body")], [])


@pytest.mark.parametrize(("passed", "failed"), [([], 18), ([17], 16)])
def test_either_failure_ends_the_hold_and_bashes_both_at_vigor(
    fight, ana, bron, tackled, passed, failed
):
    bron.passes()
    for test in passed:
        ana.continues(test)
        bron.passes()
    ana.continues(failed, 6, 7)
    assert (fight.holds, bron.conditions, ana.conditions, bron.stamina) == ([], [], ["prone"], 24)
