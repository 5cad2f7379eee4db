"""Fights that versions 1 and 2 stored in another way. Those versions wrote old_fights.json."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules import Game
from rules.analysis.work import finished
from rules.engine.moves.edits import EditSheet, Several
from rules.formats import link, save
from rules.formats.report import report
from tests.support import play_probes
from tests.support.paper_page import PaperPage

OLD = json.loads(Path(__file__).with_name("old_fights.json").read_text("utf-8"))
ANA, BRON, CORA, DAG = 1, 2, 3, 4


def opened(name):
    return save.resumed(finished(link.read_link(OLD[name])))


def conditions(fight):
    return [facts["conditions"] for facts in report(fight)["fighters"].values()]


@pytest.mark.parametrize("name", OLD)
def test_each_opens_alike_on_both_interpreters_and_is_stored_in_the_present_format(wasm, name):
    assert wasm.agreed(play_probes.link_opened, OLD[name])
    fight = opened(name)
    lines = save.fight_lines(fight)
    again = finished(save.read_fight(lines))
    assert (again.position, again.entries) == (fight.position, fight.entries)
    while again.cursor > again.floor:
        again = again.undo()
    while again.cursor < again.length:
        again = again.redo()
    assert again.position == fight.position


@pytest.mark.parametrize("name", ["a comparison", "a comparison, played on in version 2"])
def test_the_gms_answer_on_who_is_stronger_still_counts_after_a_rename(name):
    fight = opened(name)
    fight = fight.play(EditSheet(BRON, replace(fight.position.fighter(BRON), name="Ogre")))
    fight = fight.play(fight.ruleset.schema.declaration.record(ANA, "takedown", BRON))
    fight = fight.answer(20).answer(4)
    assert (fight.unfinished, conditions(fight)[1]) == (None, ["prone"])


def test_undoing_the_move_that_brought_the_answer_forgets_it():
    fight = opened("a comparison")
    assert [(bound.key, bound.high) for bound in fight.position.bounds] == [("+2:strength", 14)]
    assert fight.undo().undo().position.bounds == ()


def test_a_mob_that_was_half_rolled_goes_on_with_the_next_members_die():
    fight = opened("a mob half rolled").answer(18).answer(1)
    assert report(fight) == report(opened("a mob"))


def test_one_die_of_an_old_mob_is_corrected_and_the_others_stand():
    fight = opened("a mob").correct(0, 19)
    assert fight.question().dice() == "1d2"
    assert fight.answer(2).position.fighter(DAG).hp_lost == 2 + 2 + 1


def test_those_who_were_tagged_asleep_are_asleep_until_it_is_undone():
    fight = opened("a sleep")
    assert conditions(fight) == [["unconscious"], ["unconscious"], [], []]
    assert conditions(fight.undo()) == [[]] * 4


def test_the_page_gives_a_sleepers_turn_to_the_next_who_is_awake():
    assert "Cora’s turn" in PaperPage().send("link", 0, OLD["a sleep"]).text()


def test_something_else_that_was_waiting_for_its_dice_takes_them():
    fight = opened("something else half rolled")
    assert fight.question().dice() == "2d4"
    dag = report(fight.answer(3))["fighters"]["Dag"]
    assert (dag["hp"], dag["effects"]) == (20 - (3 + 1), ["singed"])


def test_an_edit_of_several_keeps_the_dice_that_followed_it():
    fight = opened("an edit of several, with dice")
    assert isinstance(fight.entries[-1].move, Several)
    assert fight.correct(0, 6).position.actor == ANA


def test_the_api_gives_a_sleepers_turn_to_the_next_who_is_awake():
    assert Game.open(OLD["a sleep"]).report()["next"] == "Cora"
