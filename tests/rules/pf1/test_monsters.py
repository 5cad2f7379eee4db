import pytest

from tests.support.third import BITE, FANGS, RAKE


@pytest.mark.parametrize(
    ("size", "dice", "holds"), [("medium", (6,), 1), ("medium", (5,), 0), ("large", (), 0)]
)
def test_a_grab_adds_four_against_one_no_larger(fight, ana, bron, size, dice, holds):
    ana.has(weapons=[BITE])
    bron.has(size=size)
    ana.does("attack", bron, 10, 1, *dice)
    assert len(fight.holds) == holds


def test_one_limb_is_at_minus_twenty_and_leaves_the_beast_free(fight, ana, bron):
    ana.has(cmb=16, weapons=[BITE])
    ana.does("attack", bron, 10, 1, 10, grab="limb")
    assert (fight.needs[2], ana.conditions, bron.conditions) == (10, [], ["grappled"])


def test_later_checks_deal_the_bite_and_constriction(fight, ana, bron):
    ana.has(weapons=[BITE], constrict="1d8")
    ana.does("attack", bron, 10, 1, 6, 4)
    fight.next_round()
    ana.does("pin", bron, 2, 2, 8)
    assert bron.hp == 15


@pytest.mark.parametrize(("die", "conditions"), [(15, ["prone"]), (2, [])])
def test_a_trip_on_a_hit_cannot_backfire(ana, bron, die, conditions):
    ana.has(weapons=[FANGS])
    bron.has(cmd=15)
    ana.does("attack", bron, 10, 1, die)
    assert (ana.conditions, bron.conditions) == ([], conditions)


def test_two_rakes_are_free_from_the_next_round(fight, tracked, bitten, ana, bron):
    ana.has(weapons=[BITE, RAKE])
    ana.does("end-turn")
    bron.does("end-turn")
    ana.does("attack", bron, 2, weapon="rake")
    ana.does("damage", bron, 2, 1)
    ana.does("attack", bron, 2, weapon="rake")
    ana.cannot("attack", bron, weapon="rake", because="Ana has only a move action left")
