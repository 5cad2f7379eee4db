"""Players send requests in their links, and the GM's phone plays them on the true numbers."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.engine import Rolled, SetCondition, counted_on
from rules.engine.hiding.players_copy import hidden_from
from rules.formats import link, script
from rules.games.catalogue import RULESET_IDS, about
from tests.support.every_move import buttons, declared_by, dock, finish, press
from tests.support.paper_page import GLUE, Phones
from tests.support.passing_probes import opened
from tests.support.play_probes import Luck

NOTE = "A note for the log"
UNSENT = {"aria_label": "Moves to send"}


def table(app, game, *fighters):
    """Open a fight on the GM's phone, and seat Ana on hers."""
    fight = script.play({"ruleset": game, "fighters": list(fighters)}).fight
    app.send("link", 0, link.whole_link(fight))
    return seated(app)


def seated(app):
    phones, url = Phones(app), app.shared_link()
    phones.to("ana", url).tap("Ana")
    return phones


def sent(app):
    return app.copied_turn()


def true_fight(phones):
    return opened(phones.to("gm").own_link())


def test_a_players_roll_is_judged_by_the_gms_numbers(brawl):
    phones = seated(brawl)
    brawl.tap("Grab").roll(9)
    assert "Ana rolls 9 on d20" in brawl.reload().text(**UNSENT)
    assert "Does" not in brawl.text()
    message = brawl.copied_turn("Copy this turn")
    assert "Ana rolls 9 on d20" in message and "**Over to the GM**" in message
    assert "Ana has hold of Bron" in phones.to("gm", message).text(aria_label="Result")
    reply = brawl.copied_turn("Copy the reply")
    assert "Ana has hold of Bron" in phones.to("ana", reply).text(aria_label="Result")
    assert brawl.text(**UNSENT) == ""


def test_a_link_that_is_opened_twice_is_played_once(brawl):
    phones = seated(brawl)
    message = sent(brawl.tap("Grab").roll(1))
    phones.to("gm", message).tap("Undo")
    assert "have reached you already" in phones.to("gm", message).text()
    assert "Ana’s turn" in brawl.text()


def test_a_position_in_a_players_link_is_never_taken(brawl):
    phones = seated(brawl)
    theirs = opened(brawl.tap("Grab").roll(1).shared_link())
    forged = replace(theirs, position=theirs.play(SetCondition(2, "dead", True)).position)
    phones.to("gm", link.position_link(forged))
    assert "Miss" in brawl.text(aria_label="Result")
    assert true_fight(phones).position.fighter(2).out == ""


def test_a_wrong_guess_that_it_hits_changes_nothing(app):
    phones = table(app, "pf2", {"name": "Ana", "side": "Party"}, {"name": "Ogre", "ac": 30})
    app.tap("Strike").roll(12)
    GLUE.dice = [4]
    assert "Your guess at the result: Success." in app.tap("Success").text(**UNSENT)
    assert "lost" in app.text(class_="stage")
    phones.to("gm", sent(app))
    assert true_fight(phones).position.fighter(2).hp_lost == 0


def test_a_whole_turn_goes_in_one_link_and_its_message_has_every_roll(app):
    phones = table(app, "pf2", {"name": "Ana", "side": "Party"}, {"name": "Ogre", "ac": 30})
    app.tap("Strike").roll(12).tap("Failure", "Strike").roll(7).tap("Failure").reload().tap(
        "End turn"
    )
    message = sent(app)
    gm = phones.to("gm", message)
    assert "Ogre’s turn" in gm.text()
    for text in (message, gm.text(), sent(gm)):
        assert "Ana rolls 12 on d20" in text and "Ana rolls 7 on d20" in text
    assert "Ana rolls 12 on d20" in phones.to("ana", GLUE.copied).text(id="unread")
    assert "7 d20" in app.text(aria_label="Result")


def test_a_gms_note_and_a_players_move_both_apply(brawl):
    phones = seated(brawl)
    message = sent(brawl.tap("Grab").roll(19))
    gm = (
        phones.to("gm")
        .tap("Menu")
        .fill(NOTE, "It rains")
        .fill("Show this note to the players", "yes")
    )
    noted = gm.tap("Add note").shared_link()
    assert "Ana rolls 19" in phones.to("ana", noted).text(**UNSENT)
    log = phones.to("gm", message).tap("Log").text()
    assert "It rains" in log and "Ana has hold of Bron" in log


def test_a_gms_note_leaves_a_players_move_waiting_for_their_dice(brawl):
    phones = seated(brawl)
    phones.to("gm", sent(brawl.tap("Attack", "My own dice", "15")))
    asked = sent(brawl)
    brawl.tap("Close", "Menu").fill(NOTE, "It rains").tap("Add note")
    assert "called off" not in brawl.text()
    assert "Ana: roll d" in phones.to("ana", asked).text()
    phones.to("gm", sent(brawl.tap("2")))
    assert true_fight(phones).position.fighter(2).hp_lost == 2


def test_a_move_is_refused_once_the_gm_has_acted_for_its_player(app):
    phones = table(app, "pf2", {"name": "Ana", "side": "Party"}, {"name": "Ogre", "ac": 30})
    message = sent(app.tap("Strike").roll(12).tap("Failure", "End turn"))
    phones.to("gm").tap("Strike").roll(2)
    refusal = "Strike was not played. Another move was made for Ana first. The moves after it"
    assert refusal in phones.to("gm", message).text()
    assert refusal in phones.to("ana", app.shared_link()).reload().text()
    assert "Ana’s turn" in app.text()
    assert refusal not in app.tap("Got it").reload().text()


def test_a_players_link_between_two_full_copies_changes_neither(brawl):
    phones, start = Phones(brawl), brawl.own_link()
    phones.to("laptop", start).tap("Bron: GM’s tools").fill("Amount", 7).tap("Damage")
    for_players = brawl.reload().shared_link()
    assert "cannot update your fight" in phones.to("gm", for_players).text()
    assert "brought" not in brawl.text()
    back = brawl.tap("Ignore the link").own_link()
    phones.to("laptop", back).tap("Keep mine")
    bron = opened(phones.to("gm", brawl.own_link()).own_link()).position.fighter(2)
    assert (bron.out, bron.hp_lost, bron.sheet.hp) == ("down", 7, 7)


def test_a_players_link_that_poses_as_the_gms_own_is_not_taken_unasked(brawl):
    phones, mine = Phones(brawl), opened(brawl.own_link())
    forged = replace(mine.play(SetCondition(2, "dead", True)), sharing=None)
    phones.to("gm", link.position_link(counted_on(forged, "player")))
    assert "only if it comes from a device of your own" in brawl.text()
    assert true_fight(phones).position == mine.position


def test_a_player_whose_copy_is_of_version_1_can_go_on_with_the_gms_next_link(brawl):
    phones, old = Phones(brawl), link.position_link(hidden_from(opened(brawl.own_link()), "Party"))
    phones.to("cade", old)
    later = phones.to("gm").tap("Grab").roll(1).tap("Attack").roll(1).shared_link()
    phones.to("cade", later).tap("I am a player").reload().tap("Cade", "Grab").roll(20)
    assert "Cade has hold of" in phones.to("gm", sent(brawl)).text()


def test_a_title_that_names_a_masked_foe_goes_nowhere_and_a_rematch_keeps_the_mask(app):
    fighters = [{"name": "Ana", "side": "Party"}, {"name": "Vampire"}]
    app.send(
        "link", 0, link.whole_link(script.play({"ruleset": "osr", "fighters": fighters}).fight)
    )
    app.tap("Vampire: GM’s tools", "What the players see").fill("The name that they see", "Count")
    log = app.tap("Save", "Grab").roll(1).tap("Log").copied_turn("Copy for the players")
    assert "Grab → Count" in log and "Vampire" not in log
    app.tap("Close", "Menu", "End the fight", "Rematch")
    assert "Vampire" not in sent(app) + repr(opened(GLUE.copied).position)


def test_foes_can_be_added_unseen(brawl):
    brawl.tap("Share", "Close", "Menu", "Add unseen foes", "Add Ogre")
    assert "The players cannot see Ogre" in brawl.text()
    view = opened(brawl.shared_link())
    assert "Ogre" not in repr((view.position, view.entries))


@pytest.mark.parametrize(
    ("kind", "taps", "result"),
    [
        ("an answer", [], "Ana misses Bron"),
        ("a roll", [], "Ana has hold of Bron"),
        ("a result", ["Open it as a copy"], "Ana has hold of Bron"),
    ],
)
def test_what_a_player_sent_with_version_2_is_not_lost(app, kind, taps, result):
    """Version 2 wrote these links: the GM's own, and then the player's."""
    posts = json.loads(Path(__file__).with_name("version_2_posts.json").read_text("utf-8"))
    GLUE.dice = [100]
    for url in posts[kind]:
        app.send("link", 0, url)
    assert result in app.tap(*taps).text(aria_label="Result")


def test_a_concealed_link_of_version_1_takes_no_number_from_the_gm(brawl):
    mine = opened(brawl.own_link())
    brawl.send("link", 0, link.position_link(counted_on(hidden_from(mine, "Party"), "old")))
    assert "(copy)" in brawl.tap("Open it as a copy").text()
    assert "AC 11" in brawl.tap("Back", "Tavern brawl Old school").text()


def test_a_defence_is_chosen_on_the_defenders_phone(duel):
    phones = seated(duel)
    assert "Dodge" not in duel.tap("Attack").text(class_="decision")
    assert "Bron decides" not in duel.roll(100).text()
    gm = phones.to("gm", sent(duel))
    assert "Ana: Attack → Bron What is Bron’s defence?" in gm.text()
    gm.tap("No defence", "Attack", "Ask the player", "Roll")
    ana = phones.to("ana", gm.copied_turn("Copy this turn,"))
    assert "What is Ana’s defence? A defence uses up their next blow" in ana.text()
    reply = ana.tap("No defence").reload().copied_turn("Copy this turn")
    assert "Ana: No defence" in reply
    GLUE.dice = [100]
    assert "Bron misses Ana" in phones.to("gm", reply).text()


def test_a_player_with_their_own_dice_is_asked_for_each_roll_of_theirs(app):
    """The number of dice that break a hold follows a hidden number, so the GM's phone asks."""
    steps = [{"who": "Bron", "do": "grapple", "target": "Ana", "dice": [1]}]
    steps += [{"who": who, "do": "pass"} for who in ("Ana", "Bron")]
    fighters = [{"name": "Bron", "dexterity": 20, "vigor": 1}, {"name": "Ana", "side": "Party"}]
    fight = script.play({"ruleset": "mists", "fighters": fighters, "steps": steps}).fight
    app.send("link", 0, link.whole_link(fight))
    phones = seated(app)
    phones.to("gm", sent(app.tap("Break hold", "My own dice")))
    assert "Ana: roll" in phones.to("ana", sent(app)).text()
    phones.to("gm", sent(app.fill("What the dice show", 11).enter()))
    rolls = [i for i in true_fight(phones).past()[-1].log if isinstance(i, Rolled)]
    assert [(roll.who, roll.result) for roll in rolls][:1] == [("Ana", 11)]


def test_a_player_is_told_when_the_foe_saves(app):
    phones = table(app, "5e", {"name": "Ana", "side": "Party"}, {"name": "Ogre"})
    message = sent(app.tap("Grapple", "Do it"))
    GLUE.dice = [20]
    phones.to("ana", sent(phones.to("gm", message)))
    assert "Ogre resists" in app.text(aria_label="Result")


def test_a_player_is_told_that_their_dodge_failed_though_its_dice_are_hidden(duel):
    phones = Phones(duel)
    duel.tap("Share", "Close", "More", "Pass", "Attack", "Dodge")
    GLUE.dice = [8] * 20
    phones.to("ana", duel.tap("Roll").shared_link())
    assert "Ana fails to dodge." in duel.text(aria_label="Result")


def test_a_players_list_of_blows_claims_no_order_that_a_hidden_number_decides(duel):
    assert "tied" not in duel.text()
    seated(duel)
    assert "s, tied" in duel.text(class_="stage")


def test_a_players_move_that_the_gm_calls_off_cannot_be_brought_back(brawl):
    phones = seated(brawl)
    phones.to("gm", sent(brawl.tap("Attack", "My own dice", "15"))).tap("Cancel")
    assert brawl.text(class_="toast ") == ""
    assert (
        "Attack was not played. The GM called it off. Got it"
        in phones.to("ana", sent(brawl)).text()
    )


def test_a_roll_that_a_player_takes_back_is_marked_in_the_gms_log(brawl):
    phones = seated(brawl)
    brawl.tap("Grab").roll(2).tap("Undo", "Grab").roll(19)
    assert "Rolled again, after an Undo." in phones.to("gm", sent(brawl)).text()


def test_only_the_gm_undoes_what_has_been_played(brawl):
    phones = seated(brawl)
    phones.to("ana", sent(phones.to("gm", sent(brawl.tap("Grab").roll(20)))))
    assert brawl.text(id="undo", disabled=None) == "Undo"
    ana = phones.to("ana", phones.to("gm").tap("Undo").shared_link())
    assert "Ana’s turn" in ana.text() and "Redo" not in ana.text()


def test_one_link_carries_the_moves_of_two_players(app):
    party = [{"name": name, "side": "Party"} for name in ("Ana", "Cade")]
    phones = table(app, "osr", *party, {"name": "Ogre", "ac": 30})
    phones.to("cade", sent(app.tap("Grab").roll(5).tap("Miss"))).tap("Cade", "Grab").roll(6)
    gm = phones.to("gm", sent(app))
    assert "from Ana and Cade" in gm.text() and "Ogre’s turn" in gm.text()


def take_a_step(app, luck, types_dice):
    if dock(app).attributes["id"] == "preview":
        app.tap("Other options")
    if dock(app).attributes["id"] == "options":
        press(app, luck.pick([b for b in buttons(dock(app)) if declared_by(b)]))
    finish(app, luck, types_dice)


@pytest.mark.slow
@pytest.mark.parametrize("dice", ["app", "typed"])
@pytest.mark.parametrize("game", RULESET_IDS)
def test_three_players_play_two_rounds_by_chat_and_each_log_is_whole(app, game, dice):
    """A player opens only the messages that ask something of them, and the last."""
    GLUE.luck, names, foes = Luck(11), ("Ana", "Cade", "Eirik"), ("Bron", "Dagna")
    sheets, phones = about(game).setup().opponents, Phones(app)
    fighters = [sheets[1] | {"name": name, "side": "Party"} for name in names]
    fighters += [sheets[1] | {"name": name, "side": "Foes"} for name in foes]
    with app.without_odds():
        start = script.play({"ruleset": game, "fighters": fighters}).fight
        message = sent(app.send("link", 0, link.whole_link(start)))
        for name in names:
            phones.to(name, message).tap(name)
        for _ in range(150):
            view = opened(message)
            asked, position = view.pending_question, view.position
            if not asked and (position.is_decided() or rounds(view) > 2):
                break
            who = position.find(asked.who if asked else position.actor)
            if who and who.name in names:
                take_a_step(phones.to(who.name, message), GLUE.luck, dice == "typed")
                assert not [foe for foe in foes if f"{foe}: roll" in app.text()]
                phones.to("gm", sent(app))
                assert "not played" not in app.text() and "Ask the GM" not in app.text()
            else:
                take_a_step(phones.to("gm"), GLUE.luck, False)
            message = sent(app)
            assert len(message) <= link.DISCORD_LIMIT
        else:
            pytest.fail("The rounds never end")
        whole = phones.to("gm").tap("Log").copied_turn("Copy for the players")
        for name in names:
            assert phones.to(name, message).tap("Log").copied_turn("Copy as text") == whole


def rounds(fight):
    return fight.ruleset.turns.when(fight.position.time())[1]
