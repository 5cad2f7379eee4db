import pytest

from tests.support.scripting import all_pass


def test_five_puts_the_victim_out(fight, ana, bron):
    bron.has(weapon={"name": "sword"})
    ana.does("choke", bron, 10, 5)
    assert (bron.conditions, bron.hp) == (["unconscious"], 6)
    assert (fight.holds, fight.ground) == ([], ["sword"])
    assert (fight.turn, fight.next) == (2, "Ana")


def test_less_is_a_choke_hold(fight, ana, bron):
    ana.does("choke", bron, 10, 4)
    assert (fight.holds, bron.conditions) == ([("Ana", "Bron", "choke", "body")], [])


@pytest.mark.parametrize(("strength", "constitution", "lost"), [(18, 11, 1), (3, 12, 0)])
def test_a_choke_crushes_if_strength_beats_constitution(
    fight, ana, bron, strength, constitution, lost
):
    ana.has(strength=12)
    bron.has(strength=strength, constitution=constitution)
    ana.does("choke", bron, 10, 4)
    assert (fight.needs, bron.hp) == ([10, 5], 6 - lost)
    bron.passes()
    assert bron.hp == 6 - 2 * lost


def test_a_choke_that_knocks_out_takes_no_hold_and_so_does_not_crush(ana, bron):
    ana.has(strength=18)
    ana.does("choke", bron, 10, 5)
    assert bron.hp == 6


def test_nobody_wakes_by_themselves(ana, bron):
    ana.does("choke", bron, 10, 5)
    all_pass(*[ana] * 12)
    assert bron.conditions == ["unconscious"]
