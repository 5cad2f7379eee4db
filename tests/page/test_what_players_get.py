"""Whatever leaves the GM's phone is for the players, unless the GM says otherwise each time."""

import pytest

from rules.analysis.work import finished
from rules.engine.running.questions import Rolled
from rules.formats import link, save, script
from rules.games.catalogue import RULESET_IDS, about
from tests.rules.test_secrecy import HIDDEN
from tests.support.every_move import buttons, declared_by, dock, finish, press
from tests.support.paper_page import GLUE, GRAB, Phones
from tests.support.passing_probes import opened
from tests.support.play_probes import Luck

QUESTION = "Which side do the players play?"
NOTE = "A note for the log"


def hit_points(fight):
    return {fighter.name: fighter.sheet.hp for fighter in fight.position.fighters}


def open_fight(app, *fighters):
    listed = [{"name": name, "side": side, "hp": hp} for name, side, hp in fighters]
    fight = script.play({"ruleset": "osr", "fighters": listed}).fight
    return app.send("link", 0, link.whole_link(fight))


def troll_fight(app):
    return open_fight(app, ("Troll", "Monsters", 44), ("Ana", "PCs", 9))


def saved_file():
    return finished(save.read_fight(GLUE.saved_files.pop().splitlines()[1:]))


def test_the_first_link_is_for_the_players_and_so_is_the_next(brawl):
    theirs = opened(brawl.shared_link())
    assert (theirs.players, hit_points(theirs)["Bron"]) == ("Party", None)
    mine = opened(brawl.own_link())
    assert (mine.players, hit_points(mine)["Bron"]) == ("", 7)
    assert opened(brawl.shared_link()) == theirs


def test_a_turn_is_always_copied_for_the_players(brawl):
    theirs = opened(brawl.tap("Share", "My other device", "Close").copied_turn())
    assert "The turn, with only the numbers of Party, is copied." in brawl.text()
    assert (theirs.players, hit_points(theirs)["Bron"]) == ("Party", None)


def test_copying_a_turn_changes_no_later_link_or_file(brawl):
    brawl.copied_turn()
    brawl.tap("Close", "Share", "My other device", "Save a file")
    assert hit_points(opened(brawl.value("Link")))["Bron"] == 7
    assert hit_points(saved_file())["Bron"] == 7
    brawl.tap("My players", "Save their file")
    assert hit_points(saved_file())["Bron"] is None


def test_no_link_is_made_until_the_players_side_is_known(app):
    troll_fight(app).tap("Share")
    assert QUESTION in app.text()
    assert "Link" not in app.fields()
    assert hit_points(opened(app.tap("PCs").value("Link"))) == {"Troll": None, "Ana": 9}


def test_a_turn_is_not_copied_until_the_players_side_is_known(app):
    assert troll_fight(app).copied_turn() == ""
    assert hit_points(opened(app.copied_turn("PCs"))) == {"Troll": None, "Ana": 9}


def test_the_side_stays_with_its_fight_and_goes_to_the_gms_other_device(app):
    troll_fight(app).tap("Share", "PCs", "Close")
    mine = app.reload().own_link()
    assert QUESTION in open_fight(app, ("Imp", "PCs", 5), ("Bo", "Monsters", 8)).tap("Share").text()
    tablet = Phones(app).to("tablet", mine)
    assert hit_points(opened(tablet.shared_link())) == {"Troll": None, "Ana": 9}


def test_a_quick_grapple_does_not_take_whoever_acts_first_for_the_party(app):
    app.tap(GRAB, "Hero", "Play someone else", "Ogre", "Close", "Foe", "Town guard", "Grab").roll(
        20
    )
    app.tap("Make it a full fight", "Share")
    assert QUESTION in app.text()
    assert hit_points(opened(app.tap("Town guard").value("Link")))["Ogre"] is None


def table_view(app):
    GLUE.place = GLUE.window
    return app.reload().text()


@pytest.mark.parametrize("is_shown", [False, True])
def test_a_note_is_private_unless_the_gm_shows_it(brawl, is_shown):
    brawl.tap("Trip").roll(19, 6).tap("Menu").fill(NOTE, "Bron is the spy")
    brawl.fill("Show this note to the players", "yes" if is_shown else "no").tap("Add note")
    assert "Bron is the spy" in brawl.text(aria_label="Result")
    assert ("A private note" in brawl.text(aria_label="Result")) != is_shown
    brawl.tap("Log", "Copy for the players", "Close")
    log = GLUE.copied
    phones, message = Phones(brawl), brawl.copied_turn()
    brawl.tap("Table view")
    seen = [log, message, table_view(brawl), phones.to("ana", message).tap("Ana", "Log").text()]
    assert ["Bron is the spy" in text for text in seen] == [is_shown] * 4
    assert is_shown or all("Ana trips Bron" in text and "note" not in text for text in seen)


def test_a_blocked_table_view_says_so(brawl):
    GLUE.allows_windows = False
    assert "Allow pop-ups for this site" in brawl.tap("Menu", "Table view").text()


def assert_nothing_leaks(url):
    theirs = opened(url)
    foes = [fighter for fighter in theirs.position.fighters if fighter.side != "Party"]
    for name in HIDDEN[theirs.ruleset.id].split():
        assert {getattr(foe.sheet, name) for foe in foes} == {None}
    for roll in [item for e in theirs.entries for item in e.log if isinstance(item, Rolled)]:
        assert (roll.need, roll.terms) == (None, ())
        assert roll.who not in [foe.name for foe in foes]
    assert (theirs.players, foes != []) == ("Party", True)
    return url


def make_a_move(app, luck):
    if dock(app).attributes["id"] == "preview":
        app.tap("Other options")
    tiles = [b for b in buttons(dock(app)) if declared_by(b)]
    press(app, luck.pick(tiles))


EXAMPLES = [(about(game).name, title) for game in RULESET_IDS for title, _ in about(game).examples]


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=": ".join)
def test_a_gm_and_a_player_play_a_round_by_link_and_nothing_leaks(app, example):
    """The player passes their phone round the party, and sends every question to the GM."""
    GLUE.luck, phones = Luck(5), Phones(app)
    with app.without_odds():
        before = opened(app.tap(*example).reload().own_link()).position
        to_act = {fighter.id for fighter in before.fighters}
        for _ in range(80):
            position = opened(phones.to("gm").own_link()).position
            if position.is_decided() or not to_act & {f.id for f in position.standing()}:
                break
            actor = position.fighter(position.actor)
            if actor.side == "Party":
                phones.to("player", assert_nothing_leaks(app.shared_link()))
                app.tap(*[] if "Who are you?" in app.text() else ["Menu", "Change seat"])
                press(app, next(b for b in buttons(dock(app)) if b.name() == actor.name))
                make_a_move(app, GLUE.luck)
                for button in [b for b in buttons(dock(app)) if b.name() in ("Roll", "Do it")]:
                    press(app, button)
                phones.to("gm", app.shared_link())
            else:
                make_a_move(app, GLUE.luck)
            finish(app, GLUE.luck, False)
            assert opened(app.own_link()).position != position
            to_act.discard(actor.id)
        else:
            pytest.fail("The round never ends")
        assert_nothing_leaks(app.shared_link())
        assert_nothing_leaks(app.copied_turn())
    assert [f.sheet for f in position.fighters] == [f.sheet for f in before.fighters]
