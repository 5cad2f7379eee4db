"""Seeded play with no plan: taps, double taps, Back and reloads."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.service_worker

CHECKS = Path(__file__).with_name("checks.js").read_text("utf-8")
STEPS = 70
STARTS = {
    "brawl": (["Tavern brawl"], (320, 568)),
    "duel": (["Beyond the Mists", "Duel at the ford"], (375, 553)),
    "ogre": (["Beyond the Mists", "Two against the ogre"], (844, 390)),
    "quick": (["I want to grab someone", "Make it a full fight"], (390, 844)),
}
ENABLED = ":not(:disabled, [aria-disabled]):visible"
ROLLS = ("Roll", "Roll for me")
# All but the toast, and the focus.
SHOWN = """() => [".titles", ".stage", ".story", ".dock"].map(
    (part) => document.querySelector(`#fight ${part}`).textContent
)"""


def pick_a_button(phone, luck):
    """The way forward more often than not, so that the fight gets somewhere."""
    if phone.dialog.count():
        close = phone.dialog.locator(".dialog-top > button")
        return (
            close if luck.random() < 0.5 else one_of(phone.dialog.locator(f"button{ENABLED}"), luck)
        )
    forward = phone.dock.locator(f":is(.primary, .tiled > button, .keys > button){ENABLED}")
    anything = phone.page.locator(f"#fight button:not([aria-label=Back]){ENABLED}")
    return one_of(forward if luck.random() < 0.65 and forward.count() else anything, luck)


def one_of(buttons, luck):
    return buttons.nth(luck.randrange(buttons.count()))


def start_a_fight(phone, taps):
    phone.visit().wait_for_every_bundle().tap(*taps)
    expect(phone.page.locator("#fight")).to_be_visible()


def come_to_rest(phone):
    phone.page.evaluate("new Promise((resume) => setTimeout(resume, 60))")
    phone.settle()


@pytest.mark.parametrize("name", STARTS)
def test_rolls_show_results_the_main_button_is_in_view_and_a_reload_changes_nothing(
    new_phone, name
):
    luck, (start, size) = random.Random(name), STARTS[name]
    dice = f"window.words = {[luck.randrange(60_000) for _ in range(2000)]};"
    phone = new_phone(script=CHECKS + dice, viewport=dict(zip(("width", "height"), size)))
    page, done = phone.page, []
    start_a_fight(phone, start)
    for _ in range(STEPS):
        come_to_rest(phone)
        if not page.locator("#fight").count():
            done.append("A new start")
            page.goto("about:blank")  # or a set-up that was open would be come back to
            start_a_fight(phone, start)
            come_to_rest(phone)
        assert not page.locator("#dialog-Trouble").count(), (
            done,
            phone.field("Text to copy").input_value(),
        )
        assert page.evaluate("[...outOfView(), ...nestedScrollers()]") == [], done
        before, chance = page.evaluate(SHOWN), luck.random()
        if chance < 0.1:
            done.append("Reload")
            expect(phone.reload().wait_for_every_bundle().dock).to_be_attached()
            come_to_rest(phone)
            assert page.evaluate(SHOWN) == before, done
        elif chance < 0.16:
            done.append("Back")
            page.go_back()
        else:
            button = pick_a_button(phone, luck)
            done.append(button.text_content())
            if chance < 0.35:
                page.wait_for_timeout(400)  # or it could count as part of the tap before
                phone.double_tap(button)
            else:
                button.click()
            if done[-1] in ROLLS:
                expect(phone.result.or_(page.locator("[id^=question]")).first).to_be_attached()
                assert page.evaluate(SHOWN) != before, done
    assert "Reload" in done
