import pytest


@pytest.fixture(autouse=True)
def _held(ana, bron):
    ana.has(athletics=2)
    ana.does("grapple", bron, 20)


@pytest.mark.parametrize(
    ("die", "conditions"), [(20, []), (12, []), (3, ["restrained"]), (2, ["restrained", "stuck"])]
)
def test_each_degree(fight, bron, die, conditions):
    bron.does("escape", die)
    assert (bron.conditions, "Stride" in str(fight.log)) == (conditions, die == 20)


@pytest.mark.parametrize(
    ("numbers", "odds"),
    [
        ({"unarmed": 6}, ["3/4", "11/20", "7/20", "7/20"]),
        ({"athletics": 6}, ["3/4", "11/20", "7/20", "7/20"]),
        ({"acrobatics": 6}, ["3/4", "1/2", "1/4", "1/4"]),
        ({"acrobatics": 7, "athletics": 6}, ["4/5", "11/20", "7/20", "7/20"]),
    ],
)
def test_it_takes_the_best_of_three_and_only_acrobatics_is_not_agile(bron, numbers, odds):
    bron.has(**numbers)
    assert [bron.odds("escape", nth=nth) for nth in (1, 2, 3, 4)] == odds


def test_a_critical_failure_bars_it_until_the_next_turn(fight, bron):
    bron.does("escape", 1)
    bron.cannot("escape", because="cannot try again")
    fight.next_round()
    assert bron.odds("escape") == "9/20"
