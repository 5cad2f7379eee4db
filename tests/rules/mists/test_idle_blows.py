"""The blows that the page plays by itself, so that nobody has to tap through them."""

from rules.engine.moves.edits import (
    GiveTurn,
    MakeHold,
    SetHouse,
)
from tests.support.table import ANA, BRON, CORA, DAG, Table

QUICK = {"dexterity": 20}


def subdued_by_a_giant(*others, **settings):
    table = Table("mists", QUICK | {"combat": 40}, {"combat": 9}, *others, **settings)
    table.rule(MakeHold(ANA, BRON, "body"))
    table.mark(BRON, "subdued")
    return table


def test_a_blow_in_which_nothing_can_be_done_goes_by():
    table = subdued_by_a_giant()
    table.act(ANA, "pass")
    assert "Bron can do nothing with the blow at 0 s." in table.told
    assert table.position.actor == ANA


def test_one_who_is_given_the_turn_keeps_it_even_so():
    table = subdued_by_a_giant()
    table.rule(GiveTurn(BRON))
    assert table.position.actor == BRON


def test_a_blow_skipped_on_paper_abandons_nothing():
    table = Table("mists", QUICK, {}, on_paper=True)
    table.act(ANA, "bear-hug", BRON, 1)
    table.act(BRON, "skip-to")
    table.act(ANA, "commit", to=table.declaration(ANA, "attack", BRON))
    table.act(BRON, "pass")
    assert (table.position.actor, table.position.under_way(ANA).tactic) == (BRON, "bear-hug")


def test_on_paper_an_idle_blow_does_not_take_the_lead():
    table = Table("mists", QUICK, {}, {}, {}, on_paper=True)
    table.rule(MakeHold(DAG, BRON, "body"))
    table.mark(BRON, "subdued")
    table.rule(GiveTurn(ANA))
    table.mark(ANA, "fled")
    assert (table.position.actor, table.position.now) == (CORA, 0)


def test_going_over_to_paper_leaves_the_blow_with_whoever_has_it():
    table = Table("mists", QUICK, {}, {})
    table.rule(GiveTurn(CORA))
    table.act(CORA, "pass")
    table.rule(SetHouse(table.ruleset.schema.house.read({"on_paper": True})))
    assert table.position.actor == ANA
