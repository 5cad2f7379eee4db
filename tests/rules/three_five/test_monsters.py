import pytest

from tests.support.third import BITE, CLAW, FANGS, RAKE


def test_a_grab_needs_only_the_check_and_deals_no_more(fight, bitten, bron):
    assert (fight.holds, bron.hp) == ([("Ana", "Bron")], 29)


@pytest.mark.parametrize(("size", "dice"), [("medium", ()), ("large", (1, 20))])
def test_it_fails_on_an_equal_or_by_the_check(fight, ana, bron, size, dice):
    ana.has(size=size, weapons=[BITE])
    ana.does("attack", bron, 10, 1, *dice)
    assert fight.holds == []


def test_one_limb_is_at_minus_twenty_and_leaves_the_beast_free(fight, ana, bron):
    ana.has(size="large", grapple=20, weapons=[BITE])
    ana.does("attack", bron, 10, 1, 2, 1, grab="limb")
    assert (ana.conditions, bron.conditions) == ([], ["grappling"])
    assert bron.odds("escape", ana) == "1/2"


@pytest.mark.parametrize(("always", "dice", "hp"), [(True, (3,), 20), (False, (), 23)])
def test_constriction_comes_on_top(fight, ana, bron, always, dice, hp):
    fight.settings(constrict_always=always)
    ana.has(size="large", weapons=[BITE], constrict="1d8")
    ana.does("attack", bron, 10, 1, 20, 1, 4)
    fight.next_round()
    ana.does("pin", bron, 20, 1, 2, *dice)
    assert bron.hp == hp


@pytest.mark.parametrize(("dice", "conditions"), [((2, 1), ["prone"]), ((1, 2), [])])
def test_a_trip_on_a_hit_has_no_touch_and_no_answer(ana, bron, dice, conditions):
    ana.has(weapons=[FANGS])
    ana.does("attack", bron, 10, 1, *dice)
    assert (ana.conditions, bron.conditions) == ([], conditions)


def test_rakes_wait_a_round_and_go_with_one_other_weapon(fight, tracked, bitten, ana, bron):
    ana.has(weapons=[BITE, CLAW, RAKE])
    ana.does("end-turn")
    bron.does("end-turn")
    ana.does("attack", bron, 2, weapon="rake")
    assert fight.needs == [10]
    ana.does("attack", bron, 2, weapon="claw")
    assert fight.needs == [14]
    ana.cannot("attack", bron, weapon="bite", because="Ana has only")
    ana.does("attack", bron, 2, weapon="rake")
    assert fight.next == "Bron"


def test_no_rake_in_the_round_of_the_grab(bitten, ana, bron):
    ana.has(weapons=[BITE, RAKE])
    ana.cannot("attack", bron, weapon="rake", because="already grappled")
