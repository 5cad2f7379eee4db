import pytest

from tests.support.scripting import all_pass


def hug(ana, bron, *dice):
    """The squeeze starts at second 10."""
    ana.does("bear-hug", bron, 1)
    bron.passes()
    ana.continues(14)
    bron.passes()
    ana.continues(12, *dice)


def test_it_comes_again_after_twenty_seconds_before_that_instants_blows(fight, ana, bron):
    hug(ana, bron)
    all_pass(bron, ana, bron, ana, bron, ana)
    assert bron.stamina == 18
    bron.passes()
    assert (bron.stamina, fight.turn, fight.next) == (12, 2, "Ana")


def test_it_stops_with_the_hold(ana, bron):
    hug(ana, bron)
    ana.does("release")
    all_pass(*[bron, ana] * 5)
    assert bron.stamina == 18


@pytest.mark.parametrize(("dice", "body"), [([4, 6], 6), ([5], 9)])
def test_strength_over_constitution_is_the_chance_of_a_critical_each_time(
    fight, ana, bron, dice, body
):
    ana.has(strength=16, vigor=5)
    hug(ana, bron, *dice)
    assert (fight.rolls[1], bron.stamina, bron.body) == (("1d100", 4), 19, body)
    all_pass(bron, ana, bron, ana, bron, ana)
    bron.passes(1, 1)
    assert (bron.stamina, bron.body) == (14, body - 3)


def test_a_victim_squeezed_unconscious_is_let_go_with_no_critical_roll(fight, ana, bron):
    ana.has(strength=16)
    bron.has(stamina=8)
    hug(ana, bron)
    assert (bron.conditions, bron.body, fight.holds) == (["unconscious"], 9, [])


def test_it_goes_on_while_the_holder_does_something_else(ana, bron):
    hug(ana, bron)
    bron.passes()
    ana.does("kick", bron, 99)
    all_pass(bron, ana, bron, ana, bron)
    assert bron.stamina == 12


def test_a_new_hold_does_not_keep_it(ana, bron):
    hug(ana, bron)
    bron.passes()
    ana.does("grapple", bron, 1)
    all_pass(bron, ana, bron, ana, bron)
    assert bron.stamina == 18


def test_squeezes_at_one_instant_go_by_the_holders_roster_order(fight, ana, bron, cora):
    ana.has(strength=13, vigor=1)
    bron.has(strength=14, vigor=1, dexterity=30)
    for holder in (bron, ana):
        holder.does("bear-hug", cora, 1)
    for dice in ([12], [12, 99]):
        cora.passes()
        bron.continues(*dice)
        ana.continues(*dice)
    all_pass(*[cora, bron, ana] * 3)
    cora.passes(99, 99)
    assert (fight.needs, cora.stamina) == ([1, 2], 20)
