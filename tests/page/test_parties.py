import pytest

from rules.formats import script
from rules.games.catalogue import RULESET_IDS, about
from rules.games.common.survivors import survivors
from tests.support.paper_page import GLUE, PaperPage, give_numbers


def with_a_party(app):
    app.tap("Fighters", "New party").fill("Name", "Ana").tap("Library or import", "Add Knight")
    return app.tap("Save", "Close")


def prepared(app, count=6, foe="Bandit"):
    return app.tap("Prepare an encounter", str(count), f"Add {count} {foe}", "Save")


def test_a_party_is_no_saved_fighter_and_joins_a_fight_in_one_tap(app):
    with_a_party(app)
    assert not [key for key in GLUE.keys if key.startswith("fighter:") and GLUE.keys[key]]
    app.tap("New fight", "+ The party")
    assert "+ The party" not in app.text() and "Keep as a party" not in app.text()
    assert "Knight" in app.tap("Start the fight").text()


def test_a_side_that_was_typed_can_be_kept_as_a_party_once(app):
    app.tap("New fight").fill("Name", "Ana").tap("Keep as a party")
    assert "Keep as a party" not in app.text()
    assert "Parties The party Ana" in app.tap("Back", "Fighters").text()


def test_surprise_and_initiative_wait_until_the_party_has_joined(app):
    with_a_party(app).tap("Prepare an encounter", "2", "Add 2 Orc", "House rules")
    app.fill("Who goes when", "side").enter().tap("Save")
    assert GLUE.fights == {}
    GLUE.dice = [1, 6]
    app.tap("Orc ×2 Old school", "Foes", "Start the fight")
    assert GLUE.dice == [] and "Ana’s turn" in app.text()


def test_an_encounter_needs_a_party_and_says_so(app):
    prepared(app).tap("Bandit ×6 Old school", "Start the fight")
    assert "Make a party first" in app.text()
    app.tap("New party").fill("Name", "Ana").tap("Save", "Start the fight")
    assert "Ana’s turn" in app.text()


@pytest.mark.parametrize(
    ("choice", "life"), [("As they are", "HP 5/9"), ("After a rest", "HP 9/9")]
)
def test_the_next_fight_takes_the_survivors(brawl, choice, life):
    brawl.tap("Attack").roll(1).tap("Attack").roll(20, 4)
    brawl.tap("Menu", "Several at once", "All of Foes", "Surrender", "Next fight", choice)
    assert "Choose the foes" in brawl.tap("Start the fight").text()
    brawl.tap("Prepare other foes", "Add Ogre", "Save", "Start the fight")
    assert f"Ana {life}" in brawl.reload().text() and "Ogre" in brawl.text()
    assert "Bron" not in brawl.text()


def test_an_encounter_being_edited_survives_a_reload_and_replaces_the_old_one(app):
    prepared(app).tap("Manage Bandit ×6", "Edit").fill("Name of the encounter", "Ford / night: 2")
    app.tap("Save", "Manage Ford / night: 2", "Edit", "Remove Bandit 6").reload().tap("Save")
    assert "Bandit ×6" not in app.text()
    assert "Bandit ×5" in app.tap("Manage Ford / night: 2").text()


def test_an_encounter_travels_by_link_and_is_saved_once(app):
    url = prepared(app).tap("Manage Bandit ×6", "Share").value("Link")
    other = PaperPage()
    for _ in range(2):
        assert "“Bandit ×6” is saved" in other.send("link", 0, url).text()
    assert [key for key in GLUE.keys if key.startswith("encounter:")] == ["encounter:osr:Bandit ×6"]


def test_groups_go_out_with_an_export_and_wait_in_the_bin(app):
    prepared(with_a_party(app)).tap("Manage Bandit ×6", "Delete")
    assert "Manage Bandit ×6" not in [node.name() for node in app.top().all()]
    app.tap("Bin", "Restore Bandit ×6", "Close", "Links and files", "Export everything")
    backup, other = GLUE.saved_files[-1], PaperPage()
    assert "Imported 1 encounter and the party “The party”." in other.restore(backup).text()
    assert "Imported nothing." in other.tap("Close").restore(backup).text()


def test_a_damaged_encounter_can_only_be_deleted(app):
    GLUE.keys["encounter:osr:Broken"] = '["group", 2, "osr", [1, "Broken", [], null]]'
    assert "It is damaged" in app.reload().tap("Manage Broken").text()


def test_without_a_rest_lasting_harm_stays_and_the_dead_never_come():
    fighters = [
        {"name": name, "side": "Party", "weapon": "sword"} for name in ("Ana", "Cade", "Eir")
    ]
    fight = script.play({"ruleset": "mists", "fighters": fighters}).fight
    ruleset, play = fight.ruleset, fight.ruleset.looking(fight.position)
    play.change(1, disabled=("leg",), stamina_lost=2, weapon=None, prone=True, out="unconscious")
    play.change(2, out="dead")
    ana, _ = survivors(ruleset, play.position, "Party", have_rested=False)
    assert (ana.disabled, ana.stamina_lost, ana.weapon, ana.out) == (("leg",), 2, "sword", "")
    ana, _ = survivors(ruleset, play.position, "Party", have_rested=True)
    assert (ana.disabled, ana.stamina_lost, ana.prone) == ((), 0, False)


def test_a_fighter_can_be_shared_from_a_fight(brawl):
    url = brawl.tap("Bron: GM’s tools", "Share fighter").value("Link")
    assert "Bron is now among your fighters" in PaperPage().send("link", 0, url).text()


def encounters():
    return sorted(key[14:] for key in GLUE.keys if key.startswith("encounter:") and GLUE.keys[key])


def test_rooms_with_the_same_foes_are_each_saved(app):
    for name in ("Room 1", "Room 2", "Room 1"):
        app.tap("Prepare an encounter", "Add Orc").fill("Name of the encounter", name).tap("Save")
    assert encounters() == ["Room 1", "Room 2"]


def test_a_long_name_that_is_taken_is_numbered_only_once(app):
    for foe in ("Orc", "Ogre", "Ogre"):
        app.tap("Prepare an encounter", f"Add {foe}")
        app.fill("Name of the encounter", "W" * 40).tap("Save")
    assert len(encounters()) == 2


def test_a_name_that_nobody_typed_follows_the_foes(app):
    prepared(app).tap("Manage Bandit ×6", "Edit", "Remove Bandit 6", "Save")
    assert encounters() == ["Bandit ×5"] and "not saved" not in app.text()


def test_leaving_an_edit_says_so_and_the_edit_goes_with_its_encounter(app):
    assert "not saved" not in prepared(app).tap("Manage Bandit ×6", "Edit", "Back").text()
    assert "not saved" in app.tap("Manage Bandit ×6", "Edit", "Remove Bandit 6", "Back").text()
    prepared(app.tap("Manage Bandit ×6", "Delete"))
    app.tap("Manage Bandit ×6", "Edit", "Remove Bandit 6")


@pytest.mark.parametrize("taps", [["+ The party"], ["Library or import", "The party"]])
def test_a_party_joins_whole_and_wounded_though_a_foe_has_one_of_its_names(app, taps):
    app.tap("Fighters", "New party").fill("Name", "Knight")
    give_numbers(app, "Knight", {"Hit points": 6}).fill("Current hit points, out of 6", 2)
    app.tap("Save", "Close", "New fight", "Library or import", "Add Knight", *taps)
    assert "+ The party" not in app.text()
    assert "Knight HP 2/6" in app.tap("Start the fight").text() and "Knight 2 " in app.text()


def test_a_side_with_a_nameless_fighter_is_kept_once(app):
    app.tap("New fight").fill("Name", "Ana")
    another = next(node for node in app.top().all() if node.name() == "+ Another")
    app.send("tap", another.attributes["data-tap"])
    assert "Keep as a party" not in app.tap("Keep as a party").text()


def test_an_encounter_takes_the_kept_party_and_not_strangers_from_the_last_fight(app):
    app.tap("Fighters", "New party").fill("Name", "Zed").tap("Save", "Close")
    prepared(app).tap("Tavern brawl", "Menu", "End the fight", "Back", "Bandit ×6 Old school")
    assert "Tavern brawl" not in app.text()
    assert "Zed’s turn" in app.tap("Start the fight").text()
    del GLUE.fights[next(iter(GLUE.fights))]  # the paper page lists the oldest first
    app.tap("Menu", "End the fight", "Back", "Bandit ×6 Old school")
    assert "From “Bandit ×6”" in app.text()


def test_a_party_that_has_fallen_can_be_replaced_on_the_spot(app):
    prepared(app).tap("Tavern brawl", "Menu", "Several at once", "All of Party")
    app.fill("Amount", 99).tap("Damage", "Next fight", "Bandit ×6", "Start the fight")
    assert "Nobody of the party can fight" in app.text()
    app.tap("New party").fill("Name", "Zed").tap("Save", "Start the fight")
    assert "Zed’s turn" in app.text()


def test_a_damaged_encounter_says_so_when_it_is_started(app):
    GLUE.keys["encounter:osr:Broken"] = "["
    assert "It is damaged" in app.reload().tap("Broken Old school").text()


@pytest.mark.parametrize("game", RULESET_IDS)
@pytest.mark.parametrize("choice", ["As they are", "After a rest"])
def test_in_every_game_the_fallen_come_along_to_be_surprised(app, game, choice):
    rules = about(game)
    foe = rules.setup().ready_opponents()[0].name
    app.tap(rules.name, "Fighters", "New party").fill("Name", "Ana")
    give_numbers(app, "Ana", {"Stamina": 20, "Body": 7} if game == "mists" else {"Hit points": 10})
    app.tap("Library or import", f"Add {foe}", "Save", "Close")
    under_way = [] if game in ("osr", "mists") else ["Join a battle under way"]
    prepared(app, 2, foe).tap(f"{foe} ×2 {rules.name}", "Start the fight", *under_way)
    app.tap("Menu", "Several at once", "Ana").fill("Amount", 99).tap("Damage")
    app.tap("Menu", "End the fight", "Next fight", choice, f"{foe} ×2")
    if game == "pf2":
        assert "Surprised" not in app.text()
        return
    app.tap("Party", "Start the fight", *under_way)
    words = "Party cannot act" if game in ("3.5", "pf1") else "each fighter of Party"
    assert f"Surprise: {words}" in app.reload().tap("Log").text()


def test_a_disabled_arm_does_not_take_up_its_weapon_for_the_next_fight():
    fighter = {"name": "Ana", "side": "Party", "weapon": "sword"}
    fight = script.play({"ruleset": "mists", "fighters": [fighter]}).fight
    play = fight.ruleset.looking(fight.position)
    play.change(1, disabled=("weapon-arm",), weapon=None)
    (ana,) = survivors(fight.ruleset, play.position, "Party", have_rested=False)
    assert (ana.weapon, ana.carried) == (None, ("sword",))


def test_a_party_on_the_side_of_its_foes_is_refused(app):
    app.tap("Fighters", "New party", "Library or import", "New fighter")
    app.fill("Name", "Ana").fill("Side", "Foes").enter().tap("Save", "Close")
    assert "same side" in prepared(app).tap("Bandit ×6 Old school", "Start the fight").text()


def test_a_group_that_arrives_says_which_game_it_is_for(app):
    app.tap("Beyond the Mists")
    url = prepared(app, 2, "Goblin").tap("Manage Goblin ×2", "Share").value("Link")
    assert "Beyond the Mists · Goblin ×2" in PaperPage().send("link", 0, url).text()


def test_a_party_joins_a_fight_under_way_once_and_beside_a_foe_of_the_same_name(app):
    app.tap("Fighters", "New party").fill("Name", "Bron").tap("Save", "Close", "Tavern brawl")
    app.tap("Menu", "Add fighters", "The party")
    assert "Bron 2 joins the fight, on the side of Party" in app.text()
