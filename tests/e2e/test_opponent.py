"""The guided duel and Who wins?, in a browser."""

import re

from playwright.sync_api import expect


def test_the_guided_duel_hints_at_each_move_and_survives_a_reload(new_phone):
    phone = new_phone().visit()
    hint = phone.page.locator("#lesson")
    phone.tap("Beyond the Mists", "Your first duel", "Begin")
    expect(hint).to_contain_text("Tap Disarm")
    phone.choose("Disarm")
    phone.roll(21)
    expect(phone.dock).to_contain_text("Bron chooses Attack")
    expect(phone.reload().dock).to_contain_text("Bron chooses Attack")
    expect(hint).to_contain_text("The app plays Bron")
    phone.roll(99)
    expect(hint).to_contain_text("A tactic takes several blows")
    phone.tap("Undo")
    expect(phone.dock).to_contain_text("Bron chooses Attack")


def test_who_wins_tightens_while_a_tap_still_answers(new_phone):
    phone = new_phone().visit()
    phone.tap("Take them alive", "Menu", "Who wins?")
    count = phone.page.locator("#fights")
    so_far = re.compile(r"from [1-9]\d* fights? .* so far")
    expect(count).to_have_text(so_far, timeout=20_000)
    phone.tap("Take alive")
    expect(phone.button("Take alive")).to_have_attribute("aria-pressed", "true")
    expect(count).to_have_text(so_far, timeout=20_000)
    expect(count).not_to_have_text(count.inner_text(), timeout=20_000)
    phone.tap("Close", "Close")
    phone.choose("Pass")
    expect(phone.result).to_contain_text("Ana passes")
