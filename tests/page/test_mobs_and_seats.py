from rules.formats import link, script
from tests.support.every_move import buttons, dock, press
from tests.support.paper_page import GLUE, Phones


def bandits(app, count=6):
    fighters = [{"name": f"Bandit {n + 1}", "side": "Foes"} for n in range(count)]
    fighters += [{"name": name, "side": "Party", "hp": 20} for name in ("Ana", "Bron", "Cade")]
    return app.send(
        "link", 0, link.whole_link(script.play({"ruleset": "osr", "fighters": fighters}).fight)
    )


def test_a_mob_is_spread_survives_a_reload_and_is_one_undo(app):
    bandits(app).tap("Grab", "All 6 do this", *["One more on Bron,"] * 2, "One more on Cade,")
    assert "At least one succeeds: 99%" in app.reload().text()
    assert "Ana ×3 Bron ×2 Cade ×1" in app.text()
    app.roll(19, 1, 1, 19, 1, 1)
    assert app.text(aria_label="Result").startswith("2 of 6 succeed")
    assert "Ana’s turn" in app.text()
    assert "Bandit 1’s turn" in app.tap("Undo").text()


def test_a_whole_side_surrenders_at_once(app):
    bandits(app).tap("Menu", "Several at once", "Surrender")
    assert "Pick the fighters first" in app.text()
    assert "Party won" in app.tap("All of Foes", "Surrender").text()


def test_something_else_is_remembered_and_its_tag_shows(brawl):
    brawl.tap("More", "Something else").fill("What is it?", "Sleep").fill(
        "Lasting effect, if any", "drowsy"
    ).fill("For how many rounds", "1")
    brawl.tap("All of Foes", "Do it")
    assert "Ana: Sleep. Bron is under “drowsy”." in brawl.text(aria_label="Result")
    assert "drowsy, to round 2" in brawl.text()
    brawl.reload().tap("More", "Something else", "Sleep").fill("Dice, if any", "1d4").tap("Roll")
    assert "Pick whom the dice are for" in brawl.text()
    assert "Ana loses 3 hp" in brawl.tap("Ana").roll(3).text(aria_label="Result")


def test_a_player_has_their_own_moves_and_none_of_the_gms_tools(brawl):
    phones, url = Phones(brawl), brawl.shared_link()
    assert "Who are you? Ana Cade Just watch" in phones.to("cade", url).text()
    assert "Waiting for Ana" in brawl.tap("Cade").reload().text()
    ana = phones.to("ana", url).tap("Ana")
    assert "AC ?" in ana.text()
    assert not [n for n in ana.top().all() if "GM’s tools" in n.name() and n.tag == "button"]
    assert "House rules" not in ana.tap("Menu").text()
    ana.tap("Close", "Grab").roll(20)
    assert "Send this to the GM" in ana.text()
    gm = phones.to("gm", ana.shared_link())
    assert "Bron’s turn" in gm.text() and "AC 11" in gm.text()
    ana = phones.to("ana", gm.tap("Attack").roll(1).shared_link())
    assert "Waiting for Cade" in ana.text()
    assert ana.text(id="undo", disabled=None) == "Undo"


def test_a_side_that_is_asleep_is_tied_up_at_once(app):
    bandits(app).tap("Menu", "Several at once", "All of Foes", "Sleep")
    app.tap("Menu", "Several at once", "All of Foes", "Tie up")
    assert app.text(aria_label="Result").count("is tied up") == 6


def test_a_turn_fits_discord_however_it_counts_emoji(app):
    fighters = [{"name": f"{'🐙' * 50} {n}", "side": "Foes"} for n in range(14)]
    fight = script.play({"ruleset": "osr", "fighters": [*fighters, {"name": "Party"}]}).fight
    app.send("link", 0, link.whole_link(fight))
    for count in range(12):
        app.tap("Menu").fill("Show this note to the players", "yes").fill(
            "A note for the log", "".join(map(chr, range(0x1F400, 0x1F4C0, count + 1)))
        )
        assert len(app.tap("Add note").copied_turn().encode("utf-16-le")) <= 2 * link.DISCORD_LIMIT
        app.tap("Close")


def table_view_of(app, *sides):
    fighters = [{"name": f"One of {side}", "side": side, "hp": 37} for side in sides]
    app.send(
        "link", 0, link.whole_link(script.play({"ruleset": "osr", "fighters": fighters}).fight)
    )
    GLUE.place = f"/table-view {GLUE.place}"
    return app.reload().text()


def test_the_table_view_does_not_guess_who_the_players_are(app):
    assert table_view_of(app, "Orcs", "Party").count("37/37") == 1
    assert "37" not in table_view_of(app, "Orcs", "Heroes")
    assert "Orcs" not in table_view_of(app, "Orcs")


def test_a_mobs_result_shows_one_die_for_each_try(app):
    fighters = [{"name": f"Goblin {n}", "side": "Foes", "dexterity": 18} for n in (1, 2)]
    fight = script.play({"ruleset": "mists", "fighters": [*fighters, {"name": "Party"}]}).fight
    app.send("link", 0, link.whole_link(fight)).tap("Attack", "All 2 do this")
    GLUE.dice = [10] * 20  # a hit, where it lands, and all that follows
    app.tap("Roll")
    assert app.text(class_="die many") == "10 10"
    player = Phones(app).to("ana", app.shared_link())
    assert "2 of 2" in player.text(aria_label="Result")
    assert player.text(class_="die many") == ""


def test_a_player_who_is_held_by_a_bite_with_an_escape_dc_can_escape(app):
    bite = {"name": "bite", "natural": True, "damage": "1d10", "grab": {"dc": 12}}
    fighters = [{"name": "Crocodile", "side": "Foes", "naturals": [bite]}]
    fighters += [{"name": "Ana", "side": "Party", "hp": 30}]
    steps = [{"who": "Crocodile", "do": "attack", "target": "Ana", "weapon": "bite"}]
    steps[0]["dice"] = [19, 3]
    steps.append({"who": "Crocodile", "do": "end-turn"})
    fight = script.play({"ruleset": "5e", "fighters": fighters, "steps": steps})
    phones, url = Phones(app), app.send("link", 0, link.whole_link(fight.fight)).shared_link()
    phones.to("ana", url).tap("Ana")
    press(app, next(b for b in buttons(dock(app)) if b.name().startswith("Escape")))
    assert phones.to("gm", app.roll(20).shared_link()).text(aria_label="Result").startswith("Free!")


def test_a_waiting_player_is_offered_no_attack_on_an_ally_and_sees_a_preview_first(app):
    url = app.tap("5e 2024", "Ambush at the water hole", "End turn").shared_link()
    Phones(app).to("ana", url).tap("Ana", "Attack out of turn Reed crocodile,")
    assert dock(app).attributes["id"] == "preview"
    assert "Waiting for Cade" in app.tap("Cancel").text()
