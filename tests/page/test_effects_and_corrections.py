"""Lasting effects and corrected numbers, on the page."""

from rules.formats import link, script
from tests.support.table import Table


def opened(app, ruleset_id, *fighters):
    fight = script.play({"ruleset": ruleset_id, "fighters": list(fighters)}).fight
    return app.send("link", 0, link.whole_link(fight))


def test_the_gm_gives_a_bonus_that_the_odds_and_the_badge_show_after_a_reload(app):
    opened(app, "osr", {"name": "Ana"}, {"name": "Bron"})
    assert "Attack 55%" in app.text()
    app.tap("Menu", "Several at once", "Ana", "Give a lasting effect").fill("Its name", "Rage")
    app.fill("Modifier 1", "attacks").tap("Give it")
    assert "Say how much" in app.text()
    app.fill("By how much", "+2").fill("For how many rounds", "3")
    assert "they have +2 on attack rolls" in app.text()
    app.tap("Give it").reload()
    assert "Attack 65%" in app.text() and "Rage, to round 4" in app.text()
    app.tap("Why?", "Correct the 3").fill("It should be", "5").tap("Correct")
    assert "Rage, to round 6" in app.text()
    assert "Attack 55%" in app.tap("Undo", "Undo").text()


def test_an_unknown_foes_damage_can_be_corrected(app):
    table = Table("osr", {"weapon": {"name": "club", "damage": "?"}}, {"hp": 20})
    app.send("link", 0, link.whole_link(table.fight)).tap("Attack").roll(20)
    assert "8/20" in app.fill(next(iter(app.fields())), "12").enter().text()
    app.tap("Why?", "Correct the 12").fill("It should be", "2").tap("Correct")
    assert "18/20" in app.reload().text()


def test_damage_that_the_gm_typed_can_be_corrected(app):
    opened(app, "osr", {"name": "Ana", "hp": 20}, {"name": "Bron", "hp": 10})
    app.tap("Menu", "Several at once", "Ana", "Bron")
    app.fill("Amount", "12").tap("Damage")
    app.tap("Why?", "Correct the 12").fill("It should be", "two").tap("Correct")
    assert "two" in app.text()
    app.fill("It should be", "2").tap("Correct")
    assert "18/20" in app.text() and "8/10" in app.text()
