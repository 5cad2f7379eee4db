from dataclasses import replace

import pytest

from rules.engine.moves.edits import EditSheet
from tests.support.table import ANA, BRON, Table
from tests.support.third import CLAW, DAGGER, FANGS, SWORD

pytestmark = pytest.mark.usefixtures("tracked")


def test_a_full_attack_steps_down_by_five(fight, ana, bron):
    ana.has(bab=11, weapons=[SWORD])
    for need in (8, 13, 18):
        ana.does("attack", bron, 2)
        assert fight.needs == [need]
    assert fight.next == "Bron"


def test_a_move_leaves_one_attack(fight, ana, bron):
    ana.has(bab=11, weapons=[SWORD, DAGGER])
    ana.does("draw", weapon="dagger")
    ana.does("attack", bron, 2)
    assert fight.next == "Bron"


def test_each_natural_weapon_attacks_at_its_own_bonus(fight, ana, bron):
    ana.has(bab=11, weapons=[FANGS, CLAW])
    for weapon, need in (("claw", 10), ("bite", 5), ("claw", 10)):
        ana.does("attack", bron, 2, weapon=weapon)
        assert fight.needs == [need]
    assert fight.next == "Bron"


def test_one_who_is_staggered_has_one_action(fight, held, ana, bron):
    bron.has(hp=1, bab=6)
    ana.does("end-turn")
    bron.does("pin", ana, 1, 20)
    assert fight.next == "Ana"


@pytest.mark.parametrize(("feats", "further"), [([], 0), (["combat-reflexes"], 1)])
def test_attacks_of_opportunity_run_out_until_the_next_turn(fight, ana, bron, feats, further):
    ana.has(bab=11)
    bron.has(weapons=[SWORD], feats=feats, dexterity=12)
    for made in range(3):
        ana.does("grapple", bron, *[1] * (made <= further), 1)
    bron.does("end-turn")
    ana.does("grapple", bron, 8, 1)
    assert ana.hp == 29


def test_a_rolled_order_adds_initiative(fight, ana, bron):
    fight.settings(initiative="rolled")
    fight.script["dice"] = [12, 10]
    bron.has(initiative=2)
    assert fight.next == "Bron"


def test_an_edit_may_take_away_a_natural_weapon_that_was_used_this_turn():
    table = Table("3.5", {"weapons": [FANGS, CLAW]}, {})
    table.act(ANA, "attack", BRON, 2, weapon="claw")
    ana = table.position.fighter(ANA)
    table.rule(EditSheet(ANA, replace(ana, sheet=replace(ana.sheet, naturals=()))))
    assert table.position.actor == BRON
