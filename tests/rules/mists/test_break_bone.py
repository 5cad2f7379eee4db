import pytest


def subdue(ana, bron, part):
    ana.does("break-bone", bron, 1, part=part)
    bron.passes()
    ana.continues(14)
    bron.passes()


def test_it_takes_two_hands_on_a_limb_or_the_head_and_by_default_the_weapon_arm(fight, ana, bron):
    ana.cannot("break-bone", bron, part="body", because="does not work on the body")
    ana.cannot("break-bone", bron, hands=1, because="not done with one hand")
    ana.does("break-bone", bron, 49)
    assert (fight.needs, fight.holds) == ([49], [("Ana", "Bron", "weapon-arm")])


def test_the_second_step_subdues(fight, ana, bron):
    ana.does("break-bone", bron, 1)
    bron.passes()
    ana.continues(14)
    assert (fight.rolls, bron.conditions) == ([("3d8", 14)], ["subdued"])


def test_failing_to_subdue_gives_an_opening_and_ends_the_tactic(fight, ana, bron):
    ana.does("break-bone", bron, 1)
    bron.passes()
    ana.continues(15, 15, opening=True)
    assert (bron.conditions, len(fight.holds)) == ([], 1)
    bron.passes()
    ana.cannot("continue", because="no tactic under way")


@pytest.mark.parametrize(
    ("part", "conditions", "ground"),
    [
        ("weapon-arm", ["subdued", "weapon-arm-disabled"], ["sword"]),
        ("off-arm", ["off-arm-disabled", "subdued"], []),
        ("leg", ["leg-disabled", "prone", "subdued"], []),
        ("head", ["unconscious"], ["sword"]),
    ],
)
def test_the_third_step_takes_a_quarter_of_combat_off_body_and_breaks_the_part(
    fight, ana, bron, part, conditions, ground
):
    ana.has(levels={"grapple": 6})
    bron.has(weapon="sword")
    subdue(ana, bron, part)
    ana.continues(20)
    assert (fight.rolls, bron.stamina, bron.body) == ([("4d8", 20)], 24, 5)
    assert (bron.conditions, fight.ground) == (conditions, ground)
    assert fight.holds == ([] if part == "head" else [("Ana", "Bron", part)])


def test_a_break_that_takes_the_last_body_kills(ana, bron):
    bron.has(body=3)
    subdue(ana, bron, "head")
    ana.continues(14)
    assert (bron.body, bron.conditions) == (0, ["dead"])


@pytest.mark.parametrize(("attempt", "conditions"), [(14, []), (15, ["subdued"])])
def test_failing_to_break_gives_an_opening(ana, bron, attempt, conditions):
    subdue(ana, bron, "leg")
    ana.continues(15, attempt, opening=True)
    assert (bron.body, bron.conditions) == (9, conditions)
