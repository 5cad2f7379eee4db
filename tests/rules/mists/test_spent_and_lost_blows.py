import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize("defence", ["dodge", "parry", "off-hand-parry", "grapple-parry"])
def test_a_fighter_whose_next_blow_is_spent_cannot_defend(ana, bron, cora, defence):
    ana.does("attack", cora, 5, 31, 1, 3)
    bron.cannot("attack", cora, defence=defence, because="spent already")


def test_spending_does_not_stack(fight, ana, bron):
    ana.does("attack", bron, 5, 31, 1, 3, defence="parry")
    assert fight.order(2) == "AB"


def test_once_the_spent_blow_has_gone_by_the_fighter_may_defend_again(fight, ana, bron):
    for _ in range(2):
        ana.does("attack", bron, 99, 13, defence="parry")
    assert fight.order(2) == "AB"


def test_there_is_no_defence_without_an_attack_roll(ana, bron):
    ana.cannot("pass", defence="dodge", because="no attack roll")


def test_a_defence_puts_off_the_next_step_without_abandoning_it(fight, ana, bron):
    ana.does("throw", bron, 1)
    bron.does("attack", ana, 5, 31, 1, 3)
    bron.passes()
    ana.continues(7)
    assert bron.conditions == ["prone"]


def test_a_parry_abandons_no_tactic(ana, bron):
    ana.does("grab-and-strike", bron, 1)
    bron.does("attack", ana, 99, 32, defence="parry")
    bron.passes()
    ana.continues(1, 31, 4)
    assert bron.stamina == 20


@pytest.mark.parametrize(
    ("tactic", "holds"), [("throw", 1), ("tackle-and-pin", 0), ("bear-hug", 0)]
)
def test_doing_anything_else_abandons_the_tactic_and_a_tackles_hold(
    fight, ana, bron, tactic, holds
):
    ana.does(tactic, bron, 1)
    all_pass(bron, ana, bron)
    assert len(fight.holds) == holds
    ana.cannot("continue", because="no tactic under way")


def test_an_abandoned_tackle_frees_the_hands_first(fight, ana, bron):
    ana.does("bear-hug", bron, 1)
    bron.passes()
    ana.does("attack", bron, 99)
    assert (fight.needs, fight.holds) == ([64], [])


def test_if_the_hold_ends_the_blow_is_free(fight, ana, bron):
    ana.does("throw", bron, 1)
    bron.does("attack", ana, 5, 31, 1, 7)
    assert (fight.holds, fight.next) == ([], "Ana")
    ana.cannot("continue", because="no tactic under way")


@pytest.mark.parametrize(
    ("tactic", "part", "holds"),
    [("throw", "off-arm", 2), ("subdue", "weapon-arm", 2), ("bear-hug", "leg", 1)],
)
def test_a_step_that_the_hold_table_rules_out_loses_the_blow_and_the_tactic(
    fight, ana, bron, tactic, part, holds
):
    ana.does(tactic, bron, 1)
    bron.does("grapple", ana, 1, part=part)
    assert (fight.next, len(fight.holds)) == ("Bron", holds)
    bron.does("release")
    bron.passes()
    ana.cannot("continue", because="no tactic under way")


def test_a_step_is_judged_only_when_its_blow_comes(ana, bron, cora):
    ana.does("throw", bron, 1)
    bron.does("grapple", ana, 1, part="off-arm")
    bron.does("release")
    cora.passes()
    ana.continues(7)
    assert bron.conditions == ["prone"]
