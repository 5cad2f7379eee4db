"""Who has won, and when."""

from dataclasses import replace

import pytest

from rules.engine.moves.edits import EditSheet, Join, Remove, Wake
from rules.games.catalogue import RULESET_IDS
from rules.text import status
from tests.support.table import ANA, BRON, CORA, Table


@pytest.fixture(params=RULESET_IDS)
def table(request):
    return Table(request.param, {"side": "Party"}, {"side": "Party"}, {"side": "Foes"})


def test_removing_the_last_foe_wins_the_fight_and_sets_nobody_on_an_ally(table):
    table.rule(Remove(CORA))
    assert (table.position.is_decided(), status.verdict(table.position)) == (True, "Party won")
    assert table.position.default_target(ANA) == 0


def test_the_last_foe_going_over_wins_it_too(table):
    table.rule(EditSheet(CORA, replace(table.position.fighter(CORA), side="Party")))
    assert status.verdict(table.position) == "Party won"


def test_an_emptied_side_can_be_added_to(table):
    table.rule(Remove(CORA))
    assert table.position.sides() == ["Party", "Foes"]
    table.rule(Join((table.recruit("Orc"),)))
    assert (
        table.position.is_decided(),
        table.position.decided_at,
        table.position.emptied_sides,
    ) == (False, None, ())


def test_a_fight_keeps_the_round_in_which_it_was_won():
    table = Table("osr", {}, {})
    table.act(ANA, "pass")
    table.act(BRON, "choke", ANA, 20, 6)
    assert (table.position.round, status.clock(table.ruleset, table.position)) == (2, "Round 1")
    table.rule(Wake(ANA))
    assert status.clock(table.ruleset, table.position) == "Round 2"


def test_no_new_round_is_told_of_once_the_fight_is_won():
    table = Table("osr", {}, {"hp": 1})
    table.act(ANA, "pass")
    table.act(BRON, "pass")
    assert table.told.endswith("Round 2 begins.")
    table.act(ANA, "attack", BRON, 20, 1)
    assert table.told.endswith("Bron is down.")


def test_a_side_that_differs_only_in_case_is_the_same_side(table):
    table.rule(Join((table.recruit("Dag", "PARTY"),)))
    table.rule(EditSheet(BRON, replace(table.position.fighter(BRON), side="foes")))
    assert [fighter.side for fighter in table.position.fighters] == [
        "Party",
        "Foes",
        "Foes",
        "Party",
    ]
    assert Table(table.ruleset.id, {"side": "PARTY"}, {"side": "Party"}).position.sides() == [
        "PARTY"
    ]
