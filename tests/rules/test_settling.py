"""Moves whose outcome the table reports in one tap, and the numbers that a move needs."""

from dataclasses import replace

import pytest

from rules.analysis.needs import needs_of, odds_and_needs
from rules.analysis.work import finished
from rules.engine import Roll
from rules.formats import link
from rules.games.catalogue import RULESET_IDS, about
from rules.games.common import cards
from rules.games.common.about import SITUATIONS
from rules.games.common.cards import FOE, ME
from tests.support import play_probes
from tests.support.play_probes import Luck

pytestmark = pytest.mark.parametrize("ruleset_id", RULESET_IDS)


def moves_on_cards(ruleset_id):
    """Each move that can fail on each situation's card, with its fight between strangers."""
    setup = about(ruleset_id).setup()
    house = setup.ruleset.schema.house.record()
    for situation, _ in SITUATIONS:
        hold = (cards.holds_in(setup, house, situation) or [("", "")])[0][0]
        fight = cards.opening(setup, house, cards.strangers(setup, house), situation, hold)
        rows = [row for part in cards.card(setup, fight.position, ME, FOE) for row in part.rows]
        for declared in [row.declared for row in rows if row.declared]:
            if setup.ruleset.has_goal(fight.position, declared):
                yield fight, declared


def test_each_answer_gives_its_outcome_and_survives_a_link(ruleset_id):
    for fight, declared in moves_on_cards(ruleset_id):
        answers = fight.ruleset.answers(fight.position, declared)
        assert len({answer.label for answer in answers}) == len(answers) > 1
        verdicts = []
        for place in [answer.place for answer in answers]:
            settled = fight.settle(declared, place, Luck(1).supply)
            assert finished(link.read_link(link.whole_link(settled))).position == settled.position
            verdicts.append(settled.entries[fight.cursor].verdict)
        assert verdicts[0] != verdicts[-1]


def test_an_answer_teaches_nothing_about_anyones_numbers(ruleset_id):
    fight, declared = next(moves_on_cards(ruleset_id))
    worst = fight.ruleset.answers(fight.position, declared)[0]
    failed = fight.settle(declared, worst.place, Luck(1).supply)
    assert failed.cursor > fight.cursor and failed.position.bounds == ()


def test_an_answer_that_the_move_lacks_is_not_taken(ruleset_id):
    fight, declared = next(moves_on_cards(ruleset_id))
    waiting = fight.settle(declared, 9, lambda question: None)
    assert waiting.unfinished and waiting.cursor == fight.cursor


def test_no_roll_asks_for_a_die_of_an_unknown_foe(ruleset_id):
    luck, asked = Luck(2), []

    def supply(question):
        asked.append(question)
        return luck.supply(question)

    for fight, declared in moves_on_cards(ruleset_id):
        fight.play(declared, supply)
    rolls = [question for question in asked if isinstance(question, Roll)]
    assert asked and not [roll for roll in rolls if roll.who == "Foe"]


@pytest.mark.slow
def test_the_quick_list_of_numbers_that_a_move_needs_is_the_whole_list(ruleset_id):
    for fight, declared in moves_on_cards(ruleset_id):
        question = fight.ruleset, fight.position, declared
        assert set(needs_of(*question)) == set(finished(odds_and_needs(*question))[1]), declared.do


@pytest.mark.slow
def test_cards_and_answers_are_alike_on_both_interpreters(wasm, ruleset_id):
    assert len(wasm.agreed(play_probes.every_answer, ruleset_id)) > 20


def test_an_answer_has_the_same_place_whatever_is_known(ruleset_id):
    setup = about(ruleset_id).setup()
    ruleset, ready = setup.ruleset, setup.ready_opponents()
    for fight, declared in moves_on_cards(ruleset_id):
        blind = {a.place: a.outcome.name for a in ruleset.answers(fight.position, declared)}
        for me, foe in ((ready[0], ready[-1]), (ready[-1], ready[0])):
            pair = zip(fight.position.fighters, (me, foe))
            known = replace(
                fight.position, fighters=tuple(replace(f, sheet=r.sheet) for f, r in pair)
            )
            if not ruleset.obstacle(known, declared):
                for answer in ruleset.answers(known, declared):
                    assert blind.get(answer.place, answer.outcome.name) == answer.outcome.name


def test_the_foe_on_a_card_has_no_number_that_a_full_sheet_would_start_with(ruleset_id):
    setup = about(ruleset_id).setup()
    _, foe = cards.strangers(setup, setup.ruleset.schema.house.record())
    names = ("resists", "critical_digits")
    assert [getattr(foe.sheet, name, None) for name in names] == [None, None]
