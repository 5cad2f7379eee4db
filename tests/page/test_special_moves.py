"""Special moves, ready monsters, second chances and the start of a d20 fight, on the page."""

from dataclasses import replace

import pytest

from rules.analysis.work import finished
from rules.engine.hiding.players_copy import hidden_from
from rules.formats import link, script
from rules.games.catalogue import about
from tests.support.paper_page import GLUE, Phones, give_numbers
from web.app.library.bestiary import find_monsters
from web.app.setup.sheet_form import SheetForm

ANA = {"name": "Ana", "side": "Party", "hp": 30, "strength": 14}
CRUSH = {
    "name": "Crush",
    "roll": "save",
    "against": "strength_save",
    "dc": 17,
    "success": {"damage": "2d6", "hold": "coils"},
}
SERPENT = {
    "name": "Serpent",
    "side": "Foes",
    "hp": 40,
    "moves": [CRUSH],
    "hold_types": [{"name": "coils", "kind": "restrained", "dc": 14}],
    "notes": ["It sheds its skin to slip <any> rope."],
}


def opened(app, *fighters, ruleset_id="5e"):
    fight = script.play({"ruleset": ruleset_id, "fighters": list(fighters)}).fight
    return app.send("link", 0, link.whole_link(fight))


def sheet_of(app, name):
    return app.tap(f"{name}: GM’s tools", "Edit sheet")


def test_the_gm_reads_and_changes_a_special_move_in_labelled_fields(app):
    assert "Crush 70%" in opened(app, SERPENT, ANA).text()
    assert "Its DC: 17" in sheet_of(app, "Serpent").text()
    assert app.tap("Crush").value("Its DC") == "17"
    assert "Crush 80%" in app.fill("Its DC", 19).tap("Save").reload().text()


def test_a_special_move_has_a_page_that_says_how_it_works(app):
    page = opened(app, SERPENT, ANA).tap("Crush", "How it works").text()
    assert "2d6 damage" in page and "Contents" in page


def test_a_sheet_that_is_saved_untouched_is_not_changed(app):
    sheet_of(opened(app, SERPENT, ANA), "Serpent").tap("Crush", "coils", "Save", "Close")
    assert "Why?" not in app.text()


def test_a_new_move_says_what_it_lacks_and_survives_a_reload_while_unsaved(app):
    sheet_of(opened(app, ANA, SERPENT), "Ana").tap("Add a special move")
    app.fill("Its name", "Throw").fill("Its roll", "save").tap("Save")
    assert "Throw: its roll needs a DC" in app.text()
    sheet_of(app.reload(), "Ana").tap("Throw").fill("Its DC", 11)
    app.fill("The target rolls", "dexterity_save").fill("Damage", "1d6").tap("Save")
    assert "Throw 50%" in app.text()


def test_a_hold_type_that_a_move_needs_cannot_be_removed(app):
    sheet_of(opened(app, SERPENT, ANA), "Serpent").tap("coils", "Remove coils", "Save")
    assert "the sheet has no hold type called “coils”" in app.text()


def test_only_the_gm_sees_a_sheets_notes(app):
    assert "slip <any> rope" in opened(app, ANA, SERPENT).text()
    Phones(app).to("player", app.shared_link())
    assert "Serpent" in app.text() and "slip" not in app.text()


def test_a_save_can_be_rerolled(app):
    opened(app, SERPENT, ANA).tap("Crush").roll(3, 1, 1)
    assert "28/30" in app.text() and "restrains Ana" in app.text()
    assert "a failed save" in app.tap("Why?").text().lower()
    GLUE.dice = [19]
    assert "30/30" in app.tap("Reroll").text() and "restrains Ana" not in app.text()


def test_legendary_resistance_undoes_a_failed_save(app):
    opened(app, SERPENT, ANA).tap("Crush").roll(3, 1, 1).tap("Why?", "Make it a success")
    assert "30/30" in app.reload().text() and "restrains Ana" not in app.text()


def test_a_reroll_with_ones_own_dice_asks_for_the_new_roll(app):
    opened(app, SERPENT, ANA).tap("Crush", "My own dice", "3", "2", "Use 2", "Why?", "Reroll")
    assert "cannot show" in app.fill("The new roll", 21).enter().text()
    assert "30/30" in app.fill("The new roll", 15).enter().text()


@pytest.mark.parametrize(
    ("way", "dice", "words"),
    [
        ("Roll initiative", [3, 18], "Foe’s turn"),
        ("Type the totals", [], "initiative"),
        ("Join a battle under way", [], "Hero’s turn"),
    ],
)
def test_a_new_fight_asks_once_how_it_starts(app, way, dice, words):
    app.tap("5e 2024", "New fight")
    for fighter in ("Hero", "Foe"):
        give_numbers(app, fighter, {"Initiative": 0})
    app.tap("Start the fight")
    GLUE.dice = dice
    assert words in app.tap(way).reload().text()


def test_the_monsters_are_fetched_only_when_somebody_searches(app):
    app.tap("5e 2024", "New fight", "Library or import")
    assert "monsters" not in GLUE.bundles
    assert "Type a few letters above to find a ready monster" in app.text()
    app.fill("Find a fighter or an SRD monster", " ROP")
    assert app.text().index("SRD 5.2 monsters Roper") < app.text().index("SRD 5.1 monsters Roper")
    assert "Roper" in app.tap("Add Roper").text()


def test_a_condition_with_a_value_has_a_switch_for_each(app):
    opened(app, {"name": "Ana"}, {"name": "Bron"}, ruleset_id="pf2")
    app.tap("Ana: GM’s tools", "Frightened", "Frightened 2", "Close")
    assert "frightened 2" in app.text()
    assert "frightened" not in app.tap("Ana: GM’s tools", "Frightened 2", "Close").text(
        id="fighters"
    )


def test_a_spell_that_is_switched_on_ends_by_itself(app):
    opened(app, ANA, SERPENT).tap("Ana: GM’s tools", "Blessed", "Close")
    assert "blessed, to round 11" in app.text()


def test_something_else_can_take_only_the_bonus_action(app):
    opened(app, ANA, SERPENT).tap("More", "Something else").fill("What is it?", "Second Wind")
    app.fill("It takes only a bonus action", "yes").tap("Do it")
    assert "Ana’s turn" in app.text() and "Grapple" in app.text()


@pytest.mark.parametrize("ruleset_id", ["3.5", "pf1"])
def test_a_caster_adds_web_by_giving_its_dc(app, ruleset_id):
    opened(app, {"name": "Ana"}, {"name": "Bron", "reflex": 3}, ruleset_id=ruleset_id)
    assert "Type this number first" in sheet_of(app, "Ana").tap("+ Web", "Save").text()
    assert "Web 55%" in app.fill("Its save DC", 15).tap("Save").text()


@pytest.mark.parametrize("change", ["Reroll", "Correct the 5"])
def test_the_gm_is_asked_again_about_a_die_that_has_changed(app, change):
    fight = finished(link.read_link(opened(app, ANA, SERPENT).own_link()))
    unknown = replace(hidden_from(fight, "Party"), id="unknown0")
    app.send("link", 0, link.whole_link(unknown)).tap("Attack").roll(5).tap("No", "Why?")
    GLUE.dice = [19]
    app.tap(change)
    if change != "Reroll":
        app.fill("It should be", 19).enter()
    assert "Does 23 hit Serpent?" in app.text()


def test_notes_and_a_moves_words_stay_with_the_gm_and_survive_a_players_turn(app):
    reel = {"name": "Reel", "success": {"words": "It hauls"}}
    opened(app, ANA | {"notes": ["A doppelganger."]}, SERPENT | {"moves": [reel]})
    phones, sent = Phones(app), app.shared_link()
    seen = finished(link.read_link(sent.partition("#")[2])).position
    assert seen.fighter(1).sheet.notes == () and "hauls" not in repr(seen)
    phones.to("player", sent).tap("Ana", "End turn")
    phones.to("gm", app.shared_link())
    assert "Serpent’s turn" in app.text()
    assert "A doppelganger." in app.text() and "It hauls" in app.text()


def test_the_editor_keeps_what_says_whether_a_weapon_can_cut(app):
    club = {"name": "club", "edge": "sharp", "bulk": "light"}
    opened(app, {"name": "Ana", "weapons": [club]}, {"name": "Bron"}, ruleset_id="pf2")
    assert "Why?" not in sheet_of(app, "Ana").tap("Save", "Close").text()


def test_a_move_that_lacks_its_weapon_leaves_the_other_numbers_in_force(app):
    lash = {"name": "Lash", "roll": "attack", "weapon": "whip"}
    form = SheetForm("form", about("5e"), about("5e").rules().schema.house.record(), "Ana")
    form.add_records({"moves": [lash]})
    assert form.sheet_of(form.typed | {"strength": "18"}).strength == 18


def test_pulling_a_friend_out_of_a_cube_says_that_it_hurts_either_way(app):
    cube = find_monsters("srd-5.2.jsonl", "gelatinous", 1)[0] | {"side": "Foes"}
    opened(app, cube, ANA, ANA | {"name": "Bron"}).tap("Engulf").roll(1, 1, 1, 1)
    app.tap("Bron: GM’s tools", "Give the turn", "Pull free")
    assert app.text(id="preview").count("Bron takes 3d6 damage") == 2
    assert (
        "Bron HP 27/30" in app.roll(1, 1, 1, 1, 1, 1, 1).text() and "has engulfed Ana" in app.text()
    )


def test_one_who_was_engulfed_is_not_prone_when_the_cube_falls(app):
    cube = find_monsters("srd-5.2.jsonl", "gelatinous", 1)[0] | {"side": "Foes"}
    opened(app, cube, ANA).tap("Engulf").roll(1, 1, 1, 1)
    app.tap("Gelatinous Cube: GM’s tools").fill("Amount", 99).tap("Damage")
    assert "Still in the fight: Ana" in app.text() and "prone" not in app.text()
