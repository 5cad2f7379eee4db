"""How few taps a player needs from a first visit, in every game, on the narrowest phone."""

import re

import pytest
from playwright.sync_api import expect

GRAB, HELD = "I want to grab someone", "I’m being held"
# For each game: the first move, the one number, and the taps after it. Neither the old school nor
# Beyond the Mists has a rule for dragging: the one improvises it, and the other stops at the throw.
GRAB_AND_DRAG = {
    "Old school": ("Grab", 2, ["Hit", "Trip", "It worked", "Improvise", "It worked"]),
    "Beyond the Mists": ("Throw", 14, ["Hit", "Finish throw", "Down"]),
    "5e 2024": ("Grapple", 15, ["It failed", "Shove prone", "It failed", "Drag"]),
    "5e 2014": ("Grapple", 5, ["Success", "Shove prone", "Success", "Drag"]),
    "3.5": ("Trip", 5, ["Check won", "Grapple", "Check won", "Move", "Success"]),
    "Pathfinder 1e": ("Trip", 6, ["Success", "Grapple", "Success", "Move", "Success"]),
    "Pathfinder 2e": ("Grapple", 9, ["Success", "Trip", "Success", "Reposition", "Success"]),
}
ESCAPES = {"Old school": ["Break free", "It worked"], "Beyond the Mists": ["Break hold", "Success"]}


@pytest.fixture
def phone(phone):
    phone.page.set_viewport_size({"width": 320, "height": 568})
    return phone


def tap_exactly(phone, taps):
    """Tap the moves and answers with these very names."""
    for name in taps:
        named = phone.page.get_by_text(name, exact=True)
        moves = phone.top.locator("section .row").filter(has=named)
        moves.or_(
            phone.page.locator("#answers").get_by_role("button", name=name, exact=True)
        ).click()


@pytest.mark.parametrize("game", GRAB_AND_DRAG)
def test_grab_knock_down_and_drag_in_8_taps_and_one_number_and_then_in_7(phone, game):
    move, number, rest = GRAB_AND_DRAG[game]
    assert len([game, GRAB, move, *rest]) <= 8
    phone.tap(game, GRAB)
    tap_exactly(phone, [move])
    expect(phone.top.locator("input:focus")).to_have_count(1)
    phone.page.keyboard.type(str(number))
    tap_exactly(phone, rest)
    picture = phone.page.locator(".picture")
    expect(picture).to_have_attribute("aria-label", re.compile("Foe: prone"))
    first = picture.get_attribute("aria-label"), phone.result.inner_text()

    phone.tap("Back")
    phone.reload().tap(GRAB)
    tap_exactly(phone, [move])
    expect(phone.top.locator("input").first).to_have_value(str(number))
    tap_exactly(phone, rest)
    expect(phone.result).to_have_text(first[1], use_inner_text=True)
    assert picture.get_attribute("aria-label") == first[0]


@pytest.mark.parametrize("game", GRAB_AND_DRAG)
def test_what_being_held_does_in_2_taps_and_a_wizards_escape_in_5(phone, game):
    phone.tap(game, HELD)
    expect(phone.top.get_by_role("heading", name="What it does to you")).to_be_in_viewport()
    expect(phone.top).to_contain_text("Cast a spell")
    escape = ESCAPES.get(game, ["Escape", "Success"])
    assert len([game, HELD, *escape]) <= 5
    tap_exactly(phone, escape)
    expect(phone.result).to_contain_text("Free!")
    expect(phone.result).to_be_in_viewport(ratio=1)


def test_a_printed_card_starts_its_move_in_the_app(phone):
    phone.top.get_by_role("link", name="Printable cards").click()
    phone.page.locator('a[href^="pf2-held"]').first.click()
    phone.page.get_by_role("link", name="Escape").click()
    expect(phone.wait_until_ready().title).to_have_text("Escape")
    expect(phone.field("Your Acrobatics")).to_be_visible()


def test_a_spell_opens_with_the_focus_in_the_level_that_it_asks_for(phone):
    phone.tap("3.5", HELD)
    tap_exactly(phone, ["Cast a spell"])
    expect(phone.field("Level of the spell")).to_be_focused()
