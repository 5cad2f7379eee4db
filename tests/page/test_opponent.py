from random import Random

import pytest

from tests.support.paper_page import GLUE, GRAB
from web.app.fight import forecast


def hand_over(app, style):
    """The foes' picker is the last."""
    return app.tap("Menu", "Let the app play", style, "Done")


def test_a_fighter_that_is_handed_over_proposes_a_move_that_can_be_overruled_and_undone(brawl):
    brawl.tap("Menu", "Let the app play", "Plain attacks", "Done", "Attack").roll(1)
    assert "Bron’s turn, against" in brawl.text()  # the last picker is Dagna's alone
    brawl.tap("Attack").roll(1).tap("Attack").roll(1)
    assert brawl.reload().text(id="reason") == "Dagna chooses Attack."
    assert "Ana’s turn" in brawl.roll(1).text()
    assert "Dagna chooses" in brawl.tap("Undo").text()
    assert "Dagna chooses" not in brawl.tap("Other options").reload().tap("Trip").text()


def test_the_app_chooses_its_own_defence_and_takes_its_openings(duel):
    hand_over(duel, "Best").tap("Throw")
    assert duel.text(id="reason").startswith("Bron answers “")
    duel.tap("No defence")
    GLUE.dice = [1] + [2] * 9
    assert "Bron decides" not in duel.tap("Roll").text()


def test_taking_a_fighter_back_ends_the_advice(duel):
    hand_over(duel, "Best").tap("More", "Pass")
    assert "Bron chooses" in duel.text()
    assert "Bron chooses" not in hand_over(duel, "A person").text()


def test_the_guided_duel_has_a_goal_and_one_hint_at_a_time(app):
    assert "Tap Disarm" in app.tap("Beyond the Mists", "Your first duel", "Begin").text(id="lesson")
    assert "Tap Disarm" in app.reload().text(id="lesson")
    assert app.tap("Got it").text(id="lesson").startswith("Your goal")
    app.tap("Disarm").roll(100)
    assert "The app plays Bron" in app.text(id="lesson") and "Bron chooses Attack" in app.text()


@pytest.fixture
def few_fights(monkeypatch):
    luck = Random(1)
    monkeypatch.setattr(forecast, "_ENOUGH", 5)
    monkeypatch.setattr(forecast.browser, "roll_die", lambda sides: luck.randint(1, sides))


def test_who_wins_compares_the_styles_and_changes_nothing(brawl, few_fights):
    before = brawl.text()
    text = brawl.tap("Menu", "Who wins?").text()
    assert "If Party tries Party win Foes win Plain attacks" in text and "from 5 fights" in text
    assert "Who Falls Is taken Ana" in brawl.tap("Take alive").text()
    assert brawl.tap("Close", "Close").text() == before


def test_a_prepared_encounter_can_be_forecast_with_its_party(app, few_fights):
    app.tap("Fighters", "New party", "Library or import", "Add Knight", "Save", "Close")
    app.tap("Prepare an encounter", "Add Goblin", "Save", "Goblin Old school", "Who wins?")
    assert "It usually takes" in app.text() and GLUE.fights == {}


def test_unknown_numbers_are_not_forecast(app):
    app.tap(GRAB, "Make it a full fight")
    assert "Hero has no number for “Hit points”" in app.tap("Menu", "Who wins?").text()


def test_the_hints_fit_the_moment_without_being_dismissed_and_make_room_for_a_move(app):
    assert (
        "Tap Disarm" not in app.tap("Beyond the Mists", "Your first duel", "Begin", "Disarm").text()
    )
    assert app.roll(21).text(id="lesson").startswith("The app plays Bron")
    assert app.roll(99).text(id="lesson").startswith("A tactic takes several blows")


def test_a_fight_that_has_been_ended_is_not_forecast(brawl):
    assert "It takes two sides" in brawl.tap("Menu", "End the fight", "Menu", "Who wins?").text()


def test_on_paper_the_first_fighter_is_advised_without_being_tapped(app):
    app.tap(GRAB, "Make it a full fight")
    (fight_id,) = GLUE.fights
    GLUE.remember(f"view:{fight_id}", "")
    GLUE.remember(f"handed:{fight_id}", "1=strike")
    assert "chooses Attack" in app.reload().text()


def hand_over_everyone(app):
    (fight_id,) = GLUE.fights
    GLUE.remember(f"view:{fight_id}", "")
    GLUE.remember(f"handed:{fight_id}", " ".join(f"{who}=strike" for who in range(1, 10)))
    return app.reload()


def test_the_apps_move_keeps_its_mob_through_a_reload(app):
    hand_over_everyone(app.tap("Take them alive")).tap("All 3 do this")
    assert "At least one succeeds" in app.reload().text()


def test_other_options_are_against_the_same_target(app):
    hand_over_everyone(app.tap("Take them alive")).roll(1)
    assert "Attack Bandit 2" in app.text()
    assert "against Bandit 2" in app.tap("Other options").text()


def test_a_reason_goes_when_its_choice_is_overruled(app):
    app.tap("Beyond the Mists", "Your first duel", "Begin")
    hand_over(app, "Best").tap("Disarm", "Parry")
    assert app.reload().text(id="reason") == "Changed since the app chose."


def test_a_rematch_has_the_same_opponent_and_lesson(app):
    app.tap("Beyond the Mists", "Your first duel", "Begin", "Menu", "End the fight", "Rematch")
    assert "Your goal" in app.text(id="lesson")
    assert "Bron chooses Attack" in app.tap("Disarm").roll(100).text()
