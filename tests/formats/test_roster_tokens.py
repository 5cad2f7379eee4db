"""The choice of a fighter's silhouette, by their name and by their creature type."""

import json

import pytest

from rules.formats.roster import read_text
from rules.games.catalogue import about
from rules.games.common.tokens import is_beast, token_for_name
from web.app.shell.icons import token_of
from web.site.tools import WEB

BLOCKS = {
    "5e": "{name}\nLarge {kind}, unaligned\nArmor Class 12\nHit Points 30 (4d10 + 8)\n",
    "3.5": "{name}\nSize/Type: Large {kind}\nHit Dice: 4d10+8 (30 hp)\nArmor Class: 12\n",
    "pf1": "{name} CR 3\nXP 800\nN Large {kind}\nInit +1\nAC 12, touch 10\nhp 30 (4d10+8)\n",
    "pf2": "{name} Creature 3\nLARGE {kind} MINDLESS\nPerception +5\nAC 12; Fort +9\nHP 30\n",
    "osr": "{name}\nAC 7 [12], HD 4 (18hp), THAC0 16 [+3]\nType: {kind}\n",
}


def imported(game, text):
    house = about(game).rules().schema.house.read({})
    return read_text(game, house, text).fighters()[0]


@pytest.mark.parametrize(
    ("name", "token"),
    [
        ("Giant octopus", "octopus"),
        ("Octopus, Giant", "octopus"),
        ("Hill giant", "giant"),
        ("Goblin wolf rider", "goblin-head"),
        ("Wolf spider 2", "masked-spider"),
        ("Dire Wolves", "wolf"),
        ("Leeches", "worm"),
        ("Swarm of rats", "rat"),
        ("Wolf skeleton", "wolf"),
        ("Hunter shark", "shark"),
        ("Bear hunter", ""),
        ("Beatrice the pirate", ""),
    ],
)
def test_a_name_suggests_a_token_by_its_whole_words(name, token):
    assert token_for_name(name) == token


def test_a_stored_token_beats_the_name_and_those_of_old_saves_still_work():
    stored = ("hood", "wolf-head", "bear-head", "croc-jaws", "snake", "no-such-icon")
    tokens = [token_of(token, "Octopus", 0) for token in stored]
    assert tokens == ["hood", "wolf", "polar-bear", "crocodile", "snake", "octopus"]


@pytest.mark.parametrize("game", BLOCKS)
@pytest.mark.parametrize(
    ("name", "kind", "token"),
    [
        ("Glorp", "Ooze", "slime"),
        ("Glorp", "Plant", "shambling-mound"),
        ("Glorp", "Animal", "wolf"),
        ("Glorp", "Magical Beast", "werewolf"),
        ("Glorp", "Undead (Incorporeal)", "ghost"),
        ("Giant Flumph", "Aberration", "floating-tentacles"),
        ("Lizard King", "Humanoid", "swordman"),
        ("Glorp", "Humanoid", None),
        ("Giant Toad", "Animal", None),
        ("Kobold Warrior", "Dragon", None),
    ],
)
def test_the_type_chooses_the_token_where_the_name_does_not(game, name, kind, token):
    fighter = imported(game, BLOCKS[game].format(name=name, kind=kind))
    assert (fighter["name"], fighter.get("token")) == (name, token)


@pytest.mark.parametrize("game", BLOCKS)
def test_a_spreadsheet_may_have_a_type_column(game):
    assert imported(game, "Name,HP,Type\nGlorp,9,ooze")["token"] == "slime"


def test_prose_about_large_animals_is_not_a_type():
    block = "Glorp\nHe hunts large animals.\nAC 7 [12], HD 4 (18hp), THAC0 16 [+3]"
    assert "token" not in imported("osr", block)


def test_no_ready_monster_that_is_not_shaped_like_a_person_is_drawn_as_one():
    people = (
        "Acolyte Assassin Bandit Berserker Bugbear Commoner Cult Doppelganger Ettin Ghoul "
        "Gladiator Gnoll Goblin Guard Hill Hobgoblin Knight Kobold Lizardfolk Mage Noble Ogre Orc "
        "Pirate Priest Scout Skeleton Spy Thug Tough Tribal Troll Vampire Veteran Warrior Zombie"
    )
    for path in (WEB / "monsters").glob("*.jsonl"):
        for sheet in map(json.loads, path.read_text("utf-8").splitlines()):
            token = token_of(sheet.get("token", ""), sheet["name"], 0)
            assert is_beast(token) != sheet["name"].startswith(tuple(people.split())), sheet["name"]
