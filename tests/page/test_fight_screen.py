import pytest

from rules.formats import link, script
from tests.support.every_move import buttons
from tests.support.paper_page import GLUE, GRAB, give_numbers

ARMOR = "Armor class, ascending"


def result(app):
    return app.text(aria_label="Result")


def picture(app):
    return next(n for n in app.top().all() if n.attributes.get("class") == "picture").name()


@pytest.fixture
def on_paper(app):
    """The player has missed Foe, and nothing keeps the order of play."""
    app.tap(GRAB, "Attack").fill("Your attack bonus", 0).fill("Its armor class, ascending", 12)
    return app.roll(2).tap("Make it a full fight")


def test_a_roll_that_changes_nothing_shows_its_result_each_time(on_paper):
    for face in (3, 4):
        on_paper.tap("Attack").roll(face)
        assert result(on_paper).startswith(f"Miss. {face} d20")
        assert on_paper.text(id="options")


def test_with_own_dice_a_second_miss_puts_the_dice_away(on_paper):
    on_paper.tap("Attack", "My own dice", "3", "Attack", "4")
    assert result(on_paper).startswith("Miss. 4 d20")
    assert on_paper.text(id="options")


def test_whose_go_it_is_on_paper_outlasts_a_reload(on_paper):
    on_paper.tap("Let Foe act", "Back", "Tavern brawl", "Attack", "Back").reload()
    on_paper.tap("Hero and Foe").reload()
    assert on_paper.text(id="dock-title") == "Foe acts, against Hero"


def test_a_reload_keeps_the_target_the_preview_and_its_modifiers(brawl):
    brawl.tap("Bron", "Dagna", "Trip", "Modifiers").fill("To the d6", 1)
    before = brawl.text()
    assert brawl.reload().text() == before
    assert "Trip Dagna" in before


def test_the_picture_says_who_holds_whom_and_its_grip_opens_the_odds(brawl):
    brawl.tap("Bearhug").roll(20, 6)
    assert "Ana has Bron in a bearhug" in picture(brawl)
    grip = next(n for n in brawl.top().all() if n.attributes.get("class") == "grip")
    assert "33%" in brawl.send("tap", grip.attributes["data-tap"]).text()


def test_each_die_of_a_throw_is_shown_even_after_a_reload(app):
    app.tap("Beyond the Mists", GRAB, "Subdue").fill("Your Combat", 13).fill("Its Constitution", 12)
    app.roll(21).tap("Finish subdue").roll(3, 6, 2)
    assert "3 6 2 = 11 3d8" in result(app.reload())


def test_a_term_is_explained_in_a_sentence(duel):
    assert "blow" in duel.tap("blow").text(class_="toast ")


def test_the_target_picker_shows_life_and_holds(brawl):
    brawl.tap("Bearhug").roll(20, 6).tap("Ana")
    assert "9/9 hp" in brawl.text()
    assert "bearhug" in brawl.text()


def test_a_rematch_does_not_set_allies_on_each_other_when_the_foes_were_removed(brawl):
    for name in ("Bron", "Dagna"):
        brawl.tap(f"{name}: GM’s tools", "Remove from the fight")
    assert "against Cade" not in brawl.tap("Rematch").text()


def test_the_rulebook_is_grouped_and_searched(duel):
    duel.tap("Menu", "Rulebook")
    assert "Grapples" in duel.text()
    duel.fill("Search the rules", "squeeze")
    assert "Bear hug" in duel.text()
    assert "Take weapon" not in duel.text()


def test_a_ruling_between_two_typed_initiative_dice_keeps_the_attack_and_says_what_it_drops(app):
    app.tap("New fight", "House rules").fill("Who goes when", "side").tap("Use these rules")
    for fighter in ("Hero", "Foe"):
        give_numbers(app, fighter, {"Hit points": 6, ARMOR: 10, "Attack bonus": 0, "Strength": 10})
    GLUE.dice = [6, 1]
    app.tap("Start the fight", "Attack", "My own dice", "2", "Attack", "20", "2", "4")
    assert app.text(id="dock-title") == "Foes: roll d6"
    app.tap("Menu").fill("A note for the log", "Rain").tap("Add note")
    assert "the new round’s dice start again" in app.text()
    assert "HP 4/6" in app.text()


def opened(app, ruleset_id, steps=(), **settings):
    fighters = [{"name": "Ana"}, {"name": "Bron"}]
    played = script.play(
        {"ruleset": ruleset_id, "fighters": fighters, "steps": list(steps), "settings": settings}
    )
    return app.send("link", 0, link.whole_link(played.fight))


@pytest.mark.parametrize("ruleset_id", ["osr", "5e", "pf2"])
def test_aims_open_on_one_that_is_still_to_be_met(app, ruleset_id):
    assert "the chance that Bron is on the ground" in (
        opened(app, ruleset_id).tap("What do I want?").text()
    )


def test_the_next_round_can_be_previewed_when_it_would_end_a_hold(app):
    grapple = {"who": "Ana", "do": "grapple", "target": "Bron", "dice": [15]}
    opened(app, "pf2", [grapple, {"do": "next-round"}], initiative="table").tap("Next round")
    assert "Ana’s hold" in app.text()


def test_show_earlier_counts_though_the_logs_first_page_is_still_being_read(app):
    steps = [{"who": ("Ana", "Bron")[n % 2], "do": "pass"} for n in range(60)]
    opened(app, "osr", steps).reload().tap("Log", "Close")
    for name in ("Log", "Show earlier"):
        (button,) = [button for button in buttons(app.top()) if button.name() == name]
        GLUE.receive("tap", int(button.attributes["data-tap"]), "", 0)  # Storage has not answered.
    assert app.send("redraw").text().count("passes.") == 60


def test_a_grab_that_extends_a_plain_grapple_names_no_weapon_of_the_victims(app):
    app.tap("Pathfinder 2e", "The flooded crypt", "End turn", "End turn", "End turn")
    app.tap("Grapple", "My own dice", "10")
    assert "Grab Ana" in app.text() and "with the longsword" not in app.text()
