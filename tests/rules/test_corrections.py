import pytest

from rules.errors import Refusal
from tests.support.table import ANA, BRON, Table


@pytest.fixture
def table():
    """Ana has hit Bron in the body for 3."""
    table = Table("mists", {"dexterity": 20}, {})
    table.act(ANA, "attack", BRON, 21, 33, 3)
    return table


def test_a_corrected_die_keeps_the_others_and_can_be_corrected_again(table):
    table.fight = table.fight.correct(1, 88).correct(2, 4)
    assert "Ana hits Bron’s leg for 4." in table.told
    assert table.facts(BRON)["stamina"] == 20


def test_a_correction_is_undone_by_itself(table):
    assert table.fight.correct(0, 99).undo().position == table.position


def test_dice_that_no_longer_count_are_dropped_and_that_is_known(table):
    table.fight = table.fight.correct(0, 99)
    assert (table.facts(BRON)["stamina"], table.fight.last_run.dropped) == (24, 2)


def test_a_correction_asks_for_any_further_roll_that_it_calls_for(table):
    table.fight = table.fight.correct(0, 20)
    assert table.asked == "For the Bash on Bron"
    table.answer(10)
    assert (table.facts(BRON)["stamina"], table.facts(BRON)["conditions"]) == (21, ["prone"])


def test_an_impossible_correction_is_refused(table):
    with pytest.raises(Refusal, match="5"):
        table.fight.correct(2, 5)
