import pytest

from tests.support.scripting import all_pass


@pytest.fixture
def held(ana, bron):
    """It is Bron's blow at second 10, and the hold was secure until second 6."""
    ana.does("grapple", bron, 1)
    all_pass(bron, ana, bron, ana)


@pytest.mark.parametrize(("test", "holds"), [(11, 0), (12, 1)])
def test_it_is_a_combat_test_without_levels_at_a_quarter_of_the_holders(
    fight, ana, bron, held, test, holds
):
    ana.has(combat=17, levels={"grapple": 4})
    bron.has(combat=11, levels={"grapple": 4})
    bron.does("break-hold", test)
    assert (fight.rolls, len(fight.holds), fight.next) == ([("5d8", 11)], holds, "Ana")


def test_it_is_allowed_from_the_instant_the_holders_vigor_has_run(fight, ana, bron, held):
    ana.has(vigor=11)
    bron.cannot("break-hold", because="secure for 1 s")
    ana.has(vigor=10)
    bron.does("break-hold", 14)
    assert fight.holds == []


def test_each_failure_makes_the_hold_secure_again_and_adds_a_die(fight, ana, bron, held):
    for dice in ("4d8", "5d8", "6d8"):
        bron.does("break-hold", 15)
        assert fight.rolls == [(dice, 14)]
        ana.passes()
        bron.cannot("break-hold", because="secure")
        all_pass(bron, ana)


def test_a_fresh_hold_starts_the_count_again(fight, ana, bron, held):
    bron.does("break-hold", 15)
    ana.does("release")
    ana.does("grapple", bron, 1)
    all_pass(bron, ana, bron, ana)
    bron.does("break-hold", 15)
    assert fight.rolls == [("4d8", 14)]


@pytest.mark.parametrize(
    ("combat", "dice", "test", "holds"), [(60, "4d8", 32, 0), (3, "4d8", 4, 1)]
)
def test_a_test_is_rolled_even_if_it_cannot_fail_or_succeed(
    fight, bron, held, combat, dice, test, holds
):
    bron.has(combat=combat)
    bron.does("break-hold", test)
    assert (fight.rolls, len(fight.holds)) == ([(dice, combat)], holds)


def test_only_the_held_break_holds(ana, bron):
    ana.cannot("break-hold", because="not held")


def test_one_of_several_holds_must_be_named(ana, bron, cora):
    ana.does("grapple", cora, 1)
    bron.does("grapple", cora, 1)
    cora.cannot("break-hold", because="name one")


def test_an_opening_ignores_the_secure_time_and_costs_no_blow(fight, ana, bron):
    ana.has(vigor=30)
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(15, 14, opening=True)
    assert (fight.rolls[1], fight.holds, fight.next) == (("4d8", 14), [], "Bron")


@pytest.mark.parametrize(("tried", "dice"), [([], "4d8"), ([15], "5d8")])
def test_an_opening_counts_as_an_attempt_unless_it_is_declined(fight, ana, bron, tried, dice):
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(15, *tried, opening=bool(tried))
    all_pass(bron, ana)
    if tried:
        bron.cannot("break-hold", because="secure")
    all_pass(bron, ana)
    bron.does("break-hold", 15)
    assert fight.rolls == [(dice, 14)]


def test_an_opening_is_open_to_a_victim_whose_blow_is_spent(fight, ana, bron):
    bron.has(blows=1)
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.does("subdue", bron, 1, defence="parry")
    ana.continues(15, 14, opening=True)
    assert fight.holds == []
