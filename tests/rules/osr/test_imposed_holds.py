"""A hold by the GM's word, and what the page says before a hold is changed."""

from rules.engine.moves.edits import (
    MakeHold,
)
from tests.support.table import ANA, BRON, CORA, Table


def test_a_holder_who_is_taken_down_by_the_gm_lets_go():
    table = Table("osr", {}, {}, {})
    table.act(ANA, "bearhug", BRON, 15, 6)
    table.rule(MakeHold(CORA, ANA, "takedown"))
    assert table.holds == [(CORA, ANA)]


def test_an_imposed_bearhug_crushes_and_never_frees_pinned_arms():
    table = Table("osr", {"strength": 18}, {})
    table.rule(MakeHold(ANA, BRON, "bearhug"))
    table.mark(BRON, "arms-pinned")
    table.rule(MakeHold(ANA, BRON, "bearhug"))
    assert table.facts(BRON) == {"hp": 5, "weapon": None, "conditions": ["arms-pinned"]}


def test_standing_up_from_ones_own_takedown_is_warned_of_and_not_urged():
    table = Table("osr", {}, {}, initiative="table")
    table.act(ANA, "takedown", BRON, 15, 6)
    assert table.preview(ANA, "stand").warnings == ("This lets go of Bron.",)
    assert table.options(ANA, BRON)[0].label == "Attack"


def test_a_holder_is_told_that_a_low_die_leaves_the_hold_as_it_is():
    table = Table("osr", {"strength": 18}, {}, initiative="table")
    assert table.preview(ANA, "bearhug", BRON).outlook.endswith(
        "The hold crushes for 1 damage a round."
    )
    table.act(ANA, "bearhug", BRON, 15, 6)
    for manoeuvre in ("bearhug", "trip"):
        assert "On less, the hold stays." in table.preview(ANA, manoeuvre, BRON).outlook
