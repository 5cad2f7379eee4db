"""Three encounters with one party, with a player's phone and a table view beside the GM's."""

import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.phone import a_file

pytestmark = pytest.mark.service_worker

PARTY = """name,hp,ac,attack bonus,strength,weapon,damage
Ana,22,15,4,15,sword,1d8
Cade,16,14,2,11,flail,1d6
Eirik,19,14,3,16,mace,1d6
"""
COUNTING = "window.taps = 0; addEventListener('click', () => { window.taps += 1 }, true)"


@contextmanager
def within_taps(phone, most):
    before = phone.page.evaluate("window.taps")
    yield
    assert 0 < phone.page.evaluate("window.taps") - before <= most


def look_at(page, name):
    """For a person to see, where CLINCH_SCREENS names a folder."""
    if os.environ.get("CLINCH_SCREENS"):
        page.screenshot(path=f"{os.environ['CLINCH_SCREENS']}/{name}.png")


def prepare(gm):
    gm.tap("Fighters", "New party", "Library or import", "Import")
    gm.top.locator("input[type=file]").set_input_files(a_file(PARTY, "party.csv"))
    gm.tap("Add 3 fighters", "Save", "Close")
    with within_taps(gm, 8):
        gm.tap("Prepare an encounter", "6")
        look_at(gm.page, "choosing-foes")
        gm.tap("Add 6 Bandit", "Save")
    with within_taps(gm, 8):
        gm.tap("Prepare an encounter", "Add Giant octopus", "Save")
    with within_taps(gm, 8):
        gm.tap("Prepare an encounter", "8", "Add 8 Kobold", "House rules")
        gm.field("Piling on").check()
        gm.dialog.locator("button[type=submit]").click()
        gm.tap("Save")
    look_at(gm.page, "home")


def end_with(gm, whom, how):
    gm.tap("Menu", "Several at once", whom, how)
    expect(gm.dock).to_contain_text("Party won")


def test_an_evening(new_phone):
    gm, player = new_phone(script=COUNTING).visit(), new_phone(color_scheme="dark")
    prepare(gm)

    # Bandits, who surprise the party and are taken alive
    gm.tap("Bandit ×6", "Party", "Start the fight")
    with gm.page.context.expect_page() as opened:
        gm.tap("Menu", "Table view")
    table = opened.value
    table.set_viewport_size({"width": 1200, "height": 800})
    expect(table.locator("#table")).to_contain_text("Bandit 1’s turn")
    with within_taps(gm, 4):
        gm.tap("Attack", "All 6 do this")
        gm.roll(19, 5, 1, 1, 1, 1, 1)
    expect(gm.result).to_contain_text("1 of 6")
    expect(table.locator(".fighter", has_text="Ana")).to_contain_text("HP 17/22")
    expect(table.locator(".fighter", has_text="Bandit 1")).not_to_contain_text("5/5")

    player.visit(gm.shared_link()).tap("Ana", "Grab")
    player.roll(20)
    expect(player.dock).to_contain_text("Send this to the GM")
    expect(player.fighter("Bandit 1")).to_contain_text("AC ?")
    look_at(player.page, "player")
    gm.open_link(player.shared_link())
    expect(gm.holds).to_contain_text("Ana has hold of Bandit 1")
    expect(table.locator(".hold")).to_contain_text("Ana has hold of Bandit 1")
    for _ in ("Cade", "Eirik"):
        gm.choose("Attack")
        gm.roll(1)
    with within_taps(gm, 10):
        gm.tap("Attack", "All 6 do this", *["One more on Cade,"] * 2, *["One more on Eirik,"] * 2)
        look_at(gm.page, "mob")
        gm.roll(1, 1, 1, 1, 1, 1)
    end_with(gm, "All of Foes", "Surrender")

    # The octopus, met with the wounds of the first fight
    gm.tap("Next fight", "Giant octopus", "Foes", "Party")
    look_at(gm.page, "next-fight")
    gm.tap("Start the fight")
    expect(gm.fighter("Ana")).to_contain_text("HP 17/22")
    for victim in ("Ana", "Cade", "Eirik"):
        gm.dock.locator("button.target").click()
        gm.tap(victim, "Attack")
        gm.roll(19, 1)
    expect(gm.holds).to_have_count(3)
    expect(table.locator(".hold")).to_have_count(3)
    look_at(gm.page, "octopus")
    look_at(table, "table")
    end_with(gm, "Giant octopus", "Flee")

    # Kobolds, after a reload, with the wounds of both
    gm.reload().tap("Next fight", "Kobold ×8", "Party", "Start the fight")
    expect(gm.fighter("Ana")).to_contain_text("HP 16/22")
    with within_taps(gm, 4):
        gm.tap("Grab", "All 8 do this")
        gm.roll(*[19] * 8)
    expect(gm.holds).to_have_count(8)
    expect(gm.button("Shake")).to_be_visible()
    gm.settle()
    look_at(gm.page, "kobolds")
    player.open_link(gm.shared_link())
    player.tap("Ana")
    expect(player.holds).to_have_count(8)
