"""Fixtures for 3.5 and PF1. The order is on paper, and all have 30 hp, AC 10 and no bonuses."""

import pytest

from rules.games.catalogue import about

SWORD = {"name": "sword", "bonus": 2, "damage": "1d8"}
DAGGER = {"name": "dagger", "bonus": 1, "damage": "1d4", "grip": "light"}
FLAIL = {"name": "flail", "bonus": 3, "damage": "1d8", "trip": True}
GREATAXE = {"name": "greataxe", "damage": "1d12", "grip": "two-handed"}
BITE = {"name": "bite", "bonus": 5, "damage": "1d6", "natural": True, "grab": True}
CLAW = {"name": "claw", "damage": "1d4", "natural": True, "count": 2}
RAKE = CLAW | {"name": "rake", "rake": True}
FANGS = BITE | {"grab": False, "trip": True}
MONKS_FIST = {"name": "unarmed strike", "damage": "1d8", "natural": True}


@pytest.fixture
def ana(fight):
    fight.script["settings"].setdefault("initiative", "table")
    return fight.join("Ana", hp=30)


@pytest.fixture
def bron(fight, ana):
    return fight.join("Bron", hp=30)


@pytest.fixture
def cora(fight, bron):
    return fight.join("Cora", hp=30)


@pytest.fixture
def tracked(fight):
    fight.settings(initiative="list")


def nonlethal(fight, fighter):
    return fight.report()["fighters"][fighter.name]["nonlethal"]


def won(fight):
    """The dice of a grapple check that is won: 3.5 has the opponent's die too."""
    return (20, 1) if fight.script["ruleset"] == "3.5" else (20,)


def grapples(fight, holder, victim):
    """Starts a grapple. In 3.5 it deals 1 nonlethal damage, plus any Strength."""
    dice = (19, 20, 1, 1) if fight.script["ruleset"] == "3.5" else (20,)
    holder.does("grapple", victim, *dice, reaction=False)


def by_game(fight, three_five, pf1):
    return three_five if fight.script["ruleset"] == "3.5" else pf1


def ends(fight, effect, fighter):
    fight.script["steps"].append({"do": "end-effect", "target": fighter.name, "name": effect})


def web_spell(ruleset, dc):
    return about(ruleset).setup().ready_moves()[0].records(dc)


def black_tentacles(ruleset, level):
    return about(ruleset).setup().ready_moves()[1].records(level)
