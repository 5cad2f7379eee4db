import json

import pytest
from playwright.sync_api import expect

from rules.analysis.work import finished
from rules.formats import export, save
from tests.support import stored

FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...values) {
  if (window.isFull) throw new DOMException("Full", "QuotaExceededError");
  return put.apply(this, values);
};"""
BLOCKED = """for (const name of ["indexedDB", "localStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("No", "SecurityError"); } });
}"""
DAMAGE_THE_DUEL = """() => new Promise((done) => {
  indexedDB.open("clinch").onsuccess = ({ target }) => {
    const writing = target.result.transaction("heads", "readwrite");
    const heads = writing.objectStore("heads");
    heads.getAll().onsuccess = ({ target }) => {
      const head = target.result.find(({ title }) => title.startsWith("Duel"));
      heads.put({ ...head, text: head.text.slice(0, 60) });
    };
    writing.oncomplete = done;
  };
})"""


def trip(phone):
    phone.tap("Trip")
    phone.roll(19, 6)
    expect(phone.result).to_contain_text("trips")


def start_the_brawl(phone):
    """Start it, and wait for its odds. The page saves a fight before it works those out."""
    phone.tap("Tavern brawl")
    expect(phone.button("Attack")).to_contain_text("%")


def saved(phone):
    return phone.page.locator("h2:text('Your fights') ~ ul").first.locator(".row b")


def test_an_action_survives_closing_the_tab_at_once(brawl):
    brawl.tap("Trip")
    brawl.roll(19, 6)
    again = brawl.new_tab()
    brawl.page.close(run_before_unload=True)
    again.visit().tap("Tavern brawl Old school")
    expect(again.result).to_contain_text("Ana trips Bron")


def test_fights_can_be_renamed_duplicated_and_deleted_with_undo(brawl):
    trip(brawl)
    brawl.tap("Back", "Manage Tavern brawl")
    brawl.fill(Name="Friday")
    brawl.tap("Rename", "Manage Friday", "Duplicate")
    expect(saved(brawl)).to_have_text(["Friday (copy)", "Friday"])
    brawl.tap("Manage Friday (copy)", "Delete")
    expect(saved(brawl)).to_have_text(["Friday"])
    brawl.tap("Undo", "Friday (copy)", "Undo")
    expect(brawl.dock).to_contain_text("Ana’s turn")


def test_everything_moves_to_another_phone_in_one_file_and_twice_adds_nothing(brawl, new_phone):
    trip(brawl)
    brawl.tap(
        "Back",
        "Beyond the Mists",
        "Duel at the ford",
        "Back",
        "Fighters",
        "Copy Ogre",
        "Save",
        "Close",
    )
    brawl.tap("Links and files")
    everything = brawl.downloaded("Export everything")
    other = new_phone().visit()
    other.import_file(everything)
    expect(other.dialog).to_contain_text("Imported 2 fights and 1 fighter.")
    other.tap("Close")
    other.import_file(everything)
    expect(other.dialog).to_contain_text("Already here: 2 fights and 1 fighter.")
    other.tap("Close", "Tavern brawl Old school", "Undo")
    expect(other.dock).to_contain_text("Ana’s turn")


def test_a_second_tab_follows_the_first(brawl):
    second = brawl.new_tab().visit()
    second.tap("Tavern brawl Old school")
    expect(second.dock).to_contain_text("Ana’s turn")
    trip(brawl)
    expect(second.dock).to_contain_text("Bron’s turn")
    trip(second)
    expect(brawl.dock).to_contain_text("Cade’s turn")


def test_two_tabs_that_miss_each_others_news_never_overwrite_each_other(new_phone):
    first = new_phone(script="BroadcastChannel.prototype.postMessage = () => {};").visit()
    start_the_brawl(first)
    second = first.new_tab().visit()
    second.tap("Tavern brawl Old school")
    expect(second.dock).to_contain_text("Ana’s turn")
    trip(first)
    first.tap("Back")
    expect(saved(first)).to_have_count(1)
    second.tap("Attack")
    second.roll(1)
    expect(second.title).to_have_text("Tavern brawl (copy)")
    expect(second.reload().result).to_contain_text("Miss.")
    first.tap("Tavern brawl Old school")
    expect(first.result).to_contain_text("Ana trips Bron")


@pytest.mark.service_worker
@pytest.mark.parametrize(
    "storage", [FULL + "window.isFull = true;", BLOCKED], ids=["full", "blocked"]
)
def test_without_storage_play_goes_on_and_the_file_is_offered(new_phone, storage):
    phone = new_phone(script=storage).visit()
    phone.tap("Tavern brawl")
    trip(phone)
    expect(phone.toast).to_contain_text("Not saving")
    other = new_phone().visit()
    other.import_file(phone.downloaded("Save a file"))
    expect(other.result).to_contain_text("Ana trips Bron")


def test_saving_catches_up_when_there_is_room_again(new_phone):
    phone = new_phone(script=FULL).visit()
    phone.tap("Tavern brawl")
    phone.page.evaluate("window.isFull = true")
    trip(phone)
    expect(phone.toast).to_contain_text("Not saving")
    phone.page.evaluate("window.isFull = false")
    trip(phone)
    expect(phone.toast).to_have_count(0)
    phone.reload().tap("Undo", "Undo")
    expect(phone.dock).to_contain_text("Ana’s turn")


def test_a_damaged_save_is_kept_aside_and_exports_and_the_others_open(duel):
    duel.tap("Back", "Old school", "Tavern brawl", "Back")
    expect(saved(duel)).to_have_count(2)
    duel.page.evaluate(DAMAGE_THE_DUEL)
    duel.reload().tap("Duel at the ford Beyond")
    expect(duel.dialog).to_contain_text("This save cannot be opened")
    assert '"Duel at the ford"' in duel.downloaded("Export")
    duel.tap("Close")
    expect(duel.button("Duel at the ford Damaged, and kept aside")).to_be_visible()
    duel.tap("Tavern brawl Old school")
    expect(duel.dock).to_contain_text("Ana’s turn")


def test_an_unexpected_error_leaves_the_fight_as_it_was_and_offers_a_report(brawl):
    trip(brawl)
    before = brawl.position()
    brawl.tap("Attack")
    # A word that is no number fails in the middle of the action, after the d20 has hit.
    brawl.page.evaluate("""() => {
        const words = [18, "x"];
        window.random = crypto.getRandomValues;
        crypto.getRandomValues = () => [words.shift()];
    }""")
    brawl.tap("Roll")
    expect(brawl.dialog).to_contain_text("The fight is as it was before that tap.")
    assert "TypeError" in brawl.field("Text to copy").input_value()
    expect(brawl.button("Copy the report")).to_be_visible()
    assert brawl.position() == before
    assert brawl.reload().position() == before


def test_persistent_storage_is_asked_for_and_ios_is_told_once_why_to_install(new_phone):
    iphone = """navigator.standalone = false;
        navigator.storage.persist = async () => (window.asked = true);"""
    phone = new_phone(script=iphone).visit()
    phone.tap("Tavern brawl", "Back")
    expect(phone.top).to_contain_text("Add to Home Screen")
    assert phone.page.evaluate("window.asked")
    phone.tap("Got it")
    expect(saved(phone.reload())).to_have_count(1)
    expect(phone.top).not_to_contain_text("Add to Home Screen")


def phone_of_a_release(new_phone, host, folder):
    storage = json.loads((folder / "storage.json").read_text("utf-8"))
    origin = {"origin": f"http://127.0.0.1:{host.server_port}"} | storage
    return new_phone(storage_state={"cookies": [], "origins": [origin]})


def test_an_old_fight_fetches_its_migration_if_that_has_not_come(new_phone, host):
    folder = stored.versions()[0]
    phone = phone_of_a_release(new_phone, host, folder)
    phone.page.route("**/pf2.bin", lambda route: None)  # The optional bundles wait for this one.
    fight = json.loads((folder / "export.json").read_text("utf-8"))["fights"][0]
    phone.visit().tap("Show all")
    assert host.path_of("/sharing.bin") not in host.requests
    phone.top.get_by_role("button", name=fight["title"]).first.click()
    expect(phone.names()).to_have_count(len(fight["position"]["fighters"]))


@pytest.mark.parametrize("folder", stored.versions(), ids=lambda path: path.name)
def test_what_a_released_version_left_in_the_browser_is_all_there(new_phone, host, folder):
    phone = phone_of_a_release(new_phone, host, folder).visit()
    phone.tap("Show all")
    for fight in json.loads((folder / "export.json").read_text("utf-8"))["fights"]:
        phone.top.get_by_role("button", name=fight["title"]).first.click()
        expect(phone.names()).to_have_count(len(fight["position"]["fighters"]))
        phone.tap("Back")
    phone.tap("Links and files")
    exported = (folder / "everything.clinch.txt").read_text("utf-8")
    # The page stores an old fight in the present format when it opens it, and changes nothing else.
    expected = exported.split("\n")[1:]
    fights = finished(export.Reader().read(exported, is_last=True)).fights
    for fight in [fight for fight in fights if save.is_old(fight.lines[0])]:
        for line in fight.lines:
            expected.remove(line)
        expected += save.fight_lines(finished(save.read_fight(fight.lines)))
    assert sorted(phone.downloaded("Export everything").split("\n")[1:]) == sorted(expected)


def test_a_file_larger_than_the_interpreters_heap_is_read_or_refused(brawl, new_phone):
    trip(brawl)
    brawl.tap("Share", "My other device")
    other = new_phone().visit()
    other.import_file(b"\xe9" * 5_000_000)
    expect(other.dialog.get_by_role("alert")).to_contain_text("not a file that Clinch exported")
    other.reload().import_file(brawl.downloaded("Save a file") + " " * 3_000_000)
    expect(other.result).to_contain_text("Ana trips Bron")


def test_typing_in_a_dialog_outlasts_a_reload_and_not_its_set_up(phone):
    phone.tap("New fight", "HP")
    phone.fill(Hit_points=44)
    phone.reload().tap("HP")
    expect(phone.field("Hit points")).to_have_value("44")
    phone.tap("Close", "Start the fight", "Back", "New fight", "HP")
    expect(phone.field("Hit points")).to_have_value("")
