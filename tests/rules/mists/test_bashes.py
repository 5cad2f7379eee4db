import pytest


@pytest.mark.parametrize(
    ("die", "prone", "spent"),
    [
        (1, False, False),
        (2, False, True),
        (5, False, True),
        (6, True, False),
        (9, True, False),
        (10, True, True),
    ],
)
def test_a_bash_staggers_from_9_downs_from_13_and_stuns_from_17(
    fight, ana, bron, die, prone, spent
):
    ana.has(vigor=7)
    ana.does("attack", bron, 10, 31, 1, die)
    assert (bron.conditions == ["prone"], fight.next == "Ana") == (prone, spent)


@pytest.mark.parametrize("roll", [5, 10])
@pytest.mark.parametrize(
    "tactic",
    [
        "attack",
        "off-hand-attack",
        "kick",
        "grapple",
        "grab-and-strike",
        "throw",
        "disarm",
        "take-weapon",
        "subdue",
        "break-bone",
    ],
)
def test_any_strike_or_grapple_that_hits_on_a_0_or_5_bashes(ana, bron, tactic, roll):
    bron.has(weapon="club")
    wound = [31, 1] if tactic in ("attack", "off-hand-attack", "kick") else []
    ana.does(tactic, bron, roll, *wound, 7)
    assert bron.conditions == ["prone"]


@pytest.mark.parametrize(("die", "holders"), [(2, ["Ana", "Bron"]), (6, ["Ana"]), (10, ["Ana"])])
def test_falling_ends_a_fighters_holds_and_leaves_those_on_them(
    fight, ana, bron, cora, die, holders
):
    cora.has(vigor=7)
    ana.does("grapple", bron, 1)
    bron.does("grapple", ana, 1)
    cora.does("attack", bron, 5, 31, 1, die)
    assert [holder for holder, _, _ in fight.holds] == holders


def test_being_prone_is_worth_twenty_either_way(fight, ana, bron):
    ana.does("attack", bron, 5, 31, 1, 7)
    bron.does("attack", ana, 99)
    assert fight.needs == [44]
    ana.does("grapple", bron, 99)
    assert fight.needs == [79]
