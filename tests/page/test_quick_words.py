"""What a quick grapple says: its cards, its line for the GM and its questions."""

import re

import pytest

from rules.games.catalogue import games
from rules.games.mists.ticks import SECOND, in_seconds
from tests.support.paper_page import GRAB, HELD, HOLDING

GAMES = [game.name for game in games()]


def test_a_question_mark_in_a_name_is_left_alone(app):
    app.tap("3.5", GRAB, "Foe").fill("A new fighter’s name", "Who? Me").enter().tap("Grapple")
    assert "Who? Me takes some nonlethal damage" in app.text(class_="prospects")


@pytest.mark.parametrize("game", GAMES)
def test_damage_that_is_unknown_is_put_in_words(app, game):
    note = app.tap(game, GRAB, "Strike" if game == "Pathfinder 2e" else "Attack").text(
        class_="note"
    )
    assert re.search(r"[Ss]ome( nonlethal)? damage|1d\d", note) and "?" not in note


@pytest.mark.parametrize(
    ("taps", "words"),
    [
        (("Pathfinder 1e", HOLDING, "Pin"), "Your roll includes +5 (Keeping up a hold)."),
        (
            ("Old school", GRAB, "Trip"),
            "5 + its resistance to manoeuvres.” Add 1 to the d6 if your Dex",
        ),
        (
            ("Beyond the Mists", GRAB, "Tackle If"),
            "my Vigor + 2 for the Bash on it, and need a total of 13",
        ),
        (("5e 2014", GRAB, "Grapple"), "against its Athletics or Acrobatics roll."),
    ],
)
def test_the_line_gives_the_target_and_explains_the_bonus(app, taps, words):
    assert words in app.tap(*taps).text(class_="say")


def test_the_line_for_a_bash_adds_a_known_vigor_and_does_not_take_it_for_the_target(app):
    app.tap("Beyond the Mists", GRAB, "Tackle If").fill("Your Vigor", 6)
    assert "I roll d10 + 8 for the Bash on it, and need a total of 13" in app.text(class_="say")
    assert "Your roll for the Bash on Foe includes +6" in app.text(class_="say")


def test_a_card_says_what_an_implied_condition_does_in_the_same_sentence(app):
    card = app.tap("Pathfinder 2e", HELD).text()
    assert "You are off-guard, so you have −2 (circumstance) to armor class." in card
    assert card.count("−2") == 1


def test_a_card_explains_the_words_of_its_game(app):
    assert "What the words mean A blow is one action" in app.tap("Beyond the Mists", GRAB).text()


def test_a_card_leaves_out_a_trip_of_a_foe_who_is_down(app):
    card = app.tap(GRAB, "Trip", "It worked").text()
    assert "Takedown If it works" in card and "Trip If it works" not in card


def test_a_move_with_no_roll_has_a_headline(app):
    assert app.tap("5e 2024", HOLDING, "Drag").text(aria_label="Result").startswith("Moved!")


def test_the_picture_names_a_hold_as_its_game_does(app):
    app.tap("Pathfinder 2e", GRAB, "Grapple", "Success")
    assert "grabbed" in app.text(class_="so-far") and "grappled" not in app.text(class_="so-far")


def test_the_line_does_not_count_a_bonus_that_a_success_needs_but_that_is_not_certain(app):
    app.tap(GRAB, "Takedown").fill("Your attack bonus", 2).fill("Your Strength", 10)
    line = app.fill("Its resistance to manoeuvres", 2).text(class_="say")
    assert "I roll d6 − 2" in line and "Add 1 to the d6 if your Strength is higher" in line


def test_the_line_explains_each_roll_by_itself_even_when_the_players_own_number_is_0(app):
    app.tap(GRAB, "Foe", "Ogre", "Takedown").fill("Your attack bonus", 0).fill("Your Strength", 9)
    assert re.search(r"Your roll [^.]*Ogre[^.]* includes −\d", app.text(class_="say"))


def test_the_total_that_the_gm_is_asked_about_is_the_one_that_the_player_rolled(app):
    app.tap("Pathfinder 1e", HOLDING, "Pin").fill("Your CMB", 6).fill("Your size", "medium")
    assert "I roll d20 + 11" in app.text(class_="say")
    asked = app.roll(12).text(class_="dock")
    assert "for a total of 23" in asked and "with −2 to that number (Foe is grappled)" in asked


def test_every_answer_to_a_bash_has_its_row_while_vigor_is_blank(app):
    rows = app.tap("Beyond the Mists", GRAB, "Throw", "Hit", "Finish throw").text(
        class_="prospects"
    )
    assert "Down Foe is knocked down Down and stunned" in rows


def test_a_checkbox_names_what_it_is_about(app):
    assert "Your weapon is agile" in app.tap("Pathfinder 2e", GRAB, "Strike").fields()


@pytest.mark.parametrize("game", GAMES)
def test_a_card_says_whether_one_who_is_held_can_move(app, game):
    assert re.search(r"can walk|cannot move|[Ss]peed|immobilized", app.tap(game, HELD).text())


def test_a_move_with_nothing_to_show_of_its_roll_has_no_heading_for_it(app):
    app.tap("Beyond the Mists", GRAB, "Throw", "Hit", "Finish throw")
    assert "This roll" not in app.text()


def test_keeping_up_a_pf1_grapple_says_that_the_hold_goes_on(app):
    app.tap("Pathfinder 1e", HOLDING, "Grapple If")
    assert "Success The hold goes on" in app.text(class_="prospects")
    assert "Hero keeps hold of Foe" in app.tap("Success").text(aria_label="Result")


def test_an_outcome_that_the_gms_answers_have_ruled_out_has_no_row(app):
    app.tap("Pathfinder 2e", GRAB, "Trip If").fill("Your Athletics", 5).roll(12)
    rows = app.tap("Critical failure", "Stand", "Trip").text(class_="prospects")
    assert "Critical failure" in rows and "Critical success" not in rows


def test_a_label_that_is_no_noun_gets_no_possessive(app):
    assert "Stable, as on more than two legs" in app.tap("3.5", GRAB, "Trip If").fields()


@pytest.mark.parametrize(
    ("game", "answer"), [("Pathfinder 1e", "Success"), ("Beyond the Mists", "Hit")]
)
def test_escape_odds_claim_nothing_of_an_unknown_foe(app, game, answer):
    words = app.tap(game, GRAB, "Grapple If", answer, "Escape odds:").text()
    assert "only the GM knows" in words and "100%" not in words and "One try: Foe" not in words


def test_the_line_says_that_the_gm_applies_a_change_to_an_unknown_dc(app):
    line = app.tap("Pathfinder 1e", HOLDING, "Pin").text(class_="say")
    assert "For your roll, the GM makes the target number 2 lower (Foe is grappled)." in line


def test_a_players_own_damage_is_not_put_to_the_gm_under_a_heading_that_denies_the_hold(app):
    words = app.tap("3.5", GRAB, "Foe", "Hill ogre", "Grapple If", "Check won").text()
    assert words.startswith("‹ Finish the move") and "Your damage roll" in words


def test_a_foes_number_has_its_hint_and_a_monsters_trait_is_no_players_feat(app):
    assert "a giant has 3" in app.tap(GRAB, "Trip").text()
    words = app.tap("Back", "Back", "5e 2024", GRAB, "Grapple If").text()
    assert "Grappler" in words and "Drags freely" not in words


def test_pf2_counts_on_the_attacks_of_a_turn_until_the_next_round(app):
    app.tap("Pathfinder 2e", GRAB, "Grapple If").fill("Your Athletics", 9)
    lines = []
    for taps in (["Trip If"], ["Reposition If"], ["Grapple If"], ["Next round", "Grapple If"]):
        lines.append(re.search(r"d20 . \d+", app.tap("Success", *taps).text(class_="say"))[0])
    assert lines == ["d20 + 5", "d20 + 1", "d20 + 9", "d20 + 9"]  # A hand is agile.


def test_a_card_warns_of_a_move_that_ends_ones_own_hold(app):
    card = app.tap(HOLDING).text()
    assert "Trip If it works, your foe falls prone. Any success ends your hold." in card
    assert card.count("ends your hold") == 1
    card = app.tap("Back", "5e 2024", HOLDING).text()
    assert "pushed 5 feet. Any success ends your hold." in card
    assert card.count("ends your hold") == 1


@pytest.mark.parametrize(
    ("game", "taps"),
    [
        ("Old school", ["Takedown", "It worked"]),
        ("Beyond the Mists", ["Tackle and pin", "Hit", "Finish", "Success"]),
    ],
)
def test_standing_up_from_on_top_warns_that_it_ends_the_hold(app, game, taps):
    assert "You stand up. That ends your hold." in app.tap(game, GRAB, *taps).text()
    assert "Hero lets go of Foe" in app.tap("Stand up").text(aria_label="Result")


def test_the_rules_of_a_later_step_are_those_of_its_tactic(app):
    app.tap("Beyond the Mists", GRAB, "Tackle and pin", "Hit", "Finish", "Rules")
    assert "as many dice as a quarter of the target’s Combat" in app.text()


def test_a_pin_says_that_it_subdues_and_its_victim_is_told_of_no_penalty_to_attack(app):
    app.tap("Beyond the Mists", GRAB)
    assert "both are prone, and your foe is held and subdued" in app.text()
    card = app.tap("Tackle and pin", "Hit", "Finish", "Success").text()
    assert "They can only try to break free. Others have +20" in card


def test_the_line_for_a_pf1_spell_says_what_makes_up_the_dc(app):
    app.tap("Pathfinder 1e", HELD, "Cast a spell").fill("Level of the spell", 2)
    assert "to keep the spell, against 12 + Foe’s CMB." in app.text(class_="say")


def test_the_answer_that_one_was_hit_first_has_its_row(app):
    rows = app.tap("Pathfinder 1e", GRAB, "Grapple If").text(class_="prospects")
    assert "It hit me first Clinch asks for the damage" in rows
    assert "How much damage" in app.tap("It hit me first").text(class_="dock")


def test_the_line_owns_up_to_a_stand_in(app):
    app.tap("Beyond the Mists", GRAB, "Grapple If").fill("Your Combat", 14).tap("I have no")
    assert "or less.” Part of that is Clinch’s estimate" in app.text(class_="say")


def test_a_change_to_the_dc_does_not_look_like_a_bonus(app):
    app.tap("Pathfinder 1e", HOLDING, "Pin").fill("Your CMB", 6)
    assert "Foe is grappled need 2 less" in app.text()


def test_pf2_counts_anew_once_three_actions_are_spent(app):
    app.tap("Pathfinder 2e", GRAB, "Grapple If").fill("Your Athletics", 9)
    app.tap("Critical failure", "Stand", "Grapple If", "Failure", "Grapple If")
    assert "d20 + 9" in app.text(class_="say")


def test_a_reload_does_not_bring_back_the_modifiers_of_an_earlier_try(app):
    app.tap("Pathfinder 2e", GRAB, "Grapple If").fill("Your Athletics", 9)
    app.tap("Failure", "Grapple If").fill("Other bonus or penalty", 2)
    app.tap("Failure", "Next round", "Grapple If")
    assert "d20 + 9" in app.reload().text(class_="say")


def test_a_name_with_a_full_stop_stays_whole_above_the_defences(app):
    app.tap("Beyond the Mists", GRAB, "Foe").fill("A new fighter’s name", "Mr. Hyde").enter()
    assert "Mr. Hyde decides how to defend No defence" in app.tap("Grapple If").text()


def test_the_35_lines_name_the_modifier_and_the_damage_to_roll(app):
    line = app.tap("3.5", GRAB, "Trip If").text(class_="say")
    assert "d20 + my Strength modifier + my special size modifier (+4 for each size above" in line
    result = app.tap("Back", "Grapple If", "Check won").text(aria_label="Result")
    assert "Hero rolls unarmed damage (nonlethal), and tells the GM." in result


def test_the_screen_names_the_number_that_the_odds_still_need(app):
    app.tap("3.5", GRAB, "Grapple If").fill("Your melee attack bonus", 5).fill("Your grapple", 5)
    assert "Fill in your armor class to see your chance." in app.text()


def test_the_line_gives_the_target_of_a_test_whose_dice_only_the_gm_knows(app):
    app.tap("Beyond the Mists", GRAB, "Subdue").fill("Your Combat", 14)
    app.tap("I have no", "Hit", "Finish subdue")
    assert "as many d8 as you say to overcome it, and need 14 or less" in app.text(class_="say")


def test_a_test_with_no_number_given_says_what_the_dice_must_add_up_to(app):
    app.tap("Beyond the Mists", GRAB, "Subdue", "Hit", "Finish subdue")
    assert "They must add up to no more than your own Combat + levels" in app.text()


def test_a_risk_of_a_bash_says_what_total_floors(app):
    words = app.tap("Beyond the Mists", GRAB, "Tackle and pin").text(class_="note")
    assert "On a miss, Hero may fall, and a high Vigor makes that more likely" in words
    assert "Hero rolls d10 + Hero’s Vigor (a Bash ), and falls on 13" in words


def test_one_who_can_only_break_free_is_not_told_of_penalties_to_attack(app):
    card = app.tap("Beyond the Mists", GRAB, "Subdue", "Hit", "Finish subdue", "Success").text()
    assert "They can only try to break free." in card and "on off-hand attacks" not in card


def test_the_old_school_says_that_a_miss_keeps_a_hold(app):
    assert "On a miss" not in app.tap(GRAB, "Takedown").text(class_="note")
    app.tap("Back", "Grab", "Hit", "Takedown")
    assert "On a miss, Hero keeps any hold." in app.text(class_="note")


def test_a_swallowed_fighter_is_not_told_that_they_can_move(app):
    card = app.tap("3.5", HELD, "Swallowed").text()
    assert "cannot move while pinned or inside a creature." in card


def test_a_choice_of_two_numbers_does_not_ask_for_both(app):
    words = app.tap("5e 2024", HELD, "Escape").text()
    assert "Fill in your numbers above to see your chance." in words


@pytest.mark.parametrize("game", ["3.5", "Pathfinder 1e"])
def test_the_note_on_casting_is_shown_as_a_sentence(app, game):
    words = app.tap(game, HELD, "Cast a spell").text()
    assert "The GM rules on what the spell does." in words and "('" not in words


def test_no_assumptions_are_listed_under_escape_odds_that_are_not_shown(app):
    words = app.tap("Beyond the Mists", GRAB, "Grapple If", "Hit", "Escape odds:").text()
    assert "cannot work these odds out" in words and "nobody else acts" not in words


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("5e 2024", "1d12+4 damage, grabs, escape DC 14, restrains, holds up to large size)"),
        ("3.5", "rake (+8 to hit, 1d4+2 damage, rakes a held foe, 2 attacks)"),
        ("Pathfinder 2e", "tree limb (+11 to hit, 1d10+7 damage, 2 hands, push)"),
    ],
)
def test_a_ready_monsters_weapons_are_put_in_words(app, game, words):
    assert words in app.tap(game, GRAB, "Foe").text()


def test_a_throw_can_be_finished_though_the_foe_is_prone(app):
    app.tap("Beyond the Mists", GRAB, "Tackle and pin", "Hit", "Finish tackle", "Success")
    assert app.tap("Throw", "Hit").text(aria_label="Next moves").startswith("Finish throw")


def test_the_wait_to_break_free_says_how_much_of_it_has_gone(app):
    app.tap("Beyond the Mists", GRAB, "Grab and strike").fill("Your Vigor", 8)
    app.tap("Back", "Grapple", "Hit")
    assert "break free in 3 seconds (5 of the 8 gone)" in app.text()


@pytest.mark.parametrize("keys", [("8", "12"), ("8", "1", "12"), ("8", "", "1", "12"), ("4", "12")])
def test_a_corrected_vigor_changes_the_wait_and_not_the_time_gone(app, keys):
    app.tap("Beyond the Mists", GRAB, "Grab and strike").fill("Your Vigor", keys[0])
    app.tap("Back", "Grapple", "Hit", "Throw")
    for typed in keys[1:]:
        app.fill("Your Vigor", typed)
    app.tap("Back")
    assert "break free in 7 seconds (5 of the 12 gone)" in app.text()


def test_a_roll_that_is_marked_as_a_stand_in_says_what_that_means(app):
    app.tap("Beyond the Mists", GRAB, "Grapple").fill("Your Combat", 14)
    app.tap("I have no", "My own dice", "3", "5", "Use")
    assert "For the Bash on Foe stand-in “Stand-in” marks Clinch’s" in app.text(class_="dock")


@pytest.mark.parametrize(("bonus", "is_scaled"), [(1, False), (15, True)])
def test_typical_foes_that_follow_your_own_bonus_say_so(app, bonus, is_scaled):
    app.tap("Pathfinder 2e", GRAB, "Grapple").fill("Your Athletics", bonus)
    assert "If the foe is" in app.text()
    assert ("scaled to your own bonus" in app.text()) == is_scaled


def test_typical_numbers_that_are_the_same_for_everyone_are_not_called_scaled(app):
    app.tap("3.5", GRAB, "Grapple").fill("Your grapple", 20).fill("Your melee attack bonus", 5)
    app.fill("Your armor class", 15).fill("Its grapple", 4)
    app.fill("Its weapon’s attack bonus", 3).fill("Its weapon’s damage", "1d6")
    assert "Its touch AC 10 12 14" in app.text() and "scaled" not in app.text()


def test_one_whose_holder_is_still_secure_can_wait_and_then_try_again(app):
    app.tap("Beyond the Mists", HELD)
    assert "Wait" not in app.text()
    app.tap("Break hold").fill("Your Combat", 10).tap("Failure", "Yes")
    assert app.text(aria_label="Next moves").startswith("Wait")
    assert app.text(aria_label="Next moves").count("Wait") == 1
    app.tap("Wait", "No")
    assert app.text(aria_label="Next moves").startswith("Break hold")


def test_a_tackle_says_who_rolls_for_the_tacklers_own_fall(app):
    words = app.tap("Beyond the Mists", GRAB, "Tackle If it works,").text(class_="note")
    assert "After a hit too, Hero may fall, and a high Vigor makes that more likely" in words
    assert "Hero rolls d10 + Hero’s Vigor + 2" in words


@pytest.mark.parametrize("tactic", ["Throw", "Subdue", "Tackle and pin", "Grab and strike"])
def test_one_who_is_held_is_offered_the_end_of_their_tactic_and_no_wait_that_would_lose_it(
    app, tactic
):
    app.tap("Beyond the Mists", HELD, "Break hold").fill("Your Combat", 10).tap("Failure", "Yes")
    app.tap(f"{tactic} If it", "Hit", "Yes")
    assert app.text(aria_label="Next moves").startswith(f"Finish {tactic.lower()}")
    assert "Wait" not in app.text()


def test_a_line_gives_no_skill_the_penalty_of_another(app):
    app.tap("Pathfinder 2e", HELD, "Escape You", "Failure", "Escape You")
    assert "d20 + my Athletics or unarmed attack modifier − 4 against" in app.text()
    assert "I roll d20 + 2 against" in app.fill("Your Acrobatics", 7).text()


def test_a_line_gives_no_skill_the_advantage_of_another(app):
    assert "my Athletics or Acrobatics against" in app.tap("5e 2024", HELD, "Escape You").text()
    assert "d20 + my Athletics with advantage against" in app.tap("Raging").text()
    assert "I roll d20 + 7 against" in app.fill("Your Acrobatics", 7).text()


def test_a_throw_that_fails_is_not_said_to_have_been_made(app):
    app.tap("Beyond the Mists", GRAB, "Throw If", "Hit", "Finish throw").fill("Your Vigor", 1)
    words = app.tap("I have no", "My own dice", "1").text(aria_label="Result")
    assert "Hero tries to throw Foe. Foe shrugs off" in words


def test_a_wait_of_one_second_is_not_called_seconds():
    assert [in_seconds(n * SECOND // 2) for n in (2, 3, 4)] == [
        "1 second",
        "1.5 seconds",
        "2 seconds",
    ]
