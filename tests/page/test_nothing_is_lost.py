"""A choice counts everywhere, and typed work is not thrown away without a word."""

import pytest

from tests.support.every_move import buttons, press
from tests.support.paper_page import GLUE, PaperPage, give_numbers
from web.app.library import store
from web.app.shell import choices


def test_an_import_reads_armor_as_it_was_chosen_elsewhere(app):
    app.tap("New fight").fill("Armor class is", "descending").tap("Back", "Fighters", "Import")
    pasted = next(node for node in app.top().all() if node.tag == "textarea")
    app.send("input", pasted.attributes["data-input"], "name,ac\nOrc,6")
    assert "Orc HP 6 AC 6 " in app.tap("Preview", "Add 1 fighter").text()


def test_a_set_up_outlasts_a_reload(app):
    app.tap("New fight", "Library or import", "Add Ogre").fill("Name", "Sigrid")
    assert "Sigrid’s turn, against Ogre" in app.reload().tap("Start the fight").text()


def test_too_many_hit_points_are_refused_with_where_to_raise_them(app):
    give_numbers(app.tap("New fight"), "Hero", {"Hit points": 6})
    app.fill("Current hit points, out of 6", 12).tap("Start the fight")
    assert "12 is more than the full 6. Tap Edit to raise that." in app.text()


def test_a_table_that_is_done_counts_although_the_house_rules_are_only_closed(duel):
    duel.tap("Menu", "House rules", "Attack matrix")
    duel.fill(next(label for label in duel.fields() if "two hands" in label.lower()), 60)
    duel.tap("Done", "Close", "Close", "Grapple")
    assert "d100: 86 or less" in duel.text()


@pytest.mark.parametrize("leave", [lambda app: app.tap("Close"), lambda app: app.send("back")])
def test_leaving_a_dialog_with_typing_in_it_says_so_and_offers_the_way_back(app, leave):
    leave(app.tap("Fighters", "New fighter").fill("Name", "Sigrid"))
    assert "What you typed is not saved." in app.text()
    assert app.tap("Go back").value("Name") == "Sigrid"


def test_an_own_weapon_is_added_by_enter_and_can_be_renamed_and_removed(duel):
    duel.tap("Menu", "House rules", "Weapons").fill("Name", "glaive").enter()
    duel.fill("Its name", "guisarme").tap("Rename glaive")
    assert ("Glaive" in duel.text(), "Guisarme" in duel.text()) == (False, True)
    duel.tap("Remove guisarme")
    assert "Its name" not in duel.fields()


def test_done_renames_every_weapon_whose_name_was_typed_over(duel):
    duel.tap("Menu", "House rules", "Weapons")
    duel.fill("Name", "glaive").enter().fill("Name", "maul").enter()
    for place, name in enumerate(["guisarme", "mallet"]):
        field = next(n for n in duel.top().all() if n.attributes.get("id") == f"name-{place}")
        duel.send("input", field.attributes["data-input"], name)
    duel.tap("Done", "Weapons")
    assert "Guisarme" in duel.text()
    assert "Mallet" in duel.text()


def test_removing_a_fighter_from_a_set_up_can_be_undone(app):
    app.tap("New fight", "Library or import", "Add Ogre", "Remove Ogre", "Undo", "Start the fight")
    assert "against Ogre" in app.text()


def type_in_a_table(duel):
    duel.tap("Menu", "House rules", "Attack matrix")
    cell = next(label for label in duel.fields() if "two hands" in label.lower())
    return cell, duel.value(cell), duel.fill(cell, 60)


@pytest.mark.parametrize("away", [lambda app: app.tap("Close", "Close", "Close"), PaperPage.reload])
def test_typed_cells_outlast_closing_and_a_reload_until_they_are_discarded(duel, away):
    cell, before, _ = type_in_a_table(duel)
    away(duel).tap("Menu", "House rules", "Attack matrix")
    assert (duel.value(cell), "It is not saved yet." in duel.text()) == ("60", True)
    duel.tap("Discard").reload().tap("Menu", "House rules", "Attack matrix")
    assert (duel.value(cell), "It is not saved yet." in duel.text()) == (before, False)


def test_typing_comes_back_only_where_it_was_typed_and_only_until_it_is_used(app):
    app.tap("Fighters", "Copy Ogre").fill("Hit points", 31).reload()
    assert app.tap("Fighters", "Copy Wolf").value("Hit points") != "31"
    assert app.tap("Close", "Copy Ogre").value("Hit points") == "31"
    assert "It is not saved yet." not in app.tap("Save", "Copy Ogre").text()


@pytest.mark.parametrize("game", ["Old school", "5e 2024"])
def test_a_weapon_that_is_only_named_gets_no_invented_damage(app, game):
    app.tap(game, "Fighters", "New fighter")
    name = next(label for label in app.fields() if label.startswith("Weapon"))
    damage = next(label for label in app.fields() if "damage" in label.lower())
    assert app.fill(name, "glaive").value(damage) == ""
    (saved,) = app.tap("Save") and store.fighters(choices.game().rules(), ["Fighter"])
    assert (saved.sheet.weapon.name, saved.sheet.weapon.damage) == ("glaive", None)


def test_reset_all_works_while_a_fighter_holds_the_gms_own_weapon(duel):
    duel.tap("Menu", "House rules", "Weapons").fill("Name", "glaive").enter()
    duel.tap("Done", "Close", "Close", "Ana: GM’s tools").fill("Weapon", "glaive")
    duel.tap("Give this weapon")
    cell, before, _ = type_in_a_table(duel)
    duel.tap("Done", "Reset all")
    assert "The house rules are reset. Your own weapons stay." in duel.text()
    assert duel.tap("Attack matrix").value(cell) == before
    assert "glaive" in duel.reload().text()


def test_a_rematch_with_no_foes_is_refused_with_the_cause(duel):
    duel.tap("Bron: GM’s tools", "Remove from the fight", "Menu", "Rename, rematch", "Rematch")
    assert "there is nobody to fight again" in duel.text()
    assert len(GLUE.fights) == 1


def test_typing_in_a_copy_does_not_come_back_in_the_saved_fighter(app):
    app.tap("Fighters", "Copy Ogre", "Save", "Copy Ogre").fill("Name", "Ogre chief").tap("Close")
    assert app.tap("Edit Ogre").value("Name") == "Ogre"


def test_a_new_name_for_one_fight_does_not_come_back_in_its_namesake(brawl):
    brawl.tap("Back", "Tavern brawl", "Back")
    first, second = [b for b in buttons(brawl.top()) if b.name() == "Manage Tavern brawl"]
    press(brawl, first)
    brawl.fill("Name", "Friday").tap("Close")
    assert brawl.tap(second.name()).value("Name") == "Tavern brawl"


def test_what_was_left_half_typed_in_one_set_up_is_not_in_the_next(app):
    foes_sheet = "HP ? AC ?"
    app.tap("New fight", foes_sheet).fill("Hit points", 44).tap("Close", "Start the fight")
    assert app.tap("Back", "New fight", foes_sheet).value("Hit points") != "44"


def test_a_note_comes_back_private(brawl):
    shown, note = "Show this note to the players", "A note for the log"
    brawl.tap("Menu").fill(note, "Bron is the spy").fill(shown, "yes").reload().tap("Menu")
    assert (brawl.value(note), brawl.value(shown)) == ("Bron is the spy", False)
