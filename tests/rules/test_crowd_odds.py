"""Odds against several holders, compared exactly with models that share no code with the engine."""

from dataclasses import replace
from fractions import Fraction

import pytest
from icepool import Die, d

from rules.analysis.escape import escape
from rules.analysis.odds import goal_chance, goal_odds
from rules.analysis.work import finished
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.moves.edits import GiveTurn, MakeHold
from rules.engine.state.position import NOBODY
from rules.formats import script
from rules.formats.lineup import read_position
from rules.games.osr.records import Hold
from rules.games.osr.ruleset import RULESET as OSR
from tests.support import icepool_models as models
from tests.support.icepool_models import mists_fighter, osr_fighter

VICTIM = 1


def exact(chance):
    return Fraction(chance.ways, chance.total)


def piled(ruleset, victim, holders, kind, **settings):
    fighters = [victim | {"side": "Party"}, *holders]
    fight = script.play({"ruleset": ruleset, "fighters": fighters, "settings": settings}).fight
    for holder in fight.position.fighters[1:]:
        fight = fight.play(MakeHold(holder.id, VICTIM, kind), lambda roll: roll.count)
    return fight


def crowd(*strengths, **numbers):
    return [osr_fighter(f"Holder {n}", strength=s, **numbers) for n, s in enumerate(strengths)]


def shaking_off(fight):
    return fight.ruleset, fight.position, fight.ruleset.schema.declaration.record(1, "shake-off")


CROWDS = [(8,), (8, 12), (12, 8, 8), (6, 6, 6, 6), (12, 6, 12, 6, 6), (6,) * 8]


@pytest.mark.parametrize("strengths", CROWDS)
def test_the_chance_of_shaking_off_every_hold(strengths):
    ana, holders = osr_fighter("Ana"), crowd(*strengths)
    question = shaking_off(piled("osr", ana, holders, "grab", pile_on=True))
    assert exact(finished(goal_chance(*question))) == models.osr_shake_off(ana, holders)


def test_unknown_strengths_give_the_two_extremes_in_a_few_runs():
    ana = osr_fighter("Ana")
    fight = hidden_from(piled("osr", ana, crowd(9, 9, 9, 9), "grab", pile_on=True), "Party")
    odds = finished(goal_odds(*shaking_off(fight)))
    extremes = [models.osr_shake_off(ana, crowd(s, s, s, s)) for s in (30, 1)]
    assert [exact(odds.low), exact(odds.high)] == extremes
    mob = hidden_from(piled("osr", ana, crowd(*[9] * 30), "grab", pile_on=True), "Party")
    assert len(list(goal_odds(*shaking_off(mob)))) < 20


@pytest.mark.parametrize("pile_on", [False, True])
@pytest.mark.parametrize("strengths", CROWDS)
@pytest.mark.parametrize("crush", [None, "1d4"])
def test_osr_escapes_from_all_holders(strengths, crush, pile_on):
    ana, holders = osr_fighter("Ana", hp=40), crowd(*strengths, crush=crush)
    fight = piled("osr", ana, holders, "bearhug" if crush else "grab", pile_on=pile_on)
    ruleset, record = fight.ruleset, fight.ruleset.schema.declaration.record
    for fighter in fight.position.fighters:  # into a round whose crushing is still to come
        fight = fight.play(record(fighter.id, "pass"))
    rows = finished(escape(ruleset, fight.position, NOBODY, VICTIM))
    left = ana | {"hp": 40 - fight.position.fighter(VICTIM).hp_lost}
    crushers = [(holder, d(4) if crush else Die([0])) for holder in holders]
    expected = models.osr_crowd_escape(left, crushers, len(rows), pile_on)
    assert [(exact(row.free), exact(row.out), exact(row.damage)) for row in rows] == expected


def test_mists_escapes_from_all_holders():
    ana = mists_fighter("Ana", combat=20, dexterity=18)
    holders = [
        mists_fighter(f"Holder {v}", vigor=v, combat=c) for v, c in ((12, 14), (4, 9), (6, 17))
    ]
    fight = piled("mists", ana, holders, "body").play(GiveTurn(VICTIM))
    rows = finished(escape(fight.ruleset, fight.position, NOBODY, VICTIM))
    expected = models.mists_crowd_escape(holders, ana, [5 * n for n in range(len(rows))])
    assert [exact(row.free) for row in rows] == expected
    assert 0 < expected[-1] < 1


@pytest.mark.parametrize("initiative", ["list", "side", "table"])
def test_holders_who_only_hold_on_do_not_change_the_order_of_the_rest(monkeypatch, initiative):
    holders = [h | {"side": "Foes" if h["strength"] > 6 else "Mob"} for h in crowd(6, 16, 6)]
    fighters = [holders[0], osr_fighter("Ana", hp=4), *holders[1:]]
    position = read_position(OSR, {"fighters": fighters, "settings": {"initiative": initiative}})
    holds = [Hold(n, 2, "body", "choke" if n == 3 else "grab") for n in (1, 3, 4)]
    position = replace(position, holds=tuple(holds), has_opened=True)
    quickly = finished(escape(OSR, position, NOBODY, 2))
    monkeypatch.setattr("rules.analysis.escape._benched", lambda position, victim: position)
    monkeypatch.setattr("rules.analysis.escape.TURNS_AHEAD", 2)
    assert quickly[:2] == finished(escape(OSR, position, NOBODY, 2))
