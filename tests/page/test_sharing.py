from rules.formats import link
from tests.support import play_probes
from tests.support.paper_page import GLUE, PaperPage


def misses(app, count):
    for _ in range(count):
        app.tap("Attack").roll(1)
    return app


def test_both_phones_speak_of_a_gap_and_the_whole_history_fills_it(brawl):
    misses(brawl, 30).tap("Share", "My other device")
    assert "room for the last 12 of 30 results" in brawl.text()
    short = brawl.value("Link")
    whole = brawl.fill("Include the whole history", "yes").value("Link")
    other = PaperPage().send("link", 0, short)
    assert "18 results are missing" in other.text()
    assert "18 results are missing here" in other.reload().tap("Log").text()
    assert "gained 18 results" in other.tap("Close").send("link", 0, whole).text()
    assert other.reload().tap("Log").text().count("Miss.") == 30
    assert "Round 1" in other.tap("Close", *["Undo"] * 30).text()


def test_a_long_jump_is_one_undo_and_one_redo_even_after_a_reload(brawl):
    start = dict(GLUE.fights)
    later = misses(brawl, 40).own_link()
    GLUE.fights = start
    assert "28 results are missing" in brawl.reload().send("link", 0, later).text()
    assert "Round 1 " in brawl.reload().tap("Undo").text()
    assert "Round 11 " in brawl.reload().tap("Redo").text()


def test_a_whole_history_for_players_has_every_result_and_no_number(brawl):
    misses(brawl, 30).tap("Share")
    whole = brawl.fill("Include the whole history", "yes").value("Link")
    log = PaperPage().send("link", 0, whole).tap("Log").text()
    assert (log.count("Miss."), "needed" in log) == (30, False)


def test_a_roll_that_is_waiting_is_waiting_on_the_other_phone(brawl):
    start = dict(GLUE.fights)
    waiting = brawl.tap("Attack", "My own dice", "20").own_link()
    GLUE.fights = start
    assert "damage" in brawl.reload().send("link", 0, waiting).text(class_="decision")


def test_a_rename_travels(brawl):
    start = dict(GLUE.fights)
    brawl.tap("Menu", "Rename,").fill("Name", "Friday").tap("Rename")
    renamed = brawl.own_link()
    GLUE.fights = start
    assert "Friday" in brawl.reload().send("link", 0, renamed).reload().text()


def test_a_link_too_long_to_scan_has_no_code_and_can_be_shortened(app):
    fight = play_probes.random_fight("osr", 3, 30, count=8, with_edits=False)
    app.send("link", 0, link.whole_link(fight)).tap("Share", "My other device")
    assert len(app.value("Link")) > 858
    assert len(app.tap("Shorten it").value("Link")) <= 858
