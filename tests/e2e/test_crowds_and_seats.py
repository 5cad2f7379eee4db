"""Mobs, beasts, a player's phone and the table view, beside the GM's."""

import pytest
from playwright.sync_api import expect

from tests.support.passing_probes import opened

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
COUNTS_TAPS = "window.taps = 0; addEventListener('click', () => taps++, true);"


def passes(phone, count):
    for _ in range(count):
        phone.choose("Pass")


def copied_turn(phone, *taps):
    phone.tap(*taps)
    expect(phone.toast).to_contain_text("is copied")
    return phone.page.evaluate("navigator.clipboard.readText()")


def fragment_of(message):
    return message.rpartition("#")[2].rstrip(">")


@pytest.mark.parametrize(("sent", "most"), [([], 4), (["Cade", "Cade", "Eirik", "Eirik"], 10)])
def test_six_bandits_take_their_turn_in_a_few_taps_and_one_undo(new_phone, sent, most):
    gm = new_phone(script=COUNTS_TAPS).visit()
    gm.tap("Take them alive")
    passes(gm, 3)
    gm.page.evaluate("taps = 0")
    gm.choose("Grab")
    gm.tap("All 6 do this", *[f"One more on {name}," for name in sent])
    expect(gm.dock).to_contain_text("At least one succeeds: 9" if sent else "succeeds: 88%")
    gm.roll(19, 1, 1, 1, 1, 19)
    assert gm.page.evaluate("taps") <= most
    expect(gm.result).to_contain_text("2 of 6 succeed")
    gm.reload().tap("Undo")
    expect(gm.holds).to_have_count(0)
    gm.choose("Grab")
    gm.tap("All 6 do this")
    gm.type_dice(2, 3, 4)
    gm.reload().type_dice(5, 6, 20)
    expect(gm.result).to_contain_text("Rolled again, after an Undo.")
    expect(gm.holds).to_have_count(1)


def test_an_octopus_keeps_each_victim_that_it_hits(phone):
    phone.tap("Giant octopus")
    passes(phone, 3)
    for name in ("Ana", "Cade", "Eirik"):
        phone.dock.locator(".target").click()
        phone.tap(name)
        phone.choose("Attack")
        phone.roll(19, 1)
    expect(phone.holds).to_have_count(3)


def test_a_double_tap_does_something_else_once(brawl):
    brawl.tap("More", "Something else", "All of Foes")
    brawl.field("What is it?").fill("Sleep")
    brawl.field("Lasting effect, if any").fill("drowsy")
    brawl.field("For how many rounds").fill("1")
    brawl.double_tap(brawl.button("Do it"))
    expect(brawl.dock.get_by_role("heading")).to_contain_text("Bron’s turn")
    expect(brawl.reload().fighter("Dagna")).to_contain_text("drowsy, to round 2")


def test_the_table_view_follows_the_gm_and_shows_no_foes_numbers(brawl):
    table = brawl.table_view()
    expect(table.fighter("Ana")).to_contain_text("HP 9/9")
    brawl.choose("Bearhug")
    brawl.roll(15, 6)
    expect(table.holds).to_have_count(1)
    expect(table.reload().fighter("Bron")).to_contain_text("HP lost 1 AC ?")
    expect(table.result).not_to_contain_text("Needed")
    expect(table.page.locator("[data-tap]:not([data-tap=''])")).to_have_count(0)
    brawl.tap("Undo")
    expect(table.holds).to_have_count(0)
    brawl.tap("Back", "Beyond the Mists", "Duel at the ford")
    expect(table.title).to_have_text("Duel at the ford")
    expect(table.fighter("Bron")).to_contain_text("Stamina ?")


def test_the_table_view_does_not_jump_to_a_fight_that_is_only_renamed(phone):
    phone.tap("Beyond the Mists", "Duel at the ford", "Back", "Old school", "Tavern brawl")
    table = phone.table_view()
    phone.tap("Back", "Manage Duel at the ford")
    phone.fill(Name="The ambush")
    phone.tap("Rename")
    expect(phone.button("The ambush Beyond the Mists")).to_be_visible()
    table.page.wait_for_timeout(500)  # the news of that save has to have had time to arrive
    expect(table.title).to_have_text("Tavern brawl")


def test_a_player_chooses_their_defence_by_post(new_phone):
    gm = new_phone(**CLIPBOARD).visit()
    gm.tap("Beyond the Mists", "Duel at the ford")
    message = copied_turn(gm, "Menu", "Copy this turn")
    assert opened(message).position.fighter(2).sheet.combat is None
    ana = new_phone(**CLIPBOARD).visit(fragment_of(message))
    ana.tap("Ana", within=ana.dock)
    expect(ana.button("Bron: GM’s tools")).to_have_count(0)
    ana.choose("Pass")
    gm.open_link(fragment_of(copied_turn(ana, "Copy this turn")))
    expect(gm.dock.get_by_role("heading")).to_contain_text("Bron’s blow")
    gm.choose("Attack")
    gm.tap("Ask the player", "Roll")
    ana.open_link(fragment_of(copied_turn(gm, "Copy this turn,")))
    ana.tap("No defence")
    gm.page.evaluate("window.words = [99]")
    gm.open_link(fragment_of(copied_turn(ana.reload(), "Copy this turn")))
    expect(gm.result).to_contain_text("Bron misses Ana")
