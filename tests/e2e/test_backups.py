"""What only the real store can show: order, progress, journals, the bin's clock, other tabs."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.formats import link, save, script
from tests.e2e.test_saves import FULL, saved, start_the_brawl, trip
from tests.support import play_probes
from tests.support.backups import export_text

DEAF = "BroadcastChannel.prototype.postMessage = () => {};"
STALL = """() => new Promise((begun) => {
  window.isStalled = true;
  indexedDB.open("clinch").onsuccess = ({ target }) => {
    const heads = target.result.transaction("heads", "readwrite").objectStore("heads");
    const again = () => window.isStalled && (heads.count().onsuccess = again);
    begun(void again());
  };
})"""


# Once a restore has counted some fights, this holds up its next write until `isStalled` is false.
STALL_MIDWAY = """const { transaction } = IDBDatabase.prototype;
window.isStalled = true;
IDBDatabase.prototype.transaction = function (...values) {
  const running = transaction.apply(this, values);
  const heads = running.objectStore("heads");
  const again = () => isStalled && (heads.count().onsuccess = again);
  const isMidway = /Imported \\d+ fights/.test(document.body?.textContent);
  if (isMidway && running.mode === "readwrite") {
    running.commit = null;
    again();
  }
  return running;
};"""


def a_backup(count):
    fight = play_probes.random_fight("osr", 1, 30, with_edits=False)
    fights = [replace(fight, id=f"f{n * 7919 % 10007}", title=f"Fight {n}") for n in range(count)]
    return export_text(["\n".join(save.fight_lines(fight)) for fight in fights])


def test_a_restore_keeps_homes_order(phone):
    phone.import_file(a_backup(25))
    expect(phone.dialog).to_contain_text("Imported 25 fights.")
    phone.tap("Close", "Show all")
    expect(saved(phone)).to_have_text([f"Fight {n}" for n in range(25)])


def test_a_cancelled_restore_keeps_what_had_arrived_and_the_next_adds_the_rest(new_phone):
    phone, backup = new_phone(script=STALL_MIDWAY).visit(), a_backup(300)
    phone.import_file(backup)
    expect(phone.dialog).to_contain_text("fights.")
    expect(phone.dialog).to_contain_text("Reading the file…")
    phone.tap("Cancel")
    phone.page.evaluate("window.isStalled = false")
    expect(phone.dialog).to_contain_text("Stopped.")
    kept = int(phone.dialog.get_by_role("status").inner_text().split()[1])
    phone.reload().page.evaluate("window.isStalled = false")
    phone.import_file(backup)
    expect(phone.dialog).to_contain_text(f"Already here: {kept} fights.")
    expect(phone.dialog).to_contain_text(f"Imported {300 - kept} fights.")


def test_a_restore_into_full_storage_adds_nothing_and_says_so(new_phone):
    phone = new_phone(script=FULL + "window.isFull = true;").visit()
    phone.import_file(a_backup(2))
    expect(phone.dialog).to_contain_text("Imported nothing.This browser’s storage is full")


@pytest.mark.parametrize(
    "journal", ["{", "7", [None], [{"head": {}}], [{"head": {"id": None}, "base": 0, "lines": []}]]
)
def test_a_malformed_journal_stops_no_saving(phone, journal):
    text = journal if isinstance(journal, str) else json.dumps(journal)
    phone.page.evaluate("text => localStorage.setItem('clinch:journal:x', text)", text)
    phone.reload().tap("Tavern brawl")
    trip(phone)
    phone.tap("Back")
    expect(saved(phone)).to_have_text(["Tavern brawl"])
    expect(phone.toast).to_have_count(0)


def test_the_loser_of_a_clash_keeps_all_its_history_even_what_the_winner_undid(new_phone):
    steps = [{"who": ("Ana", "Bron")[n % 2], "do": "pass"} for n in range(40)]
    played = script.play(
        {"ruleset": "osr", "fighters": [{"name": "Ana"}, {"name": "Bron"}], "steps": steps}
    )
    first = new_phone(script=DEAF).visit(link.whole_link(played.fight))
    expect(first.result).to_contain_text("Bron passes")
    second = first.new_tab().visit()
    second.tap(f"{played.fight.title} Old school")
    expect(second.result).to_contain_text("Bron passes")
    first.tap(*["Undo"] * 20)
    trip(first)
    first.tap("Back")
    expect(saved(first)).to_have_count(1)
    second.tap("Attack")
    second.roll(1)
    expect(second.title).to_contain_text("(copy)")
    second.reload().tap("Log", "Show earlier")
    expect(second.dialog.get_by_text("passes.")).to_have_count(40)


def test_a_tab_whose_fight_is_deleted_elsewhere_is_told_and_can_have_it_back(brawl):
    trip(brawl)
    second = brawl.new_tab().visit()
    second.tap("Manage Tavern brawl", "Delete")
    expect(brawl.toast).to_contain_text("Tavern brawl was deleted in another tab.")
    brawl.tap("Open the bin", "Restore Tavern brawl", "Close", "Tavern brawl Old school")
    expect(brawl.result).to_contain_text("Ana trips Bron")


def test_a_tab_that_missed_the_deletion_saves_no_empty_file(new_phone):
    first = new_phone(script=DEAF).visit()
    start_the_brawl(first)
    second = first.new_tab().visit()
    second.tap("Manage Tavern brawl", "Delete")
    expect(second.toast).to_contain_text("in the bin")
    first.tap("Share", "My other device", "Save a file")
    expect(first.toast).to_contain_text("no longer saved here")


def test_the_bin_keeps_things_for_30_days_or_until_it_is_emptied(new_phone):
    ahead = "const now = Date.now; Date.now = () => now() + (localStorage.days ?? 0) * 864e5;"
    phone = new_phone(script=ahead).visit()
    phone.tap("Tavern brawl", "Back", "Manage Tavern brawl", "Delete")
    expect(phone.toast).to_contain_text("in the bin")
    phone.page.evaluate("localStorage.days = 29")
    phone.tap("Fighters", "Copy Ogre", "Save", "Delete Ogre")
    expect(phone.toast).to_contain_text("in the bin")
    phone.reload().tap("Bin")
    expect(phone.dialog).to_contain_text("Round 1 · 1 day left")
    phone.page.evaluate("localStorage.days = 30")
    phone.tap("Close", "Bin")
    expect(phone.dialog.locator("li b")).to_have_text(["Ogre"])
    phone.tap("Empty the bin", "Delete for good")
    expect(phone.dialog).to_contain_text("The bin is empty")


def test_a_restore_in_two_goes_keeps_homes_order(phone):
    lines = a_backup(6).split("\n")
    half = 1 + (len(lines) - 2) // 2
    phone.import_file(export_text(lines[1:half]))
    expect(phone.dialog).to_contain_text("Imported 3 fights.")
    phone.tap("Close")
    phone.import_file(a_backup(6))
    expect(phone.dialog).to_contain_text("Already here: 3 fights.")
    phone.tap("Close", "Show all")
    expect(saved(phone)).to_have_text([f"Fight {n}" for n in range(6)])


def test_a_fight_that_a_file_holds_twice_is_added_once(phone):
    phone.import_file(export_text(a_backup(2).split("\n")[1:-1] * 2))
    expect(phone.dialog).to_contain_text("Imported 2 fights.Already here: 2 fights.")


def test_the_loser_of_a_clash_keeps_its_history_when_storage_is_slow(new_phone):
    steps = [{"who": ("Ana", "Bron")[n % 2], "do": "pass"} for n in range(40)]
    played = script.play(
        {"ruleset": "osr", "fighters": [{"name": "Ana"}, {"name": "Bron"}], "steps": steps}
    )
    first = new_phone(script=DEAF).visit(link.whole_link(played.fight))
    expect(first.result).to_contain_text("Bron passes")
    second = first.new_tab().visit()
    second.tap(f"{played.fight.title} Old school")
    expect(second.result).to_contain_text("Bron passes")
    trip(first)
    first.tap("Back")
    expect(saved(first)).to_have_count(1)
    second.page.evaluate(STALL)
    for _ in range(3):
        second.tap("Attack")
        second.roll(1)
        second.settle()
    second.page.evaluate("window.isStalled = false")
    expect(second.title).to_contain_text("(copy)")
    second.tap("Log", "Show earlier")
    expect(second.dialog.get_by_text("passes.")).to_have_count(40)


def test_files_asked_for_during_an_export_do_not_spoil_it(phone):
    phone.import_file(a_backup(300))
    expect(phone.dialog).to_contain_text("Imported 300 fights.")
    with phone.page.expect_download() as download:
        phone.button("Export everything").click()
        phone.button("Export everything").dispatch_event("click")
    assert download.value.path().read_text("utf-8") == a_backup(300)


def test_what_has_left_the_bin_in_another_tab_is_not_said_to_be_back(new_phone):
    first = new_phone(script=DEAF).visit()
    first.tap("Tavern brawl", "Back", "Manage Tavern brawl", "Delete")
    expect(first.toast).to_contain_text("in the bin")
    first.tap("Bin")
    expect(first.button("Restore Tavern brawl")).to_be_visible()
    second = first.new_tab().visit()
    second.tap("Bin", "Empty the bin", "Delete for good")
    expect(second.dialog).to_contain_text("The bin is empty")
    first.tap("Restore Tavern brawl")
    expect(first.toast).to_contain_text("no longer in the bin")
