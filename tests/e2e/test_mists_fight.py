"""Ana has Combat 16, Vigor 7 and 2 levels of grapple. Bron has 12 in everything, and a sword."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import link_to

# The dice of each blow, and what the last result says.
TACTICS = {
    "Attack": ([[21, 33, 3]], "Ana hits Bron’s body for 3."),
    "Off-hand attack": ([[21, 33, 2]], "Ana hits Bron’s body for 2."),
    "Kick": ([[21, 88, 5]], "Ana hits Bron’s leg for 5."),
    "Grapple": ([[21]], "Ana seizes Bron’s body."),
    "Grab and strike": ([[21], [22, 33, 4]], "Ana hits Bron’s body for 4."),
    "Throw": ([[21], [5]], "Bron is knocked down."),
    "Disarm": ([[21], [12]], "Bron’s sword falls to the ground."),
    "Take weapon": ([[21], [12]], "Ana takes Bron’s sword."),
    "Subdue": ([[21], [12]], "Ana subdues Bron."),
    "Break bone": ([[21], [12], [12]], "Ana breaks Bron’s sword arm"),
    "Tackle": ([[21, 5, 1]], "Bron is knocked down."),
    "Tackle and pin": ([[21], [12]], "Ana bears Bron to the ground."),
    "Bear hug": ([[21], [12], [12, 99]], "Ana squeezes Bron for 7."),
}
# The dice of Ana's grapple, and what comes of them.
DEFENCES = {
    "Dodge": ([10], "Bron dodges Ana."),
    "Parry": ([99, 9, 21, 33, 6], "Bron hits Ana’s body for 6."),
    "Off-hand parry": ([99, 16], "Bron parries Ana."),
    "Grapple-parry": ([99], "Bron catches Ana’s weapon arm, and holds it."),
}


def pass_until_anas_blow(phone):
    while "Ana’s blow" not in phone.dock.locator("h2").inner_text():
        phone.choose("Pass")


@pytest.mark.parametrize("tactic", TACTICS)
def test_each_tactic_plays_through_with_typed_dice(duel, tactic):
    blows, outcome = TACTICS[tactic]
    duel.choose(tactic)
    duel.type_dice(*blows[0])
    for step, dice in enumerate(blows[1:], 2):
        pass_until_anas_blow(duel)
        expect(duel.dock).to_contain_text(f"Step {step} of {len(blows)}")
        duel.type_dice(*dice)
    if tactic in ("Disarm", "Take weapon"):
        expect(duel.dock).to_contain_text("Bron decides")
        duel.tap("Let it go by")
    expect(duel.result).to_contain_text(outcome)
    expect(duel.button("Why?")).to_be_visible()


@pytest.mark.parametrize("defence", DEFENCES)
def test_each_defence_plays_through_with_typed_dice_and_spends_a_blow(duel, defence):
    dice, outcome = DEFENCES[defence]
    duel.choose("Grapple")
    duel.pick("Bron decides", defence)
    duel.type_dice(*dice)
    expect(duel.result).to_contain_text(outcome)
    duel.tap("Log")
    expect(duel.dialog).to_contain_text("skips the blow due at 0 s, as it was lost or spent")


def test_with_the_defaults_an_action_is_two_taps_and_a_hold_says_how_it_stands(duel):
    duel.choose("Grapple")
    duel.roll(21)
    expect(duel.holds).to_contain_text(
        "Ana holds Bron’s body · Bron can try to break free in 7 seconds · "
        "Bron must roll 14 or less on 4d8 to break it (23%)"
    )


def test_each_defence_shows_the_defenders_chance_and_a_dodge_is_a_trap(duel):
    duel.choose("Grapple")
    defences = duel.top.get_by_role("group", name="Bron decides")
    expect(duel.button("No defence", defences)).to_have_text("No defence safe 29%")
    expect(duel.button("Dodge", defences)).to_have_text("Dodge safe 19%")


def test_a_choice_that_drops_a_weapon_warns_first_and_stand_ins_are_marked(duel):
    duel.choose("Pass")
    duel.choose("Throw")
    expect(duel.dock).to_contain_text("Bron will drop the sword to do this.")
    expect(duel.dock.locator(".terms .mark")).to_have_text("stand-in")


def test_a_spent_blow_is_struck_out_in_the_strip(duel):
    duel.tap("Back", "Beyond the Mists", "Two against the ogre")
    duel.choose("Attack")
    duel.pick("Ogre decides", "Parry")
    duel.type_dice(99, 30)
    expect(duel.page.locator(".strip .spent")).to_have_text("Ogre 0s (spent)")


def test_00_is_100_and_an_impossible_number_is_refused_in_place(duel):
    duel.choose("Grapple")
    duel.type_dice(101)
    expect(duel.dock.get_by_role("alert")).to_contain_text("101")
    expect(duel.field("What the dice show")).to_have_value("101")
    duel.tap("Delete", "Delete", "Delete", "00", "Use")
    expect(duel.result.locator(".die")).to_have_text("100d100")


def test_reloading_halfway_through_the_rolls_loses_none_of_them(duel):
    duel.choose("Attack")
    duel.type_dice(21, 88)
    duel.reload()
    expect(duel.dock).to_contain_text("Ana: roll d4")
    duel.type_dice(3)
    expect(duel.result).to_contain_text("Ana hits Bron’s leg for 3.")


def test_an_attack_roll_takes_a_matrix_value_and_a_modifier(duel):
    duel.choose("Grapple")
    duel.tap("Modifiers")
    duel.fill(Base_chance=20, Other_bonus_or_penalty=-6)
    expect(duel.dock).to_contain_text("d100: 40 or less")
    expect(duel.dock.locator(".terms .mark")).to_have_count(0)


def test_dice_that_cannot_matter_are_not_asked_for_and_a_subdued_victim_can_be_tied(new_phone):
    ana, bron = {"name": "Ana", "combat": 40, "dexterity": 20}, {"name": "Bron"}
    phone = new_phone().visit(link_to("mists", ana, bron))
    phone.choose("Subdue")
    phone.type_dice(21)
    pass_until_anas_blow(phone)
    phone.tap("My own dice")  # 3d8 cannot come to more than 40
    expect(phone.result).to_contain_text("Ana subdues Bron.")
    phone.tap("Tie up Bron")
    expect(phone.dock).to_contain_text("Ana won")


def test_a_committed_blow_is_lost_with_the_reason_if_it_is_no_longer_allowed(duel):
    duel.gm_tools("Bron")
    duel.tap("Commit the next blow")
    duel.choose("Attack")
    duel.tap("Commit")
    expect(duel.fighter("Bron")).to_contain_text("committed")
    duel.choose("Grapple")
    duel.pick("Where to grab", "Sword arm")
    duel.roll(21)
    expect(duel.result).to_contain_text("Bron’s blow at 0 s is lost.")


def test_a_caught_limb_lets_the_defender_enter_a_tactic_at_its_second_step(duel):
    duel.choose("Pass")
    duel.choose("Attack")
    duel.pick("Ana decides", "Grapple-parry")
    duel.type_dice(99)
    pass_until_anas_blow(duel)
    expect(duel.button("Disarm")).to_contain_text("2 blows")
    duel.dock.get_by_role("button", name="The sword falls · from step 2").click()
    duel.type_dice(10)
    duel.tap("Let it go by")
    expect(duel.result).to_contain_text("Bron’s sword falls to the ground.")


def test_quick_grapple_plays_a_tactic_through_without_anyone_elses_blows(phone):
    phone.tap("Beyond the Mists")
    phone.tap("I want to grab someone")
    for step, dice in (("Break bone", [21]), ("Continue", [1, 1, 1]), ("Finish", [1, 1, 1, 1])):
        phone.tap(step)
        for name in ("Your Combat", "Your Strength", "Its Constitution", "Its Strength"):
            for number in phone.field(name).all():
                number.fill("10")
        phone.roll(*dice)
    expect(phone.result).to_contain_text("Hero breaks Foe’s weapon arm")
