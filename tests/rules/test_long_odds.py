"""At the stated limits, the work behind a figure stays small, and comes in many short slices."""

from fractions import Fraction

import pytest
from icepool import d

from rules.analysis.escape import escape
from rules.analysis.work import finished
from rules.engine.moves.edits import MakeHold
from tests.support import long_odds_probes
from tests.support.table import ANA, BRON, CORA, Table

HUGGER = {"strength": 18}


@pytest.mark.parametrize("name", long_odds_probes.CASES)
def test_the_rules_are_run_a_bounded_number_of_times_and_give_a_percentage(wasm, name):
    slices, figure = wasm.agreed(long_odds_probes.worked_out, name)
    assert slices < 2500
    assert figure.endswith("%") and len(figure) <= 4


def hugged(hp, *crushes):
    table = Table("osr", {"hp": hp}, *[HUGGER | {"crush": dice} for dice in crushes])
    for holder in (BRON, CORA)[: len(crushes)]:
        table.fight = table.fight.play(MakeHold(holder, ANA, "bearhug"), lambda roll: roll.count)
    return table, finished(escape(table.ruleset, table.position, BRON, ANA))


@pytest.mark.parametrize(
    ("crushes", "a_round"),
    [
        (("2d8", "2d8"), 4 @ d(8)),
        (("2d6-4",), (2 @ d(6) - 4).clip(1, None)),
        (("3d6+2",), 3 @ d(6) + 2),
    ],
)
def test_being_crushed_by_several_and_by_dice_that_can_come_to_nothing(crushes, a_round):
    """Ana tries first in each round, and this round's crushing is done."""
    table, rows = hugged(40, *crushes)
    left = table.facts(ANA)["hp"]
    free = sum(
        Fraction(2, 3) ** tries
        * Fraction(1, 3)
        * (max(0, tries - 1) @ a_round < left).probability(True)
        for tries in range(len(rows))
    )
    assert Fraction(rows[-1].free.ways, rows[-1].free.total) == free


def test_a_victim_whose_hit_points_are_unknown_fares_like_one_who_has_plenty():
    assert hugged(None, "2d8")[1] == hugged(999, "2d8")[1]


ONE_TRY = {"osr": "33%", "5e": "55%", "3.5": "50%", "pf1": "65%"}


@pytest.mark.parametrize("victim", [ANA, BRON])
@pytest.mark.parametrize(
    ("game", "initiative", "first_round"),
    [
        *[(game, order, free) for game, free in ONE_TRY.items() for order in ("list", "table")],
        ("pf2", "table", "55%"),
        ("pf2", "list", "72%"),
    ],
)
def test_a_holder_who_is_given_no_turns_still_holds_on(game, initiative, first_round, victim):
    table, holder = Table(game, {}, {}, initiative=initiative), ANA + BRON - victim
    fight = table.fight.play(MakeHold(holder, victim, table.ruleset.gm_holds[0].name))
    rows = finished(escape(fight.ruleset, fight.position, holder, victim))
    assert rows[0].free.percent() == first_round
