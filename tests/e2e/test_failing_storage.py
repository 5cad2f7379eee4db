"""A database that dies under the page, as it does on iOS in the background, or that is full."""

import pytest
from playwright.sync_api import expect

from rules.formats import link, script
from tests.e2e.test_saves import BLOCKED, FULL, saved, trip
from tests.support.phone import link_to

CAUSE = "Connection to Indexed Database server lost"
# `die` ends every connection without a word. While `isDown` is stored, no new one opens.
MORTAL = """{
  const lost = () => new DOMException("CAUSE. Refresh the page to try again", "UnknownError");
  const [known, dead] = [new Set(), new Set()];
  const { open } = IDBFactory.prototype;
  const { transaction } = IDBDatabase.prototype;
  const { get } = IDBObjectStore.prototype;
  let isSudden = true;
  window.die = (suddenly = true) => {
    isSudden = suddenly;
    for (const database of known) dead.add(database);
  };
  IDBFactory.prototype.open = function (...values) {
    if (localStorage.isDown && values[0] === "clinch") throw lost();
    return open.apply(this, values);
  };
  IDBDatabase.prototype.transaction = function (...values) {
    known.add(this);
    if (dead.has(this) && isSudden) throw new DOMException("It is closing", "InvalidStateError");
    const running = transaction.apply(this, values);
    if (dead.has(this)) queueMicrotask(() => running.abort());
    return running;
  };
  IDBObjectStore.prototype.get = function (...values) {
    if (window.readsLeft-- === 0) {
      localStorage.isDown = "yes";
      die();
      throw lost();
    }
    return get.apply(this, values);
  };
}""".replace("CAUSE", CAUSE)


def go_down(phone):
    phone.page.evaluate("localStorage.isDown = 'yes'; die()")


def come_back(phone):
    phone.page.evaluate("localStorage.isDown = ''")


def downloads_of(phone):
    found = []
    phone.page.on("download", lambda download: found.append(download))
    return found


def message(phone):
    return phone.top.locator(".toast:not([role=status])")


def forty_passes():
    steps = [{"who": ("Ana", "Bron")[n % 2], "do": "pass"} for n in range(40)]
    fighters = [{"name": "Ana"}, {"name": "Bron"}]
    return script.play({"ruleset": "osr", "fighters": fighters, "steps": steps}).fight


@pytest.fixture
def home(new_phone):
    """It has two fights that are only in the database."""
    phone = new_phone(script=MORTAL + FULL).visit()
    phone.tap("Tavern brawl")
    trip(phone)
    phone.tap("Back", "Beyond the Mists", "Duel at the ford", "Back")
    expect(saved(phone)).to_have_count(2)
    expect(saved(phone.reload())).to_have_count(2)
    return phone


@pytest.fixture
def long_fight(new_phone):
    """It is open, and most of its history is not at Python's hand."""
    phone = new_phone(script=MORTAL).visit(link.whole_link(forty_passes()))
    phone.tap("Back")
    expect(saved(phone)).to_have_count(1)
    phone.reload().tap(f"{forty_passes().title} Old school")
    expect(phone.result).to_contain_text("Bron passes")
    phone.settle()
    return phone


@pytest.mark.parametrize("is_sudden", [True, False], ids=["refusing", "aborting"])
def test_a_connection_that_has_died_is_opened_again(home, is_sudden):
    home.tap("Links and files")
    whole = home.downloaded("Export everything")
    home.page.evaluate("die", is_sudden)
    assert home.downloaded("Export everything") == whole
    home.tap("Close", "Tavern brawl Old school")
    expect(home.result).to_contain_text("Ana trips Bron")
    home.page.evaluate("die", is_sudden)
    trip(home)
    home.tap("Back")
    expect(saved(home)).to_have_text(["Tavern brawl", "Duel at the ford"])
    expect(home.toast).to_have_count(0)


@pytest.mark.parametrize(
    "failure", ["localStorage.isDown = 'yes'; die()", "readsLeft = 1"], ids=["at once", "midway"]
)
def test_export_everything_refuses_with_the_cause_and_the_next_file_is_whole(home, failure):
    home.tap("Links and files")
    whole, files = home.downloaded("Export everything"), downloads_of(home)
    home.page.evaluate(failure)
    home.tap("Export everything")
    expect(message(home)).to_contain_text(CAUSE)
    expect(message(home)).to_contain_text("Nothing was exported")
    come_back(home)
    assert home.downloaded("Export everything") == whole
    assert len(files) == 1


@pytest.mark.parametrize("task", ["Export", "Duplicate", "Rematch", "Rename", "Delete"])
def test_a_task_on_one_fight_refuses_with_the_cause_and_changes_nothing(home, task):
    files = downloads_of(home)
    home.tap("Manage Tavern brawl")
    expect(home.button(task)).to_be_visible()
    go_down(home)
    home.tap(task)
    expect(message(home)).to_contain_text(CAUSE)
    come_back(home)
    expect(saved(home.reload())).to_have_text(["Duel at the ford", "Tavern brawl"])
    assert files == []


def test_a_fight_that_is_out_of_reach_is_called_neither_gone_nor_damaged(home):
    go_down(home)
    home.tap("Tavern brawl Old school")
    expect(message(home)).to_contain_text(CAUSE)
    come_back(home)
    home.tap("Try again", "Tavern brawl Old school")
    expect(home.result).to_contain_text("Ana trips Bron")
    go_down(home)
    expect(message(home.reload())).to_contain_text(CAUSE)
    expect(home.button("Try again")).to_be_visible()


def test_home_and_the_bin_say_why_they_list_nothing_until_storage_is_back(home):
    go_down(home)
    expect(home.reload().top.locator(".note")).to_contain_text(CAUSE)
    home.tap("Bin")
    expect(home.dialog).to_contain_text(CAUSE)
    expect(home.dialog).not_to_contain_text("The bin is empty")
    home.tap("Close")
    expect(home.button("Try again")).to_be_visible()
    come_back(home)
    home.tap("Try again")
    expect(saved(home)).to_have_count(2)
    expect(home.top).not_to_contain_text(CAUSE)
    expect(home.toast).to_have_count(0)


def test_the_open_fight_is_played_shared_and_rescued_whole_from_memory(long_fight, new_phone):
    go_down(long_fight)
    trip(long_fight)
    long_fight.tap("Log", "Show earlier")
    expect(long_fight.dialog.get_by_text("passes.")).to_have_count(40)
    long_fight.tap("Close", "Share", "My other device")
    shared = long_fight.downloaded("Save a file")
    long_fight.tap("Close")
    assert long_fight.downloaded("Save a file") == shared
    expect(message(long_fight)).to_contain_text("The file lacks every saved fight but the 1")
    expect(message(long_fight)).to_contain_text(CAUSE)
    other = new_phone().visit()
    other.import_file(shared)
    expect(other.result).to_contain_text("Ana trips Bron")
    other.tap("Log", "Show earlier")
    expect(other.dialog.get_by_text("passes.")).to_have_count(40)


def test_a_fight_that_is_partly_in_memory_is_only_rescued_and_its_gaps_are_named(long_fight):
    phone, title = long_fight, forty_passes().title
    go_down(phone)
    trip(phone)
    phone.tap("Back", "Tavern brawl", "Back", f"Manage {title}", "Duplicate")
    expect(message(phone)).to_contain_text(CAUSE)
    assert phone.downloaded("Save a file").split("\n").count("null") > 0
    expect(message(phone)).to_contain_text(f"“{title}” lacks part of its log.")
    come_back(phone)
    phone.tap("Try again")
    expect(phone.toast).to_have_count(0)
    phone.reload().tap("Links and files")
    assert "null" not in phone.downloaded("Export everything").split("\n")


def test_a_rescue_with_nothing_to_rescue_writes_no_file(home):
    files = downloads_of(home)
    go_down(home)
    home.reload().tap("Save a file")
    expect(message(home)).to_contain_text("Nothing was exported")
    assert files == []


def test_a_fight_or_fighter_whose_copy_cannot_reach_the_bin_is_not_deleted(home):
    home.tap("Fighters", "Copy Ogre", "Save")
    home.page.evaluate("window.isFull = true")
    home.tap("Delete Ogre")
    expect(message(home)).to_contain_text("storage is full")
    expect(home.button("Delete Ogre")).to_be_visible()
    home.tap("Close", "Manage Tavern brawl", "Delete")
    expect(message(home)).to_contain_text("storage is full")
    expect(saved(home.reload())).to_have_count(2)
    home.tap("Bin")
    expect(home.dialog).to_contain_text("The bin is empty")


def test_what_is_restored_stays_in_the_bin_unless_storage_has_taken_it(home):
    home.tap("Manage Tavern brawl", "Delete")
    expect(message(home)).to_contain_text("in the bin")
    home.page.evaluate("window.isFull = true")
    home.tap("Undo")
    expect(saved(home)).to_have_count(2)
    home.tap("Bin")
    expect(home.button("Restore Tavern brawl")).to_be_visible()


def test_with_storage_blocked_links_open_and_what_is_in_memory_can_be_deleted(new_phone):
    phone = new_phone(script=BLOCKED).visit(link_to("osr", {"name": "Ana"}, {"name": "Bron"}))
    trip(phone)
    phone.tap("Back", "Fighters", "Copy Ogre", "Save", "Delete Ogre")
    expect(message(phone)).to_contain_text("Ogre is in the bin")
    phone.tap("Close", "Links and files", "Export everything")
    assert '"Ana"' in phone.downloaded("Save the rest")
    phone.tap("Close", "Manage", "Delete")
    expect(message(phone)).to_contain_text("is in the bin")
    phone.tap("Undo")
    expect(saved(phone)).to_have_count(1)
