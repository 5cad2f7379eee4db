"""A GM pastes a crocodile, and runs it against a party to a grab and an escape."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.d20_blocks import CROCODILES

HELD = re.compile("grappl|grabbed|restrained|held")
PARTY = "Name,Side,HP,AC\nAna,Party,40,12\nCade,Party,40,12"
# The game; each of the crocodile's moves with its dice; and Ana's escape with hers.
GAMES = {
    "5e": ("5e 2024", [("Attack", 15, 3)], ("Escape", 19)),
    "3.5": ("3.5", [("Attack", 15, 3, 15, 2, 1)], ("Escape", 20, 1)),
    "pf1": ("Pathfinder 1e", [("Attack", 15, 3, 15)], ("Escape", 20)),
    "pf2": ("Pathfinder 2e", [("Strike", 12, 3), ("Grab", 5)], ("Escape", 20)),
}


def paste(phone, text):
    phone.button("Library or import").last.click()
    phone.tap("Import")
    phone.top.get_by_role("textbox").fill(text)
    phone.tap("Preview")


@pytest.mark.parametrize("game", GAMES)
def test_a_pasted_crocodile_grabs_and_is_escaped(phone, game):
    title, moves, escape = GAMES[game]
    phone.tap(title)
    phone.tap("New fight")
    paste(phone, PARTY)
    phone.tap("Add 2 fighters")
    paste(phone, CROCODILES[game])
    card = phone.top.get_by_role("group", name="Fen Crocodile", exact=True)
    expect(card).to_contain_text("HP 45 AC 13")
    phone.tap("Add 1 fighter", "Start", "Join a battle under way")
    for name in ("Ana", "Cade"):
        expect(phone.dock).to_contain_text(f"{name}’s turn")
        phone.choose("End turn")
    expect(phone.dock).to_contain_text("Fen Crocodile’s turn, against Ana")
    for move, *dice in moves:
        phone.dock.locator(".options > button b").get_by_text(move, exact=True).first.click()
        phone.type_dice(*dice)
    expect(phone.fighter("Ana")).to_contain_text(HELD)
    if "Fen Crocodile’s turn" in phone.dock.inner_text():
        phone.choose("End turn")
    expect(phone.dock).to_contain_text("Ana’s turn")
    phone.choose(escape[0])
    phone.type_dice(*escape[1:])
    expect(phone.fighter("Ana")).not_to_contain_text(HELD)


def test_those_imported_into_a_party_are_not_kept_among_my_fighters(phone):
    phone.tap("Fighters", "New party")
    paste(phone, PARTY)
    expect(phone.field("Keep in my fighters too")).not_to_be_checked()
