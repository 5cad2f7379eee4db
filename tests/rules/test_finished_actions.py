"""An action is kept as soon as it is finished, even while the clock waits for dice."""

import pytest

from rules.analysis.work import finished
from rules.engine.moves.edits import AddNote
from rules.formats import save
from tests.support.table import ANA, BRON, Table


@pytest.fixture
def table():
    """Bron has hit Ana for 2 with the round's last attack, and the next initiative is waiting."""
    table = Table("osr", {}, {}, initiative="side")
    table.answer(6, 1)
    table.act(ANA, "pass")
    table.act(BRON, "attack", ANA, 15, 2)
    return table


def test_it_is_in_the_position_and_the_log_at_once(table):
    assert (table.facts(ANA)["hp"], table.asked) == (4, "For initiative")
    assert "Bron hits Ana for 2." in table.told
    assert not table.fight.can_cancel()


def test_a_ruling_meanwhile_loses_nothing_and_is_kept_too(table):
    table.answer(3)
    table.rule(AddNote("The lamp goes out."))
    assert (table.facts(ANA)["hp"], table.asked) == (4, "For initiative")
    assert "The lamp goes out." in table.told
    table.answer(1, 6)
    assert table.position.actor == BRON
    assert table.fight.undo().position.fighter(ANA).hp_lost == 2


def test_undoing_to_a_round_that_has_not_opened_asks_for_its_initiative(table):
    table.rule(AddNote("Hm."))
    table.answer(1, 6)
    table.fight = table.fight.undo()
    assert table.asked == "For initiative"
    assert table.fight.redo().position.actor == BRON
    table.answer(6, 1)
    assert (table.position.actor, table.position.round) == (ANA, 2)


def test_the_dice_that_follow_join_its_entry_even_after_a_reload(table):
    entries = table.fight.length
    table.answer(3)
    table.fight = save.resumed(finished(save.read_fight(save.fight_lines(table.fight))))
    table.answer(5)
    assert (table.fight.length, table.position.actor) == (entries, BRON)
    assert table.fight.undo().position.fighter(ANA).hp_lost == 0


def test_it_can_be_corrected_while_the_clock_waits(table):
    table.fight = table.fight.correct(1, 1)
    assert (table.facts(ANA)["hp"], table.asked) == (5, "For initiative")


def test_a_blow_is_kept_while_a_squeeze_waits_for_its_die():
    table = Table(
        "mists", {"dexterity": 20, "strength": 20, "blows": 1}, {"blows": 1, "stamina": 99}
    )
    for do, dice in (("bear-hug", [1]), ("continue", [4]), ("continue", [4, 99])):
        table.act(ANA, do, BRON, *dice)
        table.act(BRON, "attack", ANA, *([99] if dice != [4, 99] else [1, 33, 3]))
    assert (table.asked, table.position.fighter(ANA).stamina_lost) == (
        "For a critical squeeze on Bron",
        3,
    )
