"""Each kind of move says who may make it."""

import pytest

from rules.engine.moves.clock import CARRY_ON, CarryOn
from rules.engine.moves.edits import ChangeMeter
from rules.engine.moves.mobs import MobMove
from rules.engine.state.moves import BaseMove, ClockAction, ClockMove, FighterMove, GmEdit
from rules.errors import NotAllowed
from tests.support.table import ANA, BRON, Table


def kinds_under(base):
    return [each for kind in base.__subclasses__() for each in [kind, *kinds_under(kind)]]


def test_every_move_is_of_just_one_of_the_three_kinds():
    three = (FighterMove, GmEdit, ClockMove)
    assert len(kinds_under(BaseMove)) > 20
    assert {sum(issubclass(move, kind) for kind in three) for move in kinds_under(BaseMove)} == {1}


def test_a_player_acts_for_their_own_fighter_alone():
    table = Table("osr", {}, {})
    passing = table.declaration(ANA, "pass")
    assert table.fight.play(passing, seat=ANA).position.actor == BRON
    for move in (passing, MobMove((table.declaration(BRON, "pass"), passing))):
        with pytest.raises(NotAllowed, match="Only the GM, or Ana’s player, can act for Ana"):
            table.fight.play(move, seat=BRON)


def test_only_the_gm_edits():
    table, healing = Table("osr", {}, {}), ChangeMeter(ANA, "hp", 2)
    assert table.fight.play(healing).position.fighter(ANA).hp_lost == 2
    with pytest.raises(NotAllowed, match="Only the GM"):
        table.fight.play(healing, seat=ANA)


def test_a_player_may_let_the_clock_run_but_not_steer_it():
    table = Table("osr", {}, {}, initiative="table")
    assert table.fight.play(CARRY_ON, seat=ANA).position == table.position
    next_round = table.declaration(0, "next-round")
    for move in (next_round, ClockAction(next_round), CarryOn(ANA)):
        with pytest.raises(NotAllowed, match="Only the GM can move the clock on"):
            table.fight.play(move, seat=ANA)
    assert table.fight.play(next_round).position.round == 2
