import pytest


@pytest.mark.parametrize(
    ("die", "hers", "its"),
    [(20, ["restrained"], []), (10, ["grabbed"], []), (9, [], []), (1, [], ["prone"])],
)
def test_after_a_hit_it_is_a_grapple_with_no_penalty(ana, beast, die, hers, its):
    beast.cannot("grab", ana, because="has not just hit")
    beast.does("attack", ana, 10, 1)
    beast.does("grab", ana, die, nth=2)
    assert (ana.conditions, beast.conditions) == (hers, its)


@pytest.mark.parametrize("how", ["grab", "grapple"])
def test_it_extends_a_hold_with_no_roll(fight, ana, beast, how):
    beast.does("attack", ana, 10, 1)
    beast.does(how, ana, 20)
    fight.next_round()
    beast.does("grab", ana)
    fight.next_round()
    assert ana.conditions == ["restrained"]


def test_jaws_hold_one_victim(ana, bron, beast):
    beast.does("attack", ana, 10, 1)
    beast.does("grab", ana, 10)
    beast.does("attack", bron, 10, 1)
    beast.cannot("grab", bron, because="holding another")


def test_improved_grab_comes_with_the_hit(ana, beast):
    beast.does("attack", ana, 15, 1, 10, weapon="claw", nth=2)
    assert ana.conditions == ["grabbed"]


def test_it_must_be_the_very_next_action_of_the_turn(fight, ana, bron, beast):
    fight.settings(initiative="list")
    beast.does("out-of-turn", ana, 10, 1)
    ana.does("end-turn")
    bron.does("end-turn")
    beast.cannot("grab", ana, because="has not just hit")
    beast.does("attack", ana, 10, 1)
    beast.does("trip", bron, 14)
    beast.cannot("grab", ana, because="has not just hit")


def test_it_adds_no_penalty(fight, ana, bron, beast):
    fight.settings(initiative="list")
    ana.does("end-turn")
    bron.does("end-turn")
    beast.does("attack", ana, 10, 1)
    beast.does("grab", ana, 10)
    assert beast.odds("trip", bron) == "7/20"
