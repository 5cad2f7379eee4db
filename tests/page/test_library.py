from rules.formats import save
from tests.support.paper_page import GLUE, GRAB
from web.app.library import store


def test_what_is_deleted_waits_in_the_bin_and_comes_back_after_a_reload(brawl):
    brawl.tap("Trip").roll(19, 6).tap("Back", "Manage Tavern brawl", "Delete")
    brawl.tap("Fighters", "Copy Ogre", "Save", "Delete Ogre", "Close").reload().tap("Bin")
    assert "30 days left" in brawl.text()
    brawl.tap("Restore Ogre", "Restore Tavern brawl")
    assert "The bin is empty" in brawl.text()
    assert "Ana trips Bron" in brawl.tap("Close", "Tavern brawl Old school").text()
    assert GLUE.namesFrom("fighter:") == "fighter:osr:Ogre"


def test_using_a_link_in_place_of_my_own_play_leaves_mine_in_the_bin(brawl):
    start = dict(GLUE.fights)
    theirs = brawl.tap("Attack").roll(1).own_link()
    GLUE.fights, GLUE.keys["device"] = start, "other"
    brawl.reload().tap("Trip").roll(19, 6).send("link", 0, theirs).tap("Use the link")
    assert "trips" not in brawl.tap("Log").text()
    brawl.tap("Close", "Back", "Bin", "Restore Tavern brawl", "Close", "Tavern brawl (copy)")
    assert "Ana trips Bron" in brawl.text()


def test_two_nameless_fighters_are_both_kept(app):
    app.tap("Fighters", "New fighter", "Save", "New fighter", "Save")
    assert GLUE.namesFrom("fighter:") == "fighter:osr:Fighter\nfighter:osr:Fighter 2"


def test_of_500_fighters_only_those_on_show_are_read(app, monkeypatch):
    line = app.tap("Fighters", "Copy Ogre", "Save", "Close") and GLUE.keys["fighter:osr:Ogre"]
    GLUE.keys |= {f"fighter:osr:Orc {n}": line.replace("Ogre", f"Orc {n}") for n in range(500)}
    read, real = [], save.read_recruit
    monkeypatch.setattr(save, "read_recruit", lambda line: read.append(line) or real(line))
    monkeypatch.setattr(store, "_recruit_cache", {})
    app.tap(GRAB, "Trip", "Back", "Back", "New fight", "Back", "Fighters")
    assert "Orc 499" not in app.text()
    assert "Orc 499" in app.fill("Find a fighter", "orc 499").text()
    assert len(read) < 40
