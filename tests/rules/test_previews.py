"""What is said before a roll is what the roll then does."""

from random import Random

import pytest

from rules.api import Game
from rules.engine.moves.edits import MakeHold
from rules.text.narration import headline, need_words, table_words
from tests.support.table import ANA, BRON, CORA, Table

QUICK = {"dexterity": 20}


@pytest.mark.parametrize(
    ("hers", "resists", "details", "words"),
    [
        ({}, 0, {}, "on 5 or more, both go down"),
        ({}, 1, {}, "on 6, both go down"),
        ({"strength": 15}, 0, {"die_modifier": 1}, "on 3 or more, both go down"),
        ({}, 2, {}, "whatever is rolled, Ana gets only a plain grab"),
    ],
)
def test_the_d6_is_promised_at_the_number_that_it_needs(hers, resists, details, words):
    table = Table("osr", hers, {"resists": resists})
    assert words in table.preview(ANA, "takedown", BRON, **details).outlook


def test_a_throws_bash_has_its_number_before_and_after():
    table = Table("mists", QUICK, {}, on_paper=True)
    assert "a d10: on 7 or more, Bron is knocked down" in table.preview(ANA, "throw", BRON).outlook
    table.act(ANA, "throw", BRON, 1)
    roll = table.preview(ANA, "continue").roll
    assert (roll.need, table_words(roll)) == (7, "1–2 no effect, 3–6 staggered, 7–10 down")
    table.act(ANA, "continue", BRON, 6)
    assert "Ana rolls 6 on d10 for the Bash on Bron (needed 7 or more)." in table.told


def test_any_roll_on_a_table_says_what_its_results_mean():
    table = Table("mists", QUICK, {})
    table.act(ANA, "attack", BRON, 1)
    assert table_words(table.fight.last_run.question).startswith("1–10 head, 11–55 body")


@pytest.fixture
def squeezing():
    table = Table("mists", QUICK, {}, on_paper=True)
    table.act(ANA, "bear-hug", BRON, 1)
    table.act(ANA, "continue", BRON, 4)
    table.act(ANA, "continue", BRON, 4)
    return table


def test_a_new_hold_that_ends_a_squeeze_is_warned_of_and_logged(squeezing):
    warning = "A new hold ends Ana’s squeeze. To just keep up the squeeze, choose Pass."
    assert squeezing.preview(ANA, "grapple", BRON).warnings == (warning,)
    squeezing.act(ANA, "grapple", BRON, 1)
    assert "Ana’s squeeze on Bron ends, as a new hold takes its place." in squeezing.told


def test_keeping_up_a_squeeze_is_the_first_option(squeezing):
    first = squeezing.options(ANA, BRON)[0]
    assert (first.label, first.caption) == ("Pass", "Keep up the squeeze on Bron")


def test_the_gms_hold_says_so_too_when_it_ends_a_squeeze(squeezing):
    squeezing.rule(MakeHold(ANA, BRON, "leg"))
    assert "Ana’s squeeze on Bron ends" in squeezing.told


@pytest.mark.parametrize(
    ("first", "then", "ended"),
    [
        ("bearhug", "choke", "bearhug"),
        ("takedown", "pin-limb", "takedown"),
        ("pin-limb", "bearhug", "weapon arm pin"),
    ],
)
def test_an_old_school_hold_that_is_replaced_is_warned_of_and_logged(first, then, ended):
    table = Table("osr", {}, {}, initiative="table")
    table.act(ANA, first, BRON, 15, 6)
    assert table.preview(ANA, then, BRON).warnings[0].startswith(f"A new hold ends Ana’s {ended}.")
    table.act(ANA, then, BRON, 15, 1 if then == "choke" else 6)
    assert f"Ana’s {ended} on Bron ends" in table.told


def test_a_brace_in_a_name_stays_a_brace():
    table = Table("osr", {"name": "{target}"}, {"name": "{0} {"})
    assert "both go down, {target} on top" in table.preview(ANA, "takedown", BRON).outlook
    assert table.ruleset.obstacle(*table.question(BRON, "stand")[1:]) == "{0} { is not prone"


def test_a_dodge_is_told_before_the_roll_that_it_can_forestall():
    table = Table("mists", QUICK, {})
    grapple = table.preview(ANA, "grapple", BRON, defence="dodge")
    assert grapple.gain.startswith(
        "If Bron fails to dodge Ana, a d100: 72 or less hits. On a hit, a hold on Bron’s body"
    )
    assert "d100" not in grapple.outlook
    tackle = table.preview(ANA, "tackle", BRON, defence="dodge")
    assert tackle.gain.startswith("If Bron fails to dodge Ana, a d100: ")


def test_a_throws_caption_is_true_of_every_result_that_its_chance_counts():
    options = Table("mists", QUICK, {}).options(ANA, BRON)
    assert next(o.caption for o in options if o.label == "Throw") == "Bron is knocked down"


def test_a_bare_handed_parry_is_previewed_with_both_of_its_wounds():
    table, second = (
        Table("mists", QUICK | {"weapon": "sword"}, {}),
        "a second wound in the bare arm",
    )
    assert second in table.preview(ANA, "attack", BRON, defence="parry").gain
    assert second not in table.preview(ANA, "attack", BRON).gain


def test_breaking_one_of_two_holds_is_not_headed_free():
    table = Table("5e", {}, {"side": "Foes"}, {"side": "Foes"}, initiative="table")
    for holder in (BRON, CORA):
        table.rule(MakeHold(holder, ANA, table.ruleset.gm_holds[0].name))
    headlines = []
    for holder in (BRON, CORA):
        table.act(ANA, "escape", holder, 20)
        headlines.append(headline(table.ruleset, table.position.house, table.fight.entries[-1]))
    assert headlines == ["It works, but not free yet.", "Free!"]


def test_slipping_a_pin_is_not_headed_free():
    table = Table("3.5", {}, {}, initiative="table")
    table.rule(MakeHold(BRON, ANA, table.ruleset.gm_holds[1].name))
    table.act(ANA, "escape", BRON, 20, 1)
    assert "Ana is still held." in table.told
    assert headline(table.ruleset, table.position.house, table.fight.entries[-1]) != "Free!"


def test_being_hit_on_the_way_in_is_not_previewed_as_nothing():
    table = Table("3.5", {}, {"weapon": {"name": "sword", "damage": "1d8"}}, initiative="table")
    words = [prospect.words for prospect in table.preview(ANA, "grapple", BRON).prospects]
    assert "Ana is hurt" in words


@pytest.mark.parametrize(
    ("game", "bonus", "ac", "need"),
    [
        ("5e", 12, 10, "2 or more"),
        ("3.5", 12, 10, "2 or more"),
        ("pf1", 0, 30, "a natural 20"),
        ("pf2", 12, 10, "2 or more"),
        ("pf2", 0, 25, "a natural 20"),
        ("pf2", 2, 10, "8 or more"),
    ],
)
def test_what_a_roll_needs_allows_for_a_natural_1_and_20(game, bonus, ac, need):
    sword = {"name": "sword", "bonus": bonus, "damage": "1d8"}
    table = Table(game, {"weapon": sword}, {"ac": ac}, initiative="table")
    assert need_words(table.preview(ANA, "attack", BRON).roll) == need
    table.act(ANA, "attack", BRON, 1)
    assert f"(needed {need})" in table.told


def test_the_risk_of_a_fall_follows_a_bash_table_whose_rows_were_reordered():
    cells = [
        {"table": "bash", "row": row, "column": column, "value": value}
        for row, ends in (("down", (9, 12)), ("staggered", (13, 16)))
        for column, value in zip(("from", "to"), ends, strict=True)
    ]
    fighters = [{"name": "Ana"}, {"name": "Bron"}]
    game = Game.start({"ruleset": "mists", "cells": cells, "fighters": fighters}, Random(1))
    tackle = next(move for move in game.moves() if move.step["do"] == "tackle")
    assert "falls on 9 to 12, or 17 or more" in tackle.preview
