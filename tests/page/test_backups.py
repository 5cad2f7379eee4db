from dataclasses import replace

import pytest

from rules.formats import export, save
from tests.support import play_probes
from tests.support.backups import export_text
from tests.support.paper_page import GLUE, PaperPage


def lines_of(seed, moves=9):
    fight = play_probes.random_fight("osr", seed, moves, with_edits=False)
    head, *entries = save.fight_lines(fight)
    return [head.replace("random00", f"fight{seed}").replace("A random", f"No. {seed}"), *entries]


def backup(*fights):
    return export_text(["\n".join(lines) for lines in fights])


def everything(app):
    app.tap("Links and files", "Export everything", "Close")
    return GLUE.saved_files.pop()


@pytest.fixture
def full_backup(brawl):
    brawl.tap("Trip").roll(19, 6).tap("Back", "Fighters", "Copy Ogre", "Save", "Close")
    GLUE.keys["house:osr"] = '["house",1,"osr",[[],0,0,0,1,4]]'
    return everything(brawl)


def test_a_restore_says_what_it_added_and_adds_nothing_the_second_time(full_backup):
    app = PaperPage().restore(full_backup)
    assert "Imported 1 fight, 1 fighter and house rules for Old school." in app.text()
    stored = dict(GLUE.fights), dict(GLUE.keys)
    assert (
        "Imported nothing. Already here: 1 fight," in app.tap("Close").restore(full_backup).text()
    )
    assert (GLUE.fights, GLUE.keys) == stored


def test_what_differs_comes_in_beside_mine_once(full_backup):
    app = PaperPage().restore(full_backup).tap("Close", "Tavern brawl Old school", "Undo", "Back")
    app.tap("Fighters", "Edit Ogre").fill("Hit points", 3).tap("Save", "Close")
    assert "Imported 1 fight and 1 fighter." in app.restore(full_backup).text()
    assert "Imported nothing." in app.tap("Close").restore(full_backup).text()
    assert "Tavern brawl (copy)" in app.tap("Close").text()
    assert len(GLUE.fights) == len(GLUE.namesFrom("fighter:").split("\n")) == 2


def test_with_storage_full_it_says_that_nothing_was_added(full_backup):
    app = PaperPage()
    GLUE.is_full = True
    assert "Imported nothing. This browser’s storage is full" in app.restore(full_backup).text()
    assert not GLUE.fights


@pytest.mark.parametrize("damage", ["null", '[[100,1],"grab",[[1,', "", "[[7]]", '["grab",[[1,'])
def test_one_bad_entry_costs_only_itself(app, damage):
    lines = lines_of(1)
    count = len(lines) - 1
    app.restore(backup([*lines[:3], damage, *lines[4:]], lines_of(2)))
    assert "Imported 2 fights." in app.text()
    assert ("“No. 1 fight” has 1 damaged result" in app.text()) or damage == "[[7]]"
    app.tap("Close", "No. 1 fight Old school", "Log")
    assert "1 result is missing here" in app.text()
    app.tap("Close", *["Undo"] * (count - 3))
    assert app.text(id="undo", disabled=None) == "Undo"


@pytest.mark.parametrize("place", [1, 3, 4, 5, 6, 7])  # undo does not break down at the second
def test_a_line_that_has_dropped_out_is_put_right_by_a_sound_backup(app, place):
    lines = lines_of(1)
    app.restore(backup(lines, lines_of(2))).tap("Close", "No. 1 fight Old school", "Log")
    whole = app.text()
    app = PaperPage().restore(backup(lines[:place] + lines[place + 1 :], lines_of(2))).tap("Close")
    app.restore(backup(lines, lines_of(2))).tap("Close", "No. 1 fight Old school", "Log")
    assert app.text() == whole


def test_a_save_that_has_lost_an_entry_opens_and_its_export_warns(app):
    app.restore(backup(lines_of(1), lines_of(2))).tap("Close")
    GLUE.fights["fight1"].entries[-2] = "null"
    app.tap("No. 1 fight Old school", "Undo", "Share", "My other device", "Save a file")
    GLUE.fights["fight2"].entries[0] = "null"
    app.tap("Close", "Back", "Links and files", "Export everything")
    assert "“No. 2 fight” has 1 damaged result" in app.text()


def test_a_file_that_is_cut_short_keeps_the_position_and_what_there_is(app):
    text = backup(lines_of(1), lines_of(2))
    app.restore(text[:-900])
    assert "Imported 2 fights. The file is cut short" in app.text()


def test_an_export_that_an_import_would_refuse_is_split(app, monkeypatch):
    app.restore(backup(*map(lines_of, range(5)))).tap("Close")
    monkeypatch.setattr(export, "MOST_BYTES", 12_000)
    assert "files: keep them all" in app.tap("Links and files", "Export everything").text()
    files, app = GLUE.saved_files, PaperPage()
    assert max(len(file.encode()) for file in files) <= 12_000
    for file in files:
        app.restore(file).reload()
        GLUE.place = ""
        app.reload()
    assert len(GLUE.fights) == 5


def test_what_cannot_be_taken_back_stays_in_the_bin(app):
    text = backup(lines_of(1), lines_of(2))
    app.restore(text).tap("Close")
    GLUE.fights["fight1"].head = '["fight",2,"osr",0]'
    app.tap("Manage No. 1 fight", "Delete").restore(text).tap("Close", "Bin", "Restore No. 1 fight")
    assert "not a saved fight" in app.text()
    assert len(GLUE.bin) == 1


def test_choosing_how_armor_is_typed_does_not_stop_house_rules_from_being_restored(full_backup):
    app = PaperPage().tap("New fight").fill("Armor class is", "descending").tap("Back")
    assert "and house rules for Old school." in app.restore(full_backup).text()
    house = save.read_house(GLUE.keys["house:osr"])[1]
    backed_up = save.read_house('["house",1,"osr",[[],0,0,0,1,4]]')[1]
    assert house == replace(backed_up, armor="descending")
