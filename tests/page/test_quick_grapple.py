"""The way in for a player who knows only their own numbers."""

import json

import pytest

from rules.games.catalogue import games
from tests.support.every_move import buttons, press
from tests.support.paper_page import GLUE, GRAB, HELD, HOLDING

ARMOR, BONUS = "Its armor class, ascending", "Your attack bonus"
DC = "Your grapple and escape DC"
GAMES = [game.name for game in games()]


def chance(app):
    return app.text(class_="card live-odds")


def result(app):
    return app.text(aria_label="Result")


def answers(app):
    return [button.name() for button in buttons(app.top(), id="answers")]


def found(app, words):
    return app.fill("Find a move or a condition", words).text(id="found")


# Home


def test_home_names_the_games_remembers_the_choice_and_shows_only_its_examples(app):
    names = "Old school Beyond the Mists 5e 2024 5e 2014 3.5 Pathfinder 1e Pathfinder 2e"
    assert names in app.text() and "Tavern brawl" in app.text()
    home = app.tap("Beyond the Mists").reload().text()
    assert "Duel at the ford" in home and "Tavern brawl" not in home


def test_a_quick_grapple_leaves_no_fight_on_home(app):
    app.tap(GRAB, "Grab", "Hit", "Back")
    assert GLUE.fights == {} and "Hero and Foe" not in app.reload().text()


# Cards


@pytest.mark.parametrize("game", GAMES)
def test_two_taps_say_what_being_held_does_and_every_way_out(app, game):
    card = app.tap(game, HELD).text()
    for heading in ("What it does to you", "Ways out", "What you can still do"):
        assert heading in card
    assert "Cast a spell" in card and "?" not in card


def test_a_card_has_a_tab_for_each_kind_of_hold(app):
    assert "speed is 0" in app.tap("5e 2024", HELD).text()
    assert "disadvantage on Dexterity saves" not in app.text()
    assert "disadvantage on Dexterity saves" in app.tap("Restrained").reload().text()


def test_a_move_that_does_nothing_while_held_says_so(app):
    assert "With a speed of 0, it does no good" in app.tap("5e 2024", HELD).text()
    assert "Hero has a speed of 0, so cannot dodge" in result(app.tap("Dodge"))


def test_a_badge_in_a_fight_opens_the_words_of_the_card(app):
    card = app.tap("5e 2024", HELD).text()
    first = card.partition("What it does to you ")[2].partition(" Ways out")[0]
    assert first and first in app.tap("Make it a full fight", "grappled").text()


def test_a_result_says_what_its_condition_does(app):
    app.tap("5e 2024", GRAB, "Make it a full fight", "Grapple", "It failed")
    assert "speed is 0" in result(app)


@pytest.mark.parametrize(
    ("words", "name"),
    [("drag", "Drag"), ("pin", "Pin"), ("carry", "Drag"), ("cast", "Cast a spell")],
)
def test_everyday_words_find_a_move_or_a_condition(app, words, name):
    assert name in found(app.tap("5e 2024", GRAB), words)


@pytest.mark.parametrize("game", GAMES)
def test_the_same_words_find_something_in_every_game_that_has_the_rule(app, game):
    app.tap(game, GRAB)
    words = ("drag", "pin", "carry", "cast", "knock down", "escape", "tackle", "prone")
    lacking = ["drag", "carry"] if game == "Beyond the Mists" else []
    assert [each for each in words if not found(app, each)] == lacking


def test_a_move_that_is_found_starts_in_the_situation_that_allows_it(app):
    found(app.tap("5e 2024", GRAB), "wriggle")
    assert "I try to break free" in app.tap("Escape").text(class_="say")


def test_the_link_of_a_printed_card_opens_its_move(app):
    app.send("link", 0, "card/5e-2014/held/restrain/escape")
    assert "Your Acrobatics" in app.fields()
    assert "disadvantage on Dexterity saves" in app.tap("Back").text() and "5e 2014" in app.text()


def test_a_link_to_no_card_is_refused(app):
    assert "That link names no card" in app.send("link", 0, "card/6e/held/").text()


# Saying it, and tapping the answer


def test_a_save_is_one_line_to_say_and_one_tap(app):
    app.tap("5e 2024", GRAB, "Grapple").fill(DC, 15)
    assert "It makes a Strength or Dexterity save, DC 15" in app.text(class_="say")
    assert answers(app) == ["It saved", "It failed"]
    assert "Hero has hold of Foe" in result(app.tap("It failed").reload())


def test_pathfinder_2e_takes_the_degree(app):
    app.tap("Pathfinder 2e", GRAB, "Grapple")
    assert answers(app) == ["Critical failure", "Failure", "Success", "Critical success"]
    assert "restrained" in app.tap("Critical success").text()


def test_an_unknown_foe_has_three_chances_with_the_numbers_assumed(app):
    app.tap("5e 2024", GRAB, "Grapple").fill(DC, 15)
    assert app.text(class_="guesses") == (
        "Your chance 70% 55% 40% If the foe is Weak Average Strong "
        "Its Strength or Dexterity save +0 +3 +6"
    )
    app.fill("Its Strength save", 4).fill("Its Dexterity save", 0)
    assert chance(app) == "Your chance 50%" and not app.text(class_="guesses")


def test_a_total_is_taken_as_well_as_the_bare_die(app):
    app.tap("Pathfinder 2e", GRAB, "Trip").fill("Your Athletics", 9).fill("Its Reflex save", 7)
    app.tap("My own dice")
    if "Enter the total" in app.text():
        app.tap("Enter the total")
    assert "falls prone" in result(app.tap("17"))
    assert "falls prone" not in result(app.tap("Undo", "Trip", "My own dice", "16"))
    assert "falls prone" in result(app.tap("Undo", "Trip", "My own dice", "Enter the dice", "8"))


def test_a_contest_asks_only_whether_the_total_beats_the_foes(app):
    app.tap("5e 2014", GRAB, "Grapple").fill("Your Athletics", 5).roll(12)
    assert "17" in app.text(class_="purpose") and "higher" not in app.text(class_="dock")
    assert "Hero has hold of Foe" in result(app.tap("Yes"))


# No number is invented


def test_a_hit_fells_nobody_whose_hit_points_were_never_given(app):
    app.tap(GRAB, "Foe", "Hill giant", "Make it a full fight", "Let Hill giant act", "Attack")
    assert "HP lost 16" in app.tap("Hit").fill("What the dice show", 16).enter().text()
    assert "down" not in result(app) and "Hill giant acts, against Hero" in app.text()


def test_there_is_no_chance_until_the_player_gives_their_own_number(app):
    app.tap(GRAB, "Attack").fill(ARMOR, 12)
    assert "%" not in app.text() and app.value(BONUS) == ""
    assert chance(app.fill(BONUS, 0)) == "Your chance 45%"


@pytest.mark.parametrize("game", ["3.5", "Pathfinder 1e"])
def test_a_trip_meets_an_attack_of_opportunity_unless_the_feat_is_on(app, game):
    app.tap(game, GRAB, "Trip")
    assert "attack of opportunity" in app.text(class_="say") and "It hit me first" in answers(app)
    assert {"Your size", "Its size"} <= set(app.fields())
    assert "attack of opportunity" not in app.tap("Improved trip").text(class_="say")


def test_a_modifier_is_not_read_as_a_score(app):
    app.tap("3.5", GRAB, "Trip").fill("Your Strength", "+5")
    assert "is a modifier: type the score" in app.text()


@pytest.mark.parametrize("game", ["5e 2024", "5e 2014"])
def test_an_escape_uses_a_printed_escape_dc(app, game):
    app.tap(game, HELD, "Escape").fill("Your Athletics", 5).fill("Your Acrobatics", 2)
    (label,) = [label for label in app.fields() if "escape DC" in label]
    assert chance(app.fill(label, 13)) == "Your chance 65%"


def test_a_number_that_cannot_be_read_is_named_and_counts_as_unknown(app):
    app.tap(GRAB, "Attack").fill(BONUS, 0).fill(ARMOR, 130)
    assert "130 is not a whole number" in app.text() and "Weak" in app.text(class_="guesses")


def test_nothing_of_a_giant_stays_when_a_thug_takes_its_place(app):
    app.tap(GRAB, "Takedown").fill(BONUS, 0).fill("Your Strength", 10)
    resistance = "Its resistance to manoeuvres"
    fresh = chance(app.fill(ARMOR, 10).fill("Its Strength", 10).fill(resistance, 0))
    assert chance(app.tap("Foe", "Hill giant")) != fresh
    app.tap("Hill giant").fill("A new fighter’s name", "Thug").enter()
    assert app.value(resistance) == ""
    assert chance(app.fill(ARMOR, 10).fill("Its Strength", 10).fill(resistance, 0)) == fresh != ""
    assert "2d8" not in app.text()


def test_the_next_quick_grapple_is_against_a_stranger(app):
    app.tap(GRAB, "Grab").fill(BONUS, 2).fill(ARMOR, 17).tap("Miss", "Back", GRAB, "Grab")
    assert (app.value(BONUS), app.value(ARMOR)) == ("2", "")


def test_only_the_numbers_that_the_move_and_the_defence_need_are_asked_for(app):
    app.tap("Beyond the Mists", GRAB, "Grapple")
    assert "Its Combat" not in app.fields() and "Its Combat" in app.tap("Parry").fields()


def test_a_foes_weapon_that_is_named_afresh_has_nothing_of_the_last(app):
    app.tap(GRAB, "Disarm", "Foe", "Wolf").fill("Its weapon", "sword")
    assert "no weapon" not in app.text() and answers(app)


def test_a_number_keeps_its_meaning_when_the_notation_changes(app):
    app.tap(GRAB, "Attack").fill(ARMOR, 16).fill(BONUS, 2)
    assert chance(app) == "Your chance 35%"
    app.fill("Armor class is", "descending").fill("Attacks use", "thac0")
    assert chance(app) == "Your chance 35%"
    assert app.value("Its armor class, descending") == "3"


def test_the_move_its_choices_and_the_numbers_outlast_a_reload(app):
    app.tap("Beyond the Mists", GRAB, "Grapple").fill("Your Combat", 17).tap("Head", "Dodge")
    before = app.text()
    assert app.reload().text() == before and app.value("Your Combat") == "17"


def test_only_an_opposed_die_shows_what_is_added_to_it(app):
    app.tap("3.5", GRAB, "Grapple", "Improved grapple").fill("Your melee attack bonus", 0)
    app.fill("Your grapple", 0).fill("Its touch AC", 10).fill("Its grapple", 0)
    dice = app.roll(20, 2, 19).text(class_="dice shared")
    assert dice == "20 Hero Needed 10 or more 2 Hero +0 19 Foe Needed 3 or more"


# My character


def test_a_number_is_asked_for_once_with_its_formula(app):
    app.tap("5e 2024", GRAB, "Grapple")
    assert "= Strength modifier + proficiency bonus + 8" in app.text()
    app.fill(DC, 15).tap("It saved", "Back").reload()
    assert app.tap(GRAB, "Shove prone").value(DC) == "15"


def test_an_effect_stays_on_from_one_grapple_to_the_next(app):
    app.tap("5e 2014", GRAB, "Grapple").fill("Your Athletics", 5)
    calm = app.text(class_="guesses")
    raging = app.tap("Raging").text(class_="guesses")
    app.tap("Failure", "Back").reload()
    assert app.tap(GRAB, "Grapple").text(class_="guesses") == raging != calm
    assert app.tap("Raging").text(class_="guesses") == calm


def test_an_imported_character_has_only_the_numbers_in_the_text(app):
    app.tap("My character", "Import a character")
    pasted = next(node for node in app.top().all() if node.tag == "textarea")
    app.send("input", pasted.attributes["data-input"], "name,hp,str\nAna,9,15")
    assert "default" not in app.tap("Preview").text()
    app.tap("Add 1 fighter", "Close", GRAB, "Takedown")
    assert (app.value("Your Strength"), app.value(BONUS)) == ("15", "")


def test_an_edit_among_the_fighters_reaches_my_character(app):
    app.tap(GRAB, "Grab").fill(BONUS, 2).tap("Back", "Back", "Fighters", "Edit Hero")
    app.fill("Attack bonus", 6).tap("Save", "Close")
    assert app.tap(GRAB, "Grab").value(BONUS) == "6"


def test_numbers_that_were_typed_in_an_earlier_release_are_my_characters(app):
    GLUE.keys["quick:osr"] = json.dumps([{"name": "Ana", "attack_bonus": "3"}, {"ac": "15"}, {}])
    app.reload().tap(GRAB, "Attack")
    assert "Ana against Foe" in app.text() and chance(app) == "Your chance 45%"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("situation", [GRAB, HOLDING, HELD])
def test_no_move_folds_an_input_away(app, game, situation):
    with app.without_odds():
        card = app.tap(game, situation).top().all()
        press(app, next(b for part in card if part.tag == "section" for b in buttons(part)))
    folded = [n for part in app.top().all() if part.tag == "details" for n in part.all()]
    assert app.fields() and not [node for node in folded if node.tag in ("input", "select")]


def saved_line(name):
    return GLUE.keys.get(f"fighter:osr:{name}", "")


def test_neither_a_slip_nor_a_weapons_new_name_loses_a_saved_number(app):
    app.tap(GRAB, "Attack").fill(BONUS, 4).fill("Your weapon", "flail").fill("Your damage", "1d8+2")
    before = saved_line("Hero")
    app.fill("Your weapon", "flail ").fill(BONUS, "4x")
    assert "1d8+2" in before and saved_line("Hero") == before


def test_what_was_only_tried_out_in_an_earlier_release_replaces_no_saved_fighter(app):
    app.tap("Fighters", "New fighter").fill("Name", "Ana").fill("Attack bonus", 4).tap("Save")
    before = saved_line("Ana")
    GLUE.keys["quick:osr"] = json.dumps([{"name": "Ana", "attack_bonus": "8", "saved": before}, {}])
    app.reload().tap(GRAB, "Takedown").fill("Your Strength", 12)
    assert app.value(BONUS) == "8" and saved_line("Ana") == before


def test_my_character_follows_a_change_of_name_among_the_fighters(app):
    app.tap(GRAB, "Grab").fill(BONUS, 2).tap("Back", "Back", "Fighters", "Edit Hero")
    app.fill("Name", "Ana").tap("Save", "Close", GRAB, "Grab").fill(BONUS, 3)
    assert "Ana against Foe" in app.text() and not saved_line("Hero")


def test_a_grapple_that_a_tap_on_home_replaces_can_be_had_back(app):
    before = app.tap(GRAB, "Foe", "Ogre", "Grab", "Hit").text()
    assert "Ogre" not in app.tap("Back", GRAB).text()
    assert app.tap("Undo").text() == before == app.reload().text()


def test_the_gm_can_report_a_save_that_the_numbers_would_not_allow(app):
    app.tap("5e 2024", GRAB, "Grapple").fill(DC, 23)
    app.fill("Its Strength save", 2).fill("Its Dexterity save", 0)
    assert "Reported at the table: It saved" in result(app.tap("It saved"))


def test_the_gms_die_is_not_asked_for_though_the_foe_is_known(app):
    app.tap("5e 2014", GRAB, "Foe", "Town guard", "Grapple").fill("Your Athletics", 5)
    app.tap("My own dice", "12").reload()
    assert "Hero has hold of Town guard" in result(app.tap("Yes"))


def test_an_attack_of_opportunity_by_a_known_foe_can_be_reported(app):
    app.tap("Pathfinder 1e", GRAB, "Foe", "Town guard", "Grapple").fill("Your CMB", 5)
    assert "I roll d20 + 5" in app.text(class_="say")
    assert "deals Hero" in result(app.tap("It hit me first", "3"))
    assert app.text(id="dock-title") == "Hero: roll d20"


def test_the_line_has_the_players_bonus_though_the_foes_attack_might_lower_it(app):
    app.tap("Pathfinder 1e", GRAB, "Grapple").fill("Your CMB", 5)
    assert "I roll d20 + 5 against its CMD" in app.text(class_="say")


def test_the_line_claims_no_number_of_dice_that_only_the_gm_knows(app):
    app.tap("Beyond the Mists", HELD, "Break hold").fill("Your Combat", 14)
    assert "as many d8 as you say to break its hold, and need 14 or less" in app.text(class_="say")


def test_a_card_opens_with_no_question_though_its_hold_may_hurt(app):
    press(app, next(tab for tab in buttons(app.tap(HELD).top()) if tab.name() == "Choke"))
    assert "Ways out" in app.text() and not app.text(class_="dock")


def test_a_card_says_nothing_twice(app):
    card = app.tap("5e 2024", GRAB, "Grapple", "It failed", "Shove prone", "It failed").text()
    assert "They are prone." in card and card.count("disadvantage on attack rolls") == 1
    card = app.tap("Back", "3.5", GRAB, "Trip", "Check won", "Grapple", "Check won").text()
    assert card.partition("What you can do next")[0].count("bull rush") == 1


def test_the_level_of_a_spell_is_asked_for_before_its_dc_is_given(app):
    app.tap("3.5", HELD, "Cast a spell").fill("Your Concentration", 7)
    assert "Fill in the level of the spell." in app.text()
    assert not (
        app.value("Level of the spell") or app.text(class_="say") or app.text(class_="dock")
    )
    assert "a total of 23" in app.fill("Level of the spell", 3).text(class_="say")


def test_a_search_says_why_a_move_cannot_be_made_now(app):
    app.tap("3.5", GRAB, "Grapple", "Check won")
    assert "Trip Not now. That cannot be done in a grapple." in found(app, "knock down")


def test_each_row_of_outcomes_has_the_words_of_its_button(app):
    rows = app.tap("3.5", GRAB, "Grapple").text(class_="prospects")
    assert "?" not in rows and "Touch missed Nothing comes of it" in rows
    assert [name for name in answers(app) if name not in rows] == []


def test_the_gm_can_report_that_an_attack_of_opportunity_is_a_critical_hit(app):
    app.tap("Pathfinder 1e", GRAB, "Foe", "Town guard", "Grapple").fill("Your CMB", 5)
    app.tap("My own dice", "Critical threat", "Hit")
    assert "A critical hit" in result(app)


def test_a_slip_in_one_field_does_not_stop_the_others_from_being_saved(app):
    app.tap(GRAB, "Takedown").fill(BONUS, 4).fill("Your Strength", 16).fill("Your Strength", "+2")
    app.tap("Back", "Attack").fill(BONUS, 7).tap("Back", "Fighters", "Edit Hero")
    assert (app.value("Attack bonus"), app.value("Strength")) == ("7", "16")


def test_a_card_is_shown_to_a_player_who_was_felled_on_the_way_in(app):
    app.tap("3.5", GRAB, "Foe", "Town guard", "Grapple").fill("Your hit points", 3)
    assert "You are out of the fight" in app.tap("It hit me first", "6").text()


def test_after_a_reported_outcome_the_foes_roll_is_the_gms_even_over_a_reload(app):
    asked = app.tap("3.5", GRAB, "Foe", "Town guard", "Trip", "Check lost").text(class_="dock")
    assert app.reload().text(class_="dock") == asked
