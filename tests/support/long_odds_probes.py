"""The slowest questions that the limits allow."""

from rules.analysis.endings import endings
from rules.analysis.escape import escape
from rules.engine.moves.edits import MakeHold
from rules.formats import script
from rules.text.ways import resisted

_GIANT = {"strength": 40, "constitution": 40, "combat": 60, "stamina": 999, "body": 999, "vigor": 1}


def _fight(ruleset, *sheets, **settings):
    fighters = [{"name": str(place)} | sheet for place, sheet in enumerate(sheets)]
    return script.play({"ruleset": ruleset, "fighters": fighters, "settings": settings}).fight


def _crushing(hp, dice, huggers):
    fight = _fight("osr", {"hp": hp}, *[{"crush": dice}] * huggers)
    for holder in range(2, huggers + 2):
        fight = fight.play(MakeHold(holder, 1, "bearhug"), lambda roll: roll.count)
    rows = yield from escape(fight.ruleset, fight.position, 2, 1)
    return rows[-1].free.percent()


def _slow_against_quick(action):
    slow = _GIANT | {"dexterity": 40, "blows": 0.5}
    fight = _fight("mists", slow, _GIANT | {"blows": 20, "weapon": "sword"}, test_die=20)
    ruleset, position = fight.ruleset, fight.position
    declared = ruleset.allowed(position, ruleset.schema.declaration.record(1, action, 2))
    yield from endings(ruleset, position, declared)
    return (yield from resisted(ruleset, position, declared))[1]


def _squeezing():
    hugger = _GIANT | {"dexterity": 40, "blows": 20, "vigor": 9}
    fight = _fight("mists", hugger, _GIANT | {"blows": 0.5, "constitution": 1}, on_paper=True)
    for do in ("bear-hug", "continue", "continue"):
        move = fight.ruleset.schema.declaration.record(1, do, 2)
        fight = fight.play(move, lambda roll: roll.count)
        fight = fight.play(fight.ruleset.schema.declaration.record(1, "skip-to"))
    rows = yield from escape(fight.ruleset, fight.position, 1, 2)
    return rows[-1].free.percent()


def _in_a_crowd(ruleset, kind, victim, holders, **settings):
    fight = _fight(ruleset, victim, *holders, **settings)
    for holder in range(2, len(holders) + 2):
        fight = fight.play(MakeHold(holder, 1, kind), lambda roll: roll.count)
    rows = yield from escape(fight.ruleset, fight.position, 0, 1)
    return rows[-1].free.percent()


CASES = {
    "free of 99 holders": lambda: _in_a_crowd("osr", "grab", {}, [{}] * 99, pile_on=True),
    "free of six huggers": lambda: _in_a_crowd(
        "osr",
        "bearhug",
        {"hp": 999},
        [{"crush": "1d8"}, {"crush": "2d6", "strength": 3}] * 3,
        pile_on=True,
    ),
    "free of twelve in the mists": lambda: _in_a_crowd(
        "mists", "body", {"combat": 20}, [{"vigor": 9}] * 12
    ),
    "two huggers at 2d8": lambda: _crushing(60, "2d8", 2),
    "10d10 against 999 hp": lambda: _crushing(999, "10d10", 1),
    "40d100 against 999 hp": lambda: _crushing(999, "40d100", 1),
    "twelve huggers at 1d20": lambda: _crushing(999, "1d20", 12),
    "half a blow subdues twenty": lambda: _slow_against_quick("subdue"),
    "half a blow breaks a bone": lambda: _slow_against_quick("break-bone"),
    "twenty blows squeeze a half": _squeezing,
}


def worked_out(name):
    """How many slices it takes, and the figure."""
    work, slices = CASES[name](), 0
    try:
        while True:
            next(work)
            slices += 1
    except StopIteration as stop:
        return slices, stop.value
