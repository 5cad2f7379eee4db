from dataclasses import replace

import pytest

from rules.engine.hiding.foes import all_unknown
from rules.formats import script
from rules.text.previews import preview


@pytest.fixture(autouse=True)
def _tracked(fight, bron):
    fight.settings(initiative="list")


def previewed(fight, who, do, target=0, is_unknown=False):
    played = script.play(fight.script).fight
    rules, position = played.ruleset, played.position
    if is_unknown:
        fighters = [replace(f, sheet=all_unknown(rules, f.sheet)) for f in position.fighters]
        position = replace(position, fighters=tuple(fighters))
    return preview(
        rules, position, rules.complete(position, rules.schema.declaration.record(who, do, target))
    )


def test_three_actions_with_a_growing_penalty(fight, ana, bron):
    for action in ("trip", "shove", "grapple"):
        ana.does(action, bron, 19)
    assert [roll["need"] for roll in fight.report()["rolls"]] == [10, 14, 18]
    assert (fight.next, bron.odds("trip", ana)) == ("Bron", "11/20")


def test_a_strike_out_of_turn_has_no_penalty(fight, ana, bron):
    ana.does("trip", bron, 9)
    ana.does("trip", bron, 9)
    bron.does("out-of-turn", ana, 10, 3)
    assert (ana.hp, fight.next) == (27, "Ana")


def test_a_hold_lapses_as_the_holders_next_turn_ends_after_a_warning(fight, ana, bron):
    ana.does("grapple", bron, 10)
    assert not previewed(fight, 1, "end-turn").warnings
    ana.does("end-turn")
    bron.does("end-turn")
    ana.does("attack", bron, 2)
    assert not previewed(fight, 1, "attack", 2).warnings
    ana.does("attack", bron, 2)
    assert previewed(fight, 1, "attack", 2).warnings == ("Ana’s hold on Bron will lapse.",)
    assert not previewed(fight, 1, "grapple", 2).warnings
    ana.does("attack", bron, 2)
    assert not fight.holds


def test_on_paper_it_lapses_as_the_next_round_ends(fight, ana, bron):
    fight.settings(initiative="table")
    ana.does("grapple", bron, 10)
    assert not previewed(fight, 0, "next-round").warnings
    fight.next_round()
    assert previewed(fight, 0, "next-round").warnings == ("Ana’s hold on Bron will lapse.",)
    fight.next_round()
    assert not fight.holds


def test_one_who_starts_a_turn_swallowed_has_two_actions_even_once_out(fight, ana, bron):
    ana.has(size="large", swallow={"damage": "1"})
    ana.does("grapple", bron, 10)
    ana.does("swallow", bron, 15)
    ana.does("end-turn")
    bron.does("escape", 10)
    bron.does("attack", ana, 2)
    assert fight.next == "Ana"


def test_a_preview_gives_each_degree_a_chance_only_where_it_is_known(fight):
    assert [p.chance for p in previewed(fight, 1, "trip", 2).table] == ["5%", "50%", "40%", "5%"]
    assert [p.chance for p in previewed(fight, 1, "trip", 2, is_unknown=True).table] == ["?"] * 4
