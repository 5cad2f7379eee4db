import pytest

from tests.support.scripting import all_pass


@pytest.mark.parametrize(
    ("action", "details", "chance", "limb"),
    [
        ("attack", {}, 64, "weapon-arm"),
        ("off-hand-attack", {}, 57, "off-arm"),
        ("kick", {}, 50, "leg"),
        ("grapple", {"hands": 2}, 59, "weapon-arm"),
        ("grapple", {"hands": 1}, 49, "off-arm"),
    ],
)
def test_a_miss_leaves_the_attacking_limb_held(fight, ana, bron, action, details, chance, limb):
    bron.has(levels={"grapple": 2})
    ana.does(action, bron, 99, defence="grapple-parry", **details)
    assert (fight.needs, fight.holds, fight.next) == ([chance - 24], [("Bron", "Ana", limb)], "Ana")


def test_a_weapon_that_gets_through_wounds_twice_and_is_not_held(fight, ana, bron):
    ana.has(weapon="sword")
    ana.does("attack", bron, 1, 31, 2, 31, 3, defence="grapple-parry")
    assert (bron.stamina, fight.holds) == (19, [])


def test_a_tackler_is_bashed_and_then_held(fight, ana, bron):
    ana.does("tackle", bron, 99, 7, defence="grapple-parry")
    assert (ana.conditions, fight.holds) == (["prone"], [("Bron", "Ana", "weapon-arm")])


def test_with_the_off_arm_held_it_drops_the_weapon(fight, ana, bron, cora):
    cora.has(weapon="sword")
    ana.does("grapple", cora, 1, part="off-arm")
    bron.does("attack", cora, 1, 31, 1, defence="grapple-parry")
    assert (cora.weapon, fight.ground) == (None, ["sword"])


def test_it_needs_a_free_hand(ana, bron, cora):
    ana.does("grapple", cora, 1)
    bron.cannot("attack", ana, defence="grapple-parry", because="hand")


def test_hands_already_on_the_attacker_count_as_free(fight, ana, bron):
    ana.does("grapple", bron, 1)
    bron.does("attack", ana, 99, defence="grapple-parry")
    assert fight.holds == [("Ana", "Bron", "weapon-arm")]


@pytest.fixture
def caught(ana, bron):
    """Bron holds Ana's sword arm, and has come to his next blow that is not spent."""
    ana.has(weapon="sword")
    ana.does("attack", bron, 99, defence="grapple-parry")
    ana.passes()


@pytest.mark.parametrize(
    ("tactic", "dice", "first_roll", "conditions", "weapon"),
    [
        ("grab-and-strike", [99], ("1d100", 74), [], "sword"),
        ("throw", [7], ("1d10", None), ["prone"], "sword"),
        ("disarm", [14], ("3d8", 14), [], None),
        ("take-weapon", [14], ("3d8", 14), [], None),
        ("subdue", [14], ("3d8", 14), ["subdued"], "sword"),
        ("break-bone", [14], ("3d8", 14), ["subdued"], "sword"),
    ],
)
def test_the_defender_may_enter_a_grapple_at_its_second_step(
    fight, ana, bron, caught, tactic, dice, first_roll, conditions, weapon
):
    bron.does(tactic, ana, *dice, enter=True)
    assert (fight.rolls, ana.conditions, ana.weapon) == ([first_roll], conditions, weapon)


def test_a_two_handed_tactic_takes_the_second_hand_on_entering_and_goes_on(
    fight, ana, bron, caught
):
    bron.has(weapon="club")
    assert bron.weapon == "club"
    bron.does("break-bone", ana, 14, enter=True)
    assert fight.ground == ["club"]
    ana.passes()
    bron.continues(14)
    assert ana.conditions == ["subdued", "weapon-arm-disabled"]


@pytest.mark.parametrize("tactic", ["grapple", "tackle-and-pin", "bear-hug"])
def test_only_grapples_of_several_blows_can_be_entered(ana, bron, caught, tactic):
    bron.cannot(tactic, ana, enter=True, part="body", because="Only a grapple of several blows")


def test_the_chance_to_enter_lasts_one_blow(ana, bron, caught):
    all_pass(bron, ana)
    bron.cannot("throw", ana, enter=True, because="blow after a grapple-parry")


def test_an_ordinary_hold_gives_no_entry(ana, bron):
    ana.does("grapple", bron, 1)
    bron.passes()
    ana.cannot("throw", bron, enter=True, because="blow after a grapple-parry")


def test_the_part_held_must_suit_the_tactic(ana, bron):
    ana.has(weapon="sword")
    ana.does("kick", bron, 99, defence="grapple-parry")
    ana.passes()
    bron.cannot("take-weapon", ana, enter=True, because="leg")


def test_a_two_handed_tactic_cannot_be_entered_without_the_second_hand(ana, bron):
    ana.does("attack", bron, 99, defence="grapple-parry")
    ana.does("grapple", bron, 1, hands=1, part="weapon-arm")
    bron.cannot("throw", ana, enter=True, because="is held")
