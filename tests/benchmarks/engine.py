"""The engine on CPython beside Icepool, on the same questions, which both must answer alike."""

import platform
import time
from fractions import Fraction
from statistics import median

import icepool

from rules.analysis import odds
from rules.analysis.contest import contest
from rules.analysis.escape import escape
from rules.analysis.work import finished
from tests.support import icepool_models as models
from tests.support.endings import endings_by_name
from tests.support.table import ANA, BRON, Table

RUNS = 21
MANOEUVRES = ("attack", "grab", "pin-limb", "disarm", "takedown", "trip", "bearhug", "choke")


def exact(chance):
    return Fraction(chance.ways, chance.total)


def asker(ruleset, ana, bron):
    table = Table(ruleset, ana, bron)

    def ask(question, action, **details):
        declared = table.declaration(ANA, action, BRON, **details)
        return finished(
            question(table.ruleset, table.position, table.ruleset.allowed(table.position, declared))
        )

    return ask


def questions():
    """What is asked, then how the engine answers it and how Icepool does."""
    old = models.osr_fighter("Ana"), models.osr_fighter("Bron", weapon={"name": "sword"})
    pair = models.mists_fighter("Ana", dexterity=16), models.mists_fighter("Bron", weapon="club")
    ask_osr, ask = asker("osr", *old), asker("mists", *pair)
    yield (
        "The eight buttons of an old-school turn",
        lambda: [exact(ask_osr(odds.goal_chance, action)) for action in MANOEUVRES],
        lambda: [models.osr_goal(action, *old) for action in MANOEUVRES],
    )
    yield (
        "The seven grapples of Beyond the Mists",
        lambda: [exact(ask(odds.goal_chance, tactic)) for tactic in models.GRAPPLES],
        lambda: [models.mists_goal(tactic, *pair) for tactic in models.GRAPPLES],
    )
    yield (
        "Every ending of a parried bear hug",
        lambda: endings_by_name(
            *Table("mists", *pair).question(ANA, "bear-hug", BRON, defence="parry")
        ),
        lambda: models.mists_endings("bear-hug", *pair, "parry"),
    )
    yield (
        "Break bone against the best resistance",
        lambda: exact(ask(contest, "break-bone").chance),
        lambda: min(models.mists_resisted("break-bone", *pair, name) for name in models.DEFENCES),
    )
    held = Table("mists", *pair)
    held.act(ANA, "grapple", BRON, 1)
    blows = [5 * number for number in range(8)]
    yield (
        "Getting out of a hold, for eight blows",
        lambda: [exact(r.free) for r in finished(escape(held.ruleset, held.position, ANA, BRON))],
        lambda: [row[0] for row in models.mists_escape(*pair, blows, pair[0]["vigor"])],
    )


def milliseconds(answer):
    start = time.perf_counter()
    answer()
    return (time.perf_counter() - start) * 1000


def main():
    print(f"\nCPython {platform.python_version()}, Icepool {icepool.__version__}.\n")
    print("| Question | Clinch | Icepool |\n|---|--:|--:|")
    for question, ours, theirs in questions():
        assert ours() == theirs(), question
        times = zip(*[(milliseconds(ours), milliseconds(theirs)) for _ in range(RUNS)])
        print("| {} | {:.1f} ms | {:.1f} ms |".format(question, *map(median, times)))
