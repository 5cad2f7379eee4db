"""In each d20 game, a first-time player settles a grapple and an escape knowing every number."""

import pytest
from playwright.sync_api import expect

# For each move: the numbers that it needs, its chance, and dice and answers that make it work.
GAMES = {
    "5e 2024": (
        (
            {
                "Your grapple and escape DC": 14,
                "Its Strength save": 3,
                "Its Dexterity save": 1,
            },
            50,
            ["It failed"],
        ),
        (
            {"Your Athletics": 5, "Your Acrobatics": 2, "Its grapple and escape DC": 13},
            65,
            [8],
        ),
    ),
    "5e 2014": (
        ({"Your Athletics": 5, "Its Athletics": 3, "Its Acrobatics": 1}, 57, [9, "Yes"]),
        ({"Your Athletics": 5, "Your Acrobatics": 7, "Its Athletics": 3}, 66, [7, "Yes"]),
    ),
    "3.5": (
        (
            {
                "Your melee attack bonus": 5,
                "Your grapple": 6,
                "Its touch AC": 11,
                "Its grapple": 3,
            },
            50,
            [6, 7, "Yes", 2],
        ),
        ({"Your grapple": 6, "Its grapple": 3}, 66, [7, "Yes"]),
    ),
    "Pathfinder 1e": (
        ({"Your CMB": 6, "Its CMD against a grapple": 15}, 60, [9]),
        ({"Your CMB": 6, "Its CMD against a grapple": 15}, 70, [7]),
    ),
    "Pathfinder 2e": (
        ({"Your Athletics": 9, "Its Fortitude save": 7}, 65, [8]),
        (
            {
                "Your Athletics": 9,
                "Your Acrobatics": 4,
                "Your unarmed attack modifier": 10,
                "Its Athletics": 8,
            },
            65,
            [8],
        ),
    ),
}


def settle(phone, situation, move, numbers, chance, dice):
    phone.tap(situation)
    phone.page.locator("section .row b").get_by_text(move, exact=True).click()
    if "Its touch AC" in numbers or (move == "Grapple" and "Your CMB" in numbers):
        phone.tap("No")  # The foe makes no attack of opportunity.
    phone.fill(**numbers)
    if move == "Escape" and "Your CMB" in numbers:  # Being grappled lowers a Tiny fighter's CMB.
        expect(phone.page.locator(".live-odds")).to_have_text("Your chance 60–70%")
        phone.field("Your size").select_option("medium")
    expect(phone.page.locator(".live-odds")).to_have_text(f"Your chance {chance}%")
    for die in dice:
        (phone.tap if isinstance(die, str) else phone.type_dice)(die)


@pytest.mark.parametrize("game", GAMES)
def test_a_grapple_and_an_escape_with_typed_dice(phone, game):
    grapple, escape = GAMES[game]
    phone.tap(game)

    settle(phone, "I want to grab someone", "Grapple", *grapple)
    expect(phone.result).to_contain_text("Got hold!")
    expect(phone.result).to_contain_text("Hero has hold of Foe")

    phone.tap("Back")
    settle(phone, "I’m being held", "Escape", *escape)
    expect(phone.result).to_contain_text("Free!")
    expect(phone.title).to_have_text("Nobody is held")
