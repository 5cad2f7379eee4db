import pytest

from tests.support.scripting import all_pass


@pytest.fixture
def grabbed(ana, bron):
    ana.does("subdue", bron, 1)
    bron.passes()


def test_the_grab_is_two_handed_at_full_skill(fight, ana, bron):
    ana.cannot("subdue", bron, hands=1, because="not done with one hand")
    ana.does("subdue", bron, 40, part="head")
    assert (fight.needs, fight.holds) == ([39], [])


def test_a_test_at_a_quarter_of_constitution_subdues_with_no_opening(fight, ana, bron, grabbed):
    ana.has(levels={"grapple": 3})
    ana.continues(17, opening=True)
    assert (fight.rolls, bron.conditions) == ([("3d8", 17)], ["subdued"])


def test_failure_keeps_the_hold_but_not_the_tactic(fight, ana, bron, grabbed):
    ana.continues(15)
    assert (bron.conditions, fight.holds) == ([], [("Ana", "Bron", "body")])
    bron.passes()
    ana.cannot("continue", because="no tactic under way")


def test_failure_gives_an_opening(fight, ana, grabbed):
    ana.continues(15, 14, opening=True)
    assert fight.holds == []


@pytest.mark.parametrize("action", ["attack", "off-hand-attack", "grapple", "tackle"])
def test_the_subdued_cannot_fight(ana, bron, grabbed, action):
    ana.continues(14)
    bron.cannot(action, ana, because="subdued")


@pytest.mark.parametrize("defence", ["dodge", "parry", "off-hand-parry", "grapple-parry"])
def test_the_subdued_cannot_defend(ana, bron, grabbed, defence):
    ana.continues(14)
    bron.passes()
    ana.cannot("kick", bron, defence=defence, because="subdued")


def test_the_subdued_lose_their_own_holds(fight, ana, bron, cora):
    ana.does("subdue", bron, 1)
    bron.does("grapple", cora, 1)
    cora.passes()
    ana.continues(14)
    assert fight.holds == [("Ana", "Bron", "body")]


def test_it_lasts_until_the_hold_that_subdued_them_ends(ana, bron, cora):
    ana.does("subdue", cora, 1)
    bron.does("grapple", cora, 1)
    cora.passes()
    ana.continues(14)
    all_pass(bron, cora, ana, bron)
    cora.does("break-hold", bron, 14)
    assert cora.conditions == ["subdued"]
    ana.does("release")
    assert cora.conditions == []
