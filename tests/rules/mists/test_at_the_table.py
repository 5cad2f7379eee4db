import pytest

from tests.support.scripting import all_pass


def test_skipping_runs_the_clock_past_the_blows_of_others(fight, ana, bron):
    bron.has(blows=1)
    all_pass(ana, bron)
    bron.does("skip-to")
    assert (fight.turn, fight.next) == (2, "Bron")


def test_skipping_abandons_no_tactic(fight, ana, bron):
    ana.does("tackle-and-pin", bron, 1)
    bron.passes()
    bron.does("skip-to")
    bron.passes()
    ana.continues(14)
    assert bron.conditions == ["prone", "subdued"]


def test_skipping_abandons_no_commitment(ana, bron):
    ana.commits("kick", bron)
    bron.does("skip-to")
    bron.passes()
    ana.cannot("pass", because="committed")


def test_skipping_goes_past_ones_own_spent_blow(fight, ana, bron):
    bron.has(blows=1)
    ana.does("attack", bron, 99, 13, defence="parry")
    bron.does("skip-to")
    assert (fight.turn, fight.next) == (2, "Bron")


def test_squeezes_fall_due_on_the_way(fight, ana, bron):
    bron.has(blows=0.5)
    ana.does("bear-hug", bron, 1)
    bron.passes()
    ana.continues(14)
    ana.continues(12)
    bron.does("skip-to")
    assert (fight.turn, bron.stamina) == (3, 12)


@pytest.mark.parametrize(("die_modifier", "dice"), [(2, "5d8"), (-2, "1d8")])
def test_the_die_modifier_changes_a_steps_difficulty(fight, ana, bron, die_modifier, dice):
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(8, die_modifier=die_modifier)
    assert fight.rolls == [(dice, 14)]


@pytest.mark.parametrize("die_modifier", [-3, -4])
def test_a_difficulty_of_nothing_or_less_succeeds_unrolled(ana, bron, die_modifier):
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(die_modifier=die_modifier)
    assert bron.conditions == ["subdued"]


def test_the_die_modifier_is_not_for_the_victims_opening(fight, ana, bron):
    ana.does("subdue", bron, 1)
    bron.passes()
    ana.continues(15, 15, die_modifier=3, opening=True)
    assert fight.rolls == [("6d8", 14), ("4d8", 14)]


@pytest.fixture
def cora_held(ana, bron, cora):
    """It is Bron's blow, and Ana's hold has just stopped being secure."""
    ana.has(vigor=5)
    bron.has(combat=20)
    ana.does("grapple", cora, 1, hands=1)
    all_pass(bron, cora, ana)


def test_pulling_off_is_a_break_attempt_with_ones_own_combat_and_blow(fight, ana, bron, cora_held):
    bron.does("pull-off", ana, 20)
    assert (fight.rolls, fight.holds, fight.next) == ([("4d8", 20)], [], "Cora")


def test_pulling_off_waits_for_the_secure_time(ana, bron, cora_held):
    ana.has(vigor=6)
    bron.cannot("pull-off", ana, because="secure")


def test_pulling_off_counts_as_an_attempt(fight, ana, bron, cora, cora_held):
    bron.does("pull-off", ana, 21)
    cora.cannot("break-hold", because="secure")
    all_pass(cora, ana, bron)
    cora.does("break-hold", 15)
    assert fight.rolls == [("5d8", 14)]


def test_the_held_pull_nobody_off(ana, bron, cora, cora_held):
    bron.passes()
    cora.does("grapple", bron, 1)
    ana.passes()
    bron.cannot("pull-off", ana, because="Bron is held")


def test_pulling_off_needs_a_free_hand(ana, bron, cora, cora_held):
    bron.does("grapple", ana, 1)
    all_pass(cora, ana)
    bron.cannot("pull-off", ana, because="no free hand")


def test_one_of_several_victims_must_be_named(fight, ana, bron, cora, cora_held):
    dan = fight.join("Dan", blows=1, dexterity=1)
    fight.script["steps"].insert(3, {"who": "Dan", "do": "pass"})
    all_pass(bron, cora)
    ana.does("grapple", dan, 1, hands=1)
    bron.cannot("pull-off", ana, because="name the victim")
    bron.does("pull-off", ana, 20, victim="Cora")
    assert fight.holds == [("Ana", "Dan", "body")]
