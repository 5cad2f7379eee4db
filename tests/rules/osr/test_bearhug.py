import pytest


@pytest.mark.parametrize(("die", "conditions"), [(5, ["arms-pinned"]), (4, [])])
def test_a_hit_holds_and_five_pins_the_arms(fight, ana, bron, die, conditions):
    ana.does("bearhug", bron, 10, die)
    assert fight.holds == [("Ana", "Bron", "bearhug", "body")]
    assert bron.conditions == conditions


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize(("strength", "hp"), [(10, 6), (11, 5)])
def test_a_stronger_holder_crushes_at_once_whatever_the_die(fight, ana, bron, die, strength, hp):
    ana.has(strength=strength)
    bron.has(constitution=18)
    ana.does("bearhug", bron, 10, die)
    assert (fight.needs, bron.hp) == ([10, 5], hp)


def test_crushing_comes_again_at_the_start_of_each_of_the_holders_turns(ana, bron):
    ana.has(strength=11)
    ana.does("bearhug", bron, 10, 1)
    bron.passes()
    assert bron.hp == 4
    ana.passes()
    assert bron.hp == 4
    bron.passes()
    assert bron.hp == 3


@pytest.mark.parametrize("again", ["bearhug", "choke"])
@pytest.mark.parametrize("lets_go", [False, True])
def test_one_holder_never_crushes_one_victim_twice_in_a_round(ana, bron, again, lets_go):
    ana.has(strength=11)
    ana.does("bearhug", bron, 10, 1)
    bron.passes()
    if lets_go:
        ana.does("release")
    ana.does(again, bron, 10, 1)
    assert bron.hp == 4


def test_going_back_to_a_victim_in_the_same_round_does_not_crush_them_again(ana, bron, cora):
    ana.has(strength=11, attacks=3)
    for victim in (bron, cora, bron):
        ana.does("bearhug", victim, 10, 1)
    assert (bron.hp, cora.hp) == (5, 5)


def test_crushing_the_last_hit_point_ends_the_hold(fight, ana, bron):
    ana.has(strength=11)
    bron.has(hp=2)
    ana.does("bearhug", bron, 10, 5)
    bron.passes()
    assert (bron.hp, bron.conditions, fight.holds) == (0, ["down"], [])


def test_pinned_arms_cost_two_to_hit_but_leave_the_weapon_its_damage(fight, ana, bron):
    bron.has(weapon={"name": "sword", "damage": "1d8"})
    ana.does("bearhug", bron, 10, 5)
    bron.does("attack", ana, 12, 3)
    assert fight.rolls == [("1d20", 12), ("1d8", None)]


@pytest.mark.parametrize(("first", "second"), [(5, 1), (1, 5)])
def test_a_repeated_bearhug_can_gain_the_arms_but_never_loses_them(ana, bron, first, second):
    ana.does("bearhug", bron, 10, first)
    bron.passes()
    ana.does("bearhug", bron, 10, second)
    assert bron.conditions == ["arms-pinned"]
