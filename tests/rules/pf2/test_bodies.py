"""Getting out of a swallower who has fallen."""

import pytest

from rules.analysis.opponent import choose_move
from rules.analysis.work import finished
from rules.engine import CustomAction, Dice
from tests.support.table import ANA, BRON, Table


@pytest.fixture
def in_a_body(ana, bron, beast, in_the_jaws):
    beast.has(hp=1)
    beast.does("swallow", ana, 10, 1)
    bron.does("attack", beast, 10, 1)


def test_three_actions_in_all_cut_a_victim_out_of_a_body(fight, ana, bron, in_a_body):
    assert "3 actions in all to cut Ana out" in fight.log
    ana.cannot("attack", bron, because="inside a creature that has gone down")
    bron.cannot("cut-out", because="nothing to cut with")
    bron.has(weapons=[{"name": "knife"}])
    bron.does("cut-out")
    ana.does("cut-out")
    assert ana.conditions == ["in-a-body"]
    bron.does("cut-out")
    assert ana.conditions == []
    bron.cannot("cut-out", because="Nobody is in a body")


def test_a_victims_turn_spends_the_actions_that_helpers_have_not(fight, ana, bron, in_turns):
    bron.has(weapons=[{"name": "knife"}])
    ana.does("end-turn")
    fight.give("in a body 3", ana)
    bron.does("cut-out")
    bron.does("end-turn")
    assert (ana.conditions, fight.next) == ([], "Ana")
    ana.does("attack", bron, 2)
    assert fight.next == "Bron"


def test_nobody_reaches_a_victim_in_a_body(ana, bron, in_a_body):
    bron.cannot("grapple", ana, because="Ana is out of reach")


@pytest.mark.parametrize(("state", "cuts"), [("slowed 2", 2), ("stunned 1", 1), ("paralyzed", 3)])
def test_a_victim_spends_only_the_actions_that_they_have(fight, ana, bron, in_turns, state, cuts):
    bron.has(weapons=[{"name": "knife"}])
    ana.does("end-turn")
    fight.give("in a body 3", ana)
    fight.give(state, ana)
    bron.does("end-turn")
    if fight.next == "Ana":
        ana.does("end-turn")
    for _ in range(cuts):
        assert "in-a-body" in ana.conditions
        bron.does("cut-out")
    assert "in-a-body" not in ana.conditions


@pytest.mark.parametrize(("side", "helps"), [("Party", True), ("Foes", False)])
def test_the_opponent_cuts_out_only_a_friend(side, helps):
    helper = {"side": side, "weapons": [{"name": "knife"}]}
    table = Table("pf2", helper, {"side": "Party"}, {"side": "Party"}, {"side": "Foes"})
    table.mark(BRON, "in a body 3")
    pick = finished(choose_move(table.ruleset, table.position, ANA, "best"))
    assert (pick.declared.do == "cut-out") == helps


@pytest.mark.parametrize(("damage", "conditions"), [(4, ["in-a-body"]), (5, [])])
def test_a_strike_that_ruptures_frees_the_victim_as_it_fells(
    ana, beast, in_the_jaws, damage, conditions
):
    beast.has(hp=4)
    ana.has(weapons=[{"name": "dagger", "damage": "1d6"}])
    beast.does("swallow", ana, 10, 1)
    ana.does("attack", beast, 10, damage)
    assert ana.conditions == conditions


@pytest.mark.parametrize(("answers", "is_out"), [((4, 1), False), ((5, 0), False), ((5, 1), True)])
def test_a_spell_ruptures_if_it_deals_enough_and_cuts(answers, is_out):
    gulp = {"name": "Gulp", "success": {"hold": "stomach"}}
    beast = {"hp": 50, "size": "large", "swallow": {"damage": "1", "cut": 5}, "moves": [gulp]}
    table = Table("pf2", beast, {"hp": 30}, initiative="table")
    table.act(ANA, "gulp", BRON)
    table.act(BRON, "something-else", 0, *answers, what=CustomAction("Spikes", (ANA,), Dice(1, 8)))
    assert (not table.position.holds) == is_out


def test_a_spell_that_ruptures_frees_the_victim_as_it_fells():
    gulp = {"name": "Gulp", "success": {"hold": "stomach"}}
    beast = {"hp": 5, "size": "large", "swallow": {"damage": "1", "cut": 5}, "moves": [gulp]}
    table = Table("pf2", beast, {"hp": 30}, initiative="table")
    table.act(ANA, "gulp", BRON)
    table.act(BRON, "something-else", 0, 5, 1, what=CustomAction("Spikes", (ANA,), Dice(1, 8)))
    assert (table.position.holds, table.position.fighter(BRON).marks) == ((), ())


def test_felling_an_engulfer_from_inside_leaves_nobody_in_a_body(ana, beast):
    engulf = {"name": "Engulf", "success": {"hold": "goo"}}
    beast.has(hp=4, moves=[engulf], hold_types=[{"name": "goo", "kind": "engulfed", "cut": 3}])
    ana.has(weapons=[{"name": "dagger", "damage": "1d6"}])
    beast.does("engulf", ana)
    ana.does("attack", beast, 10, 5)
    assert ana.conditions == []


def test_a_victim_stays_inside_a_swallower_who_is_swallowed(fight, ana, beast, in_the_jaws):
    worm = fight.join("Worm", size="gargantuan", hp=50, swallow={"damage": "1d4"})
    beast.does("swallow", ana, 10, 1)
    worm.does("grapple", beast, 10)
    worm.does("swallow", beast, 10, 1)
    assert fight.holds == [("Beast", "Ana"), ("Worm", "Beast")]


def test_a_prone_monster_cannot_engulf(ana, beast):
    engulf = {"name": "Engulf", "roll": "save", "against": "reflex", "dc": 15, "each": True}
    beast.has(moves=[engulf | {"success": {"hold": "goo"}}])
    beast.has(hold_types=[{"name": "goo", "kind": "engulfed"}])
    ana.does("trip", beast, 10)
    beast.cannot("engulf", ana, because="must stand up first")
