"""Exact figures, compared with fights played out on seeded dice."""

import math

import pytest

from rules.analysis import odds
from rules.analysis.contest import contest
from rules.analysis.escape import escape
from rules.analysis.resistance import way_out
from rules.analysis.work import finished
from rules.engine.running.questions import Choice
from tests.support.play_probes import Luck
from tests.support.table import ANA, BRON, Table

pytestmark = pytest.mark.slow
FIGHTS = 1500


def assert_within_4_sigma(count, chance):
    share = chance.ways / chance.total
    assert 0 < share < 1
    assert abs(count / FIGHTS - share) <= 4 * math.sqrt(share * (1 - share) / FIGHTS)


def simulated(table, declared, works, resists=False):
    """How often Ana gets there, when Bron passes or, if he resists, tries to break every hold."""
    luck, count = Luck(7), 0

    def supply(question):
        return int(resists) if isinstance(question, Choice) else luck.supply(question)

    for _ in range(FIGHTS):
        fight = table.fight.play(declared, supply)
        while table.ruleset.follow_up(fight.position, declared):
            position, breaking = fight.position, table.declaration(BRON, "break-hold", ANA)
            move = table.declaration(
                position.actor, "continue" if position.actor == ANA else "pass"
            )
            if (
                resists
                and position.actor == BRON
                and not table.ruleset.obstacle(position, breaking)
            ):
                move = breaking
            fight = fight.play(move, supply)
        count += bool(works(fight.position))
    return count


def is_prone(position):
    return position.fighter(BRON).prone


def is_disarmed(position):
    return position.fighter(BRON).weapon is None


@pytest.mark.parametrize(
    ("ruleset", "weapon", "action", "details", "works"),
    [
        ("osr", None, "trip", {}, is_prone),
        ("osr", {"name": "sword"}, "disarm", {"edge": ("dexterity", "strength")}, is_disarmed),
        ("mists", "sword", "disarm", {"defence": "parry"}, is_disarmed),
        ("mists", None, "tackle", {"defence": "dodge"}, is_prone),
        ("mists", None, "break-bone", {}, lambda position: position.fighter(BRON).disabled),
    ],
)
def test_the_chance_on_a_button(ruleset, weapon, action, details, works):
    table = Table(ruleset, {"dexterity": 20}, {"weapon": weapon})
    declared = table.ruleset.allowed(
        table.position, table.declaration(ANA, action, BRON, **details)
    )
    chance = finished(odds.goal_chance(table.ruleset, table.position, declared))
    assert_within_4_sigma(simulated(table, declared, works), chance)


def test_the_chance_against_a_victim_who_breaks_in_between_the_steps():
    ana = {"dexterity": 20, "vigor": 4, "blows": 2, "combat": 16}
    table = Table("mists", ana, {"blows": 3, "combat": 18, "knows": []})
    declared = table.ruleset.allowed(table.position, table.declaration(ANA, "subdue", BRON))
    best = finished(contest(table.ruleset, table.position, declared))
    count = simulated(table, declared, lambda position: position.is_subdued(BRON), resists=True)
    assert_within_4_sigma(count, best.chance)


@pytest.mark.parametrize(
    ("ruleset", "hold", "dice"), [("osr", "grab", 15), ("mists", "grapple", 1)]
)
def test_the_chance_of_being_free_by_the_third_try(ruleset, hold, dice):
    table, luck, count = Table(ruleset, {"dexterity": 20}, {}), Luck(7), 0
    table.act(ANA, hold, BRON, dice)
    rules, breaking = table.ruleset, way_out(table.ruleset, table.position, BRON, ANA)
    deadline = rules.turns.deadlines(rules.looking(table.position), BRON, 3)[2].time
    for _ in range(FIGHTS):
        fight = table.fight
        while fight.position.holds and fight.position.time() <= deadline:
            position = fight.position
            tries = position.actor == BRON and not rules.obstacle(position, breaking)
            fight = fight.play(
                breaking if tries else table.declaration(position.actor, "pass"), luck.supply
            )
        count += not fight.position.holds
    assert_within_4_sigma(count, finished(escape(rules, table.position, ANA, BRON))[2].free)
