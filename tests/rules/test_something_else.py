"""Something else, and the mark on a roll that is made again."""

import pytest

from rules.analysis.work import finished
from rules.engine.definitions.custom import SOMETHING_ELSE
from rules.engine.moves.edits import AddNote, EndEffect
from rules.engine.state.modifiers import LastingEffect
from rules.engine.state.moves import CustomAction
from rules.engine.values.dice import Dice
from rules.errors import NotAllowed
from rules.formats import save
from rules.games.catalogue import RULESET_IDS
from rules.text import status
from tests.support.table import ANA, BRON, CORA, Table


@pytest.fixture(params=RULESET_IDS)
def table(request):
    return Table(request.param, {}, {}, {})


def tags(table, who):
    badges = status.badges(table.ruleset, table.position, table.position.fighter(who))
    return [badge.partition(",")[0] for badge in badges]


def do(table, who, name, targets=(), dice=None, meter="", heals=False, tag="", **lasting):
    effect = LastingEffect(tag, **lasting) if tag else None
    table.act(who, SOMETHING_ELSE, what=CustomAction(name, targets, dice, meter, heals, effect))


def until_a_turn_of(table, who, round_number):
    for _ in range(99):
        if (table.position.actor, table.ruleset.turns.when(table.position.time())[1]) == (
            who,
            round_number,
        ):
            return
        do(table, table.position.actor, "Wait")
    raise AssertionError("That turn never came")


def test_its_dice_are_rolled_once_for_all_and_can_heal(table):
    meter = table.ruleset.meters[0]
    do(table, ANA, "Burning hands", (BRON, CORA), Dice(2, 4, 1), meter.name)
    table.fight = save.resumed(finished(save.read_fight(save.fight_lines(table.fight))))
    table.answer(3)
    assert [meter.lost(f) for f in table.position.fighters] == [0, 4, 4]
    do(table, table.position.actor, "Cure", (BRON,), Dice(1, 8), meter.name, heals=True)
    table.answer(3)
    assert [meter.lost(f) for f in table.position.fighters] == [0, 1, 4]


def test_it_cannot_be_done_out_of_turn(table):
    with pytest.raises(NotAllowed, match="It is Ana’s"):
        do(table, BRON, "Sling")


def test_a_tag_ends_as_the_doers_turn_starts(table):
    until_a_turn_of(table, BRON, 1)
    do(table, BRON, "Bless", (ANA, CORA), tag="blessed", rounds=2)
    until_a_turn_of(table, ANA, 3)
    assert tags(table, ANA) == tags(table, CORA) == ["blessed"]
    until_a_turn_of(table, BRON, 3)
    assert tags(table, ANA) == tags(table, CORA) == []


def test_a_tag_can_last_through_its_targets_turn():
    table = Table("osr", {}, {}, {})
    do(table, ANA, "Fear", (BRON,), tag="afraid", rounds=2, ends_with_target=True)
    until_a_turn_of(table, BRON, 2)
    assert tags(table, BRON) == ["afraid"]
    until_a_turn_of(table, CORA, 2)
    assert tags(table, BRON) == []


def test_an_effect_with_no_modifier_is_only_a_word_and_the_gm_can_end_it(table):
    before = table.preview(BRON, "attack", CORA).roll
    do(table, ANA, "Grease", (BRON,), tag="slippery", rounds=9)
    assert (tags(table, BRON), table.preview(BRON, "attack", CORA).roll) == (["slippery"], before)
    table.rule(EndEffect(BRON, "slippery"))
    assert tags(table, BRON) == []


def is_marked(fight):
    return ("again",) in fight.past()[-1].log


def test_each_roll_made_again_is_marked_whatever_comes_between():
    table = Table("osr", {}, {}, initiative="table")
    for _ in range(2):
        table.act(ANA, "attack", BRON, 1)
    table.fight = finished(save.read_fight(save.fight_lines(table.fight.undo().undo())))
    table.rule(AddNote("Nothing to see"))
    marks = []
    for _ in range(3):
        table.act(ANA, "attack", BRON, 1)
        marks.append(is_marked(table.fight))
    assert marks == [True, True, False]


def test_a_redo_or_an_undone_ruling_marks_nothing_and_calling_off_dice_does():
    table = Table("osr", {}, {}, initiative="table")
    table.act(ANA, "attack", BRON, 1)
    table.fight = table.fight.undo().redo().play(AddNote("Hm")).undo()
    table.act(ANA, "attack", BRON, 1)
    assert not is_marked(table.fight)
    table.act(ANA, "trip", BRON, 19)
    table.fight = table.fight.cancel()
    table.act(ANA, "attack", BRON, 1)
    assert is_marked(table.fight)
