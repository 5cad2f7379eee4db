"""The engine's odds and forecasts, compared exactly with models that share no code with it."""

from fractions import Fraction

import pytest
from icepool import Die, d

from rules.analysis import odds
from rules.analysis.contest import contest
from rules.analysis.escape import escape
from rules.analysis.work import finished
from rules.formats import script
from tests.support import icepool_models as models
from tests.support.endings import endings_by_name
from tests.support.icepool_models import mists_fighter, osr_fighter

ANA, BRON = 1, 2
SWORD = {"name": "sword"}

OSR_ACTIONS = [
    "attack",
    "grab",
    "pin-limb",
    "disarm",
    "takedown",
    "trip",
    "bearhug",
    "choke",
    "improvise",
]
OSR_PAIRS = {
    "equals": ({}, {"weapon": SWORD}),
    "a strong flail": (
        {"strength": 16, "attack_bonus": 3, "weapon": {"name": "flail"}},
        {"ac": 15, "hp": 3, "weapon": SWORD},
    ),
    "only a 20 hits": ({"dexterity": 17}, {"ac": 25, "resists": 1, "weapon": SWORD}),
    "only a 1 misses": ({"attack_bonus": 12, "strength": 18}, {"resists": 3, "weapon": SWORD}),
}
TACTICS = models.STRIKES + models.GRAPPLES + models.TACKLES
MISTS_PAIRS = {
    "equals": ({"dexterity": 16}, {"weapon": "club"}),
    "a wrestler and a knight": (
        {
            "dexterity": 18,
            "strength": 17,
            "combat": 19,
            "vigor": 8,
            "levels": {"grapple": 3, "tackle": 1, "brawl": 2},
        },
        {
            "weapon": "sword",
            "armor": 6,
            "combat": 17,
            "constitution": 14,
            "blows": 3,
            "levels": {"sword": 2, "brawl": 1},
        },
    ),
    # Blows 10 seconds apart and a hold secure for 3 leave time for attempts between the steps.
    "a slow axe and a quick knife": (
        {
            "dexterity": 20,
            "weapon": "axe",
            "vigor": 3,
            "blows": 2,
            "levels": {"axe": 1, "grapple": 1},
        },
        {
            "weapon": "dagger",
            "dexterity": 18,
            "combat": 18,
            "blows": 5,
            "strength": 9,
            "constitution": 9,
            "levels": {"dodge": 9, "grapple": 1},
        },
    ),
}


def pair(fighter, numbers):
    return fighter("Ana", **numbers[0]), fighter("Bron", **numbers[1])


def after(ruleset, fighters, *steps):
    fight = script.play(
        {"ruleset": ruleset, "fighters": list(fighters), "steps": list(steps)}
    ).fight
    return fight.ruleset, fight.position


def declaring(ruleset, position, action, who=ANA, target=BRON, **details):
    return (
        ruleset,
        position,
        ruleset.allowed(
            position, ruleset.schema.declaration.record(who, action, target, **details)
        ),
    )


def step(who, action, *dice, **details):
    return {"who": who, "do": action, "dice": list(dice), **details}


def exact(chance):
    return Fraction(chance.ways, chance.total)


def goal(question):
    return exact(finished(odds.goal_chance(*question)))


def endings(question):
    return endings_by_name(*question)


def escaping(ruleset, position):
    rows = finished(escape(ruleset, position, ANA, BRON))
    assert len(rows) >= 3
    return [(exact(row.free), exact(row.out), exact(row.damage)) for row in rows]


@pytest.mark.parametrize("numbers", OSR_PAIRS.values(), ids=OSR_PAIRS)
@pytest.mark.parametrize("action", OSR_ACTIONS)
def test_osr_goals_and_endings_agree_and_resisting_changes_nothing(action, numbers):
    ana, bron = pair(osr_fighter, numbers)
    question = declaring(*after("osr", (ana, bron)), action)
    assert goal(question) == models.osr_goal(action, ana, bron)
    assert endings(question) == models.osr_endings(action, ana, bron)
    assert exact(finished(contest(*question)).chance) == goal(question)


@pytest.mark.parametrize(
    ("hold", "numbers", "dice", "lost", "crush"),
    [
        ("bearhug", ({}, {}), [], 0, Die([0])),
        ("bearhug", ({"strength": 15}, {"hp": 3}), [], 1, Die([1])),
        ("choke", ({"strength": 12}, {"strength": 15}), [], 1, Die([1])),
        ("bearhug", ({"crush": "2d4"}, {"strength": 15, "hp": 12}), [3], 3, 2 @ d(4)),
    ],
)
def test_osr_escapes_and_crushing_agree(hold, numbers, dice, lost, crush):
    ana, bron = pair(osr_fighter, numbers)
    held = after("osr", (ana, bron), step("Ana", hold, 15, 1, *dice, target="Bron"))
    rows = escaping(*held)
    assert rows == models.osr_escape(ana, bron | {"hp": bron["hp"] - lost}, crush, len(rows))
    breaking = declaring(*held, "break-free", BRON, ANA)
    assert goal(breaking) == models.osr_break(ana, bron).probability(True)


@pytest.mark.parametrize("numbers", MISTS_PAIRS.values(), ids=MISTS_PAIRS)
@pytest.mark.parametrize("tactic", TACTICS)
def test_mists_goals_and_endings_agree_against_every_defence(tactic, numbers):
    ana, bron = pair(mists_fighter, numbers)
    start = after("mists", (ana, bron))
    for defence in models.DEFENCES:
        question = declaring(*start, tactic, defence=defence)
        assert goal(question) == models.mists_goal(tactic, ana, bron, defence), defence
        assert endings(question) == models.mists_endings(tactic, ana, bron, defence), defence


@pytest.mark.parametrize("numbers", MISTS_PAIRS.values(), ids=MISTS_PAIRS)
@pytest.mark.parametrize("tactic", TACTICS)
def test_mists_chances_against_the_best_resistance_agree(tactic, numbers):
    ana, bron = pair(mists_fighter, numbers)
    found = finished(contest(*declaring(*after("mists", (ana, bron)), tactic)))
    chances = {name: models.mists_resisted(tactic, ana, bron, name) for name in models.DEFENCES}
    best = found.declared.defence or "none"
    assert exact(found.chance) == chances[best] == min(chances.values())


@pytest.mark.parametrize("tactic", ["throw", "subdue", "break-bone", "tackle-and-pin", "bear-hug"])
def test_a_quick_victim_breaks_in_between_the_steps_unless_a_bash_spends_the_blow(tactic):
    ana = mists_fighter("Ana", vigor=4, blows=2, combat=16)
    bron = mists_fighter("Bron", blows=3, combat=18, knows=[])
    question = declaring(*after("mists", (ana, bron)), tactic)
    resisted = exact(finished(contest(*question)).chance)
    assert 0 < resisted == models.mists_resisted(tactic, ana, bron, "none") < goal(question)


@pytest.mark.parametrize("numbers", MISTS_PAIRS.values(), ids=MISTS_PAIRS)
def test_mists_escapes_from_a_plain_hold_agree(numbers):
    ana, bron = pair(mists_fighter, numbers)
    rows = escaping(*after("mists", (ana, bron), step("Ana", "grapple", 1, target="Bron")))
    blows = [Fraction(20 * n, bron["blows"]) for n in range(len(rows))]
    assert rows == models.mists_escape(ana, bron, blows, secure_until=ana["vigor"])
    assert rows[-1][0] > 0


@pytest.mark.parametrize(
    ("hers", "his", "critical_roll"),
    [
        ({}, {"stamina": 60}, []),
        ({}, {"stamina": 16}, []),
        ({"strength": 30, "vigor": 7}, {"stamina": 60, "body": 8}, [99]),
        ({"vigor": 25}, {"stamina": 200, "combat": 20}, []),
    ],
)
def test_mists_escapes_from_a_squeeze_agree(hers, his, critical_roll):
    ana, bron = mists_fighter("Ana", **hers), mists_fighter("Bron", blows=1, **his)
    hug = [
        step("Ana", "bear-hug", 1, target="Bron"),
        step("Bron", "pass"),
        step("Ana", "continue", 12),
        step("Ana", "continue", 12, *critical_roll),
    ]
    rows = escaping(*after("mists", (ana, bron), *hug))
    squeezed_once = bron | {"stamina": bron["stamina"] - ana["vigor"]}
    blows = [20 * (n + 1) for n in range(len(rows))]
    assert rows == models.mists_escape(ana, squeezed_once, blows, ana["vigor"], squeeze_at=30)
    assert rows[-1][2] > 0
