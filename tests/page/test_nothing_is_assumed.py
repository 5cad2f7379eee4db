"""A quick grapple takes no size, skill or weapon for granted."""

import json

import pytest

from rules.formats import save
from rules.games.common.cards import FOE, ME
from tests.support.every_move import buttons, press
from tests.support.paper_page import GLUE, GRAB, HELD

D20_GAMES = ["5e 2024", "5e 2014", "3.5", "Pathfinder 1e", "Pathfinder 2e"]
MISTS, LIMIT = "Beyond the Mists", "unless it is more than one size larger than me"
IF_TINY = "Subtract 2 from the d20 if you are Tiny or smaller"
FULL = "Make it a full fight"


def chosen(app, label):
    options = app.fields()[label].children
    return [option.text() for option in options if "selected" in option.attributes]


@pytest.mark.parametrize("game", D20_GAMES)
def test_both_sizes_are_unknown_until_they_are_chosen(app, game):
    app.tap(game, GRAB, "Shove away" if "5e" in game else "Trip")
    assert chosen(app, "Your size") == chosen(app, "Its size") == ["Not known"]
    assert LIMIT in app.text(class_="say")
    assert LIMIT not in app.fill("Your size", "medium").fill("Its size", "large").text()
    assert "more than one size larger than Hero." in app.fill("Its size", "huge").text()


@pytest.mark.parametrize("game", D20_GAMES)
def test_a_ready_fighter_keeps_their_size_though_it_is_the_usual_one(app, game):
    app.tap(game, GRAB, "Foe", "Town guard", "Grapple")
    assert chosen(app.reload(), "Its size") == ["Medium"]


def test_a_35_trip_has_no_chance_until_my_size_is_chosen(app):
    app.tap("3.5", GRAB, "Trip").fill("Your melee attack bonus", 5).fill("Your Strength", 16)
    assert "Fill in your size to see your chance." in app.fill("Your armor class", 15).text()
    assert "I roll d20 − 1 against" in app.fill("Your size", "small").text(class_="say")
    assert "Its size Medium Medium Medium" in app.text(class_="guesses")


def test_a_full_fight_keeps_the_sizes_unknown(app):
    app.tap("5e 2024", GRAB, FULL, "Grapple")
    assert LIMIT in app.text(class_="say")


def test_skill_levels_are_asked_for_and_none_takes_one_tap(app):
    app.tap(MISTS, GRAB, "Grapple").fill("Your Combat", 14)
    assert "Fill in your grapple levels to see your chance." in app.text()
    assert "need 59 or less" in app.tap("I have no grapple levels").text(class_="say")
    assert "I have no" not in app.reload().text() and app.value("Your grapple levels") == "0"


def test_a_ready_fighter_is_untrained_in_what_they_do_not_list(app):
    app.tap(MISTS, "My character", "Play someone else", "Town guard", "Close", GRAB, "Kick")
    assert "Your chance" in app.text() and "I have no" not in app.text()


def test_fighters_with_the_same_weapon_are_not_asked_who_is_quicker(app):
    app.tap(MISTS, GRAB, "Throw").fill("Its weapon", "dagger").fill("Your weapon", "dagger")
    assert "Finish throw" in app.tap("Hit").text(aria_label="Next moves")


def test_a_full_fight_orders_its_blows_as_the_user_has_chosen(app):
    app.tap(MISTS, GRAB, FULL, "Bare hands", "Bare hands", "Menu", "House rules")
    (label,) = [label for label in app.fields() if label.startswith("Blows at the same instant")]
    assert app.value(label) is False


@pytest.mark.parametrize("moves", [(), ("Grapple", "Hit")])
@pytest.mark.parametrize(("tapped", "weapon"), [("Spear", "spear"), ("Bare hands", None)])
def test_a_full_fight_waits_for_both_weapons(app, moves, tapped, weapon):
    assert "What does your foe fight with?" in app.tap(MISTS, GRAB, *moves, FULL).text()
    assert not GLUE.fights and "Find a move" in str(app.tap("Close").fields())
    assert "What do you fight with?" in app.tap(FULL, tapped).text()
    app.tap("Dagger").reload()
    (saved,) = GLUE.fights.values()
    position = save.read_head(saved.head).position
    assert position.fighter(FOE).weapon == position.fighter(FOE).sheet.weapon == weapon
    assert position.fighter(ME).weapon == "dagger" and len(position.holds) == bool(moves)


def test_fighters_whose_weapons_are_known_go_straight_into_a_full_fight(app):
    app.tap(MISTS, GRAB, "Grapple").fill("Its weapon", "").fill("Your weapon", "club")
    app.tap("Back", FULL)
    assert len(GLUE.fights) == 1


@pytest.mark.parametrize(("size", "bonus", "chance"), [("tiny", 2, "40%"), ("small", 4, "50%")])
def test_a_pf1_grapple_says_what_it_costs_one_who_may_be_tiny(app, size, bonus, chance):
    app.tap("Pathfinder 1e", HELD, "Escape You").fill("Your CMB", 4)
    assert next(iter(app.fields())) == "Your CMB"
    assert IF_TINY in app.text()
    assert "Hero’s CMB +4 " in app.text() and "has a penalty now ?" in app.text()
    assert "40–50%" in app.text(class_="guesses")
    assert f"I roll d20 + {bonus} against" in app.fill("Your size", size).text(class_="say")
    assert f" {chance} " in app.text(class_="guesses") and "Subtract" not in app.text()


@pytest.mark.parametrize(("is_tiny", "total"), [("Yes", 12), ("No", 14)])
def test_a_pf1_escape_is_not_rolled_until_it_is_known_who_is_tiny(app, is_tiny, total):
    app.tap("Pathfinder 1e", HELD, "Escape You").fill("Your CMB", 4)
    assert "About you × Is Hero Tiny or smaller?" in app.tap("Roll").text()
    GLUE.dice = [10]
    assert f"for a total of {total}" in app.reload().tap(is_tiny).text()
    assert f"Is Hero Tiny or smaller? {is_tiny} Change to" in app.tap("Yes", "Why?").text()


def test_a_card_that_gives_a_number_says_what_may_be_added_to_it(app):
    assert IF_TINY not in app.tap("Pathfinder 1e", HELD).text()
    assert IF_TINY in app.tap("Escape You").fill("Your CMB", 4).tap("Back").text()


def test_a_spell_in_the_grip_of_a_foe_who_may_be_tiny_names_no_die_to_beat(app):
    app.tap("Pathfinder 1e", HELD, "Cast a spell").fill("Level of the spell", 2)
    app.fill("Your Concentration", 7).fill("Its CMB", 6)
    assert "number is 2 lower if Foe is Tiny" in app.text() and "d20: 11 or more" not in app.text()
    assert "d20: 9 or more" in app.fill("Its size", "tiny").text()


def test_the_gm_is_told_that_the_holders_cmb_raises_the_number_to_reach(app):
    app.tap("Pathfinder 1e", HELD, "Cast a spell").fill("Level of the spell", 2)
    asked = app.fill("Your Concentration", 8).fill("Its size", "large").roll(10).text()
    assert "of 18. The total must be at least 12 plus Foe’s CMB. Does that succeed?" in asked


def test_own_dice_are_asked_for_the_kind_of_injury_and_the_critical_hit_is_explained(app):
    app.tap(MISTS, "My character", "Play someone else", "Town guard", "Close", GRAB)
    app.tap("Foe", "Ogre", "Kick", "My own dice", "1", "1", "Use", "3", "0", "Use", "4")
    assert "For the kind of injury" in app.text(class_="dock")
    result = app.tap("6").text(aria_label="Result")
    assert "location roll makes this hit critical" in result and "internal injury" in result


def test_a_saved_character_with_no_weapon_is_asked_for_one(app):
    app.tap(MISTS, GRAB, "Grapple").fill("Your Combat", 14).tap("Back", "Hero My character")
    app.tap("Play someone else", "Town guard", "Play someone else", "Hero", "Close")
    assert "What do you fight with?" in app.tap(FULL, "Spear").text()


def test_a_pinned_fighter_is_not_told_how_to_attack(app):
    assert "can attack only unarmed" in app.tap("3.5", HELD).text()
    card = app.tap("Pinned").text()
    assert "on attacks" not in card and "can attack" not in card


def test_a_throw_says_which_way_its_die_must_go_while_vigor_is_blank(app):
    assert "a d10: if it is high enough, Foe is knocked" in app.tap(MISTS, GRAB, "Throw").text()


def a_trip_while_held(app, its_size):
    app.tap("Pathfinder 1e", HELD, "Trip", "Improved trip").fill("Your CMB", 4)
    return app.fill("Its CMD against a trip", 15).fill("Its size", its_size)


def test_an_answer_on_size_is_kept_though_the_limit_of_the_move_is_not(app):
    a_trip_while_held(app, "small").tap("Roll")
    GLUE.dice = [8]
    line = app.tap("Yes", "Trip").text(class_="say")
    assert "I roll d20 + 2 " in line and LIMIT in line


def test_a_preview_leaves_out_the_sizes_that_its_move_forbids(app):
    assert "Your chance 60%" in a_trip_while_held(app, "medium").text()
    assert IF_TINY not in app.text() and LIMIT in app.text(class_="say")


@pytest.mark.parametrize(("defence", "skill"), [("Parry", "sword"), ("Off-hand parry", "brawl")])
def test_a_parry_waits_for_the_weapon_that_the_foe_counters_with(app, defence, skill):
    assert "so choose it below" in app.tap(MISTS, GRAB, "Grapple", defence).text()
    assert f"Its {skill} levels" in app.fill("Its weapon", "sword").fields()


def test_a_character_picked_in_format_2_is_still_untrained_and_is_saved_in_place(app):
    app.tap(MISTS, "My character", "Play someone else", "Town guard", "Close")
    saved = [key for key in GLUE.keys if key.startswith("fighter")]
    mine, foe, _ = json.loads(GLUE.keys["quick:mists"])
    mine = {name: text for name, text in mine.items() if (name[:7], text) != ("levels.", "0")}
    GLUE.keys["quick:mists"] = json.dumps([mine, foe, {}])
    assert "Your chance" in app.reload().tap(GRAB, "Tackle and pin").text()
    app.fill("Your Combat", 15)
    assert saved and [key for key in GLUE.keys if key.startswith("fighter")] == saved


def test_the_likely_foes_are_of_a_size_that_the_move_allows(app):
    app.tap("3.5", GRAB, "Bull rush").fill("Your Strength", 16).fill("Your armor class", 15)
    assert "Its size Small Small Small" in app.fill("Your size", "tiny").text(class_="guesses")


def test_a_full_fight_does_not_cast_a_spell_of_no_level(app):
    app.tap("3.5", HELD, FULL, "More")
    assert "A level 1 spell is cast" in app.text()
    preview = app.tap("Cast a spell", "Roll").text(id="preview")
    assert "Fill in the level of the spell" in preview and "%" not in preview


def test_a_disarm_waits_for_the_foes_weapon_as_its_dice_depend_on_it(app):
    app.tap(MISTS, GRAB, "Disarm")
    assert "This move depends on your foe’s weapon, so choose it below." in app.text()
    assert not app.text(class_="dock") and chosen(app, "Its weapon") == ["Not known"]
    assert "5d8" in app.fill("Its weapon", "dagger").text(class_="note")
    assert "Disarm" not in app.fill("Its weapon", "").tap("Back").text(class_="card list")


@pytest.mark.parametrize(("answer", "is_down"), [("Yes", True), ("No", False)])
def test_an_old_school_foes_resistance_is_left_to_the_gm(app, answer, is_down):
    app.tap(GRAB, "Takedown").fill("Your attack bonus", 3).fill("Your Strength", 15)
    app.fill("Its resistance to manoeuvres", 2).fill("Its resistance to manoeuvres", "")
    assert "against 5 + its resistance to manoeuvres" in app.text(class_="say")
    GLUE.dice = [15, 5]
    asked = app.tap("Roll", "Yes", "No").reload().text()
    assert "rolled 5. The total must be at least 5 plus Foe’s resistance to manoeuvres." in asked
    assert ("Taken down!" in app.tap(answer).text()) == is_down


def test_a_picked_foe_and_my_character_keep_a_resistance_of_0(app):
    app.tap(GRAB, "Foe", "Town guard", FULL)
    (saved,) = GLUE.fights.values()
    assert [f.sheet.resists for f in save.read_head(saved.head).position.fighters] == [0, 0]


def test_one_who_has_taken_the_foes_weapon_is_not_asked_for_their_own(app):
    app.tap(MISTS, GRAB, "Take weapon").fill("Its weapon", "dagger")
    app.tap("Hit", "Finish", "Success", "Let it go by", FULL)
    (saved,) = GLUE.fights.values()
    me = save.read_head(saved.head).position.fighter(ME)
    assert (me.weapon, me.sheet.weapon) == ("dagger", None)


def test_a_bash_asks_the_player_about_their_own_vigor(app):
    app.tap(MISTS, GRAB, "Grapple").fill("Your Combat", 16).tap("I have no grapple levels")
    GLUE.dice = [40, 6]
    assert "About you × The Bash on Foe comes to 6 plus Hero’s Vigor." in app.tap("Roll").text()
    assert "Change to “down”" in app.tap("“staggered”", "Why?").text()


def test_the_gm_says_what_an_unknown_foes_bearhug_deals(app):
    app.tap(HELD)
    press(app, next(part for part in buttons(app.top()) if part.name() == "Bearhug"))
    assert "How much damage does Foe deal Hero?" in app.tap("Next round").text()


def test_the_gm_says_whether_an_unknown_foes_counter_is_critical(app):
    app.tap(MISTS, "My character", "Play someone else", "Town guard", "Close", GRAB, "Grapple")
    app.tap("Parry").fill("Its weapon", "sword").fill("Its Combat", 12).fill("Its sword levels", 0)
    GLUE.dice = [90]
    app.tap("Roll")
    GLUE.dice = [21, 30, 6, 6, 6, 6]
    assert "Is 0 one of Foe’s critical digits?" in app.tap("It succeeded").text()


def test_an_unknown_number_is_named_without_a_question_mark(app):
    GLUE.dice = [10]
    assert "the GM knows (Foe’s armor class)." in app.tap(GRAB, "Grab", "Roll").text()
    app.tap("Back", MISTS, GRAB, "Throw", "Hit", "Finish throw")
    assert "my levels in grapple for the Bash" in app.text(class_="say")


def test_a_natural_20_says_who_rolled_it(app):
    GLUE.dice = [20]
    assert "Hero rolls a natural 20." in app.tap(GRAB, "Grab", "Roll").text()
