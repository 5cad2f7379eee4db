"""What lasts from one move or round to the next in a quick grapple."""

import pytest

from tests.support.paper_page import GRAB, HELD


def test_next_round_warns_of_a_hold_that_would_lapse(app):
    app.tap("Pathfinder 1e", GRAB, "Grapple", "Success")
    assert "lapse" not in app.text().partition("Next round")[2]
    assert "lapse" in app.tap("Next round").text().rpartition("Next round")[2]


def test_a_pf1_hold_lasts_through_the_round_after_it_is_taken(app):
    app.tap("Pathfinder 1e", GRAB, "Grapple", "Success", "Next round")
    assert "Round 2" in app.text(aria_label="Result") and app.text().startswith(
        "‹ I’m holding someone"
    )
    assert "lapses" in app.tap("Next round").text(aria_label="Result")


def test_a_critical_failure_to_escape_bars_another_try_until_the_next_round(app):
    app.tap("Pathfinder 2e", HELD, "Escape", "Critical failure").reload()
    assert "You cannot try to Escape again until your next turn." in app.text()
    assert "Escape" not in app.text(aria_label="Next moves")
    assert app.tap("Next round").text(aria_label="Next moves").startswith("Escape")
    assert "Hero may try to Escape again." in app.text(aria_label="Result")


@pytest.mark.parametrize("game", ["Pathfinder 1e", "Pathfinder 2e"])
def test_a_foe_whose_turns_are_played_at_the_table_is_not_taken_to_let_go(app, game):
    app.tap(game, HELD, "Escape", "Failure")
    for _ in range(3):
        assert "Foe has hold of Hero" in app.tap("Next round").text()


def test_a_pin_that_lasts_one_round_still_eases_to_a_grapple(app):
    app.tap("3.5", HELD, "Pinned", "Next round", "Next round")
    assert "Foe’s pin on Hero ends" in app.text(aria_label="Result") and app.text().startswith(
        f"‹ {HELD} 3.5"
    )


@pytest.mark.parametrize("game", ["5e 2024", "5e 2014", "3.5", "Pathfinder 1e", "Pathfinder 2e"])
def test_a_failed_escape_says_that_the_hold_goes_on(app, game):
    assert "Hero is still held." in app.tap(game, HELD, "Escape You", "Failure").text(
        aria_label="Result"
    )
