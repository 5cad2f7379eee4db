import pytest


@pytest.mark.parametrize(("action", "die", "hp"), [("choke", 5, 2), ("attack", 2, 0)])
def test_it_kills_without_a_roll_from_the_round_after(ana, bron, cora, action, die, hp):
    bron.has(hp=2)
    ana.does(action, bron, 10, die)
    cora.cannot("coup-de-grace", bron, because="round after")
    cora.passes()
    ana.does("coup-de-grace", bron)
    assert (bron.conditions, bron.hp) == (["dead"], hp)


def test_the_wait_counts_from_the_round_in_which_crushing_felled_them(ana, bron):
    ana.has(strength=11)
    bron.has(hp=2)
    ana.does("bearhug", bron, 10, 1)
    bron.passes()
    ana.cannot("coup-de-grace", bron, because="round after")
    ana.passes()
    ana.does("coup-de-grace", bron)
    assert bron.conditions == ["dead"]


def test_it_is_not_for_those_still_fighting(ana, bron):
    ana.cannot("coup-de-grace", bron, because="not unconscious or down")


def test_it_is_not_for_the_dead(ana, bron):
    ana.does("choke", bron, 10, 5)
    ana.does("coup-de-grace", bron)
    ana.cannot("coup-de-grace", bron, because="Bron is dead")


def test_a_held_fighter_cannot_deal_it(ana, bron, cora):
    ana.does("choke", bron, 10, 5)
    cora.does("grab", ana, 10)
    ana.cannot("coup-de-grace", bron, because="Ana is held")


def test_a_holder_lets_go_to_deal_it(fight, ana, bron, cora):
    ana.does("choke", bron, 10, 5)
    cora.does("grab", ana, 10)
    ana.passes()
    cora.does("coup-de-grace", bron)
    assert (bron.conditions, fight.holds) == (["dead"], [])
