import pytest

from rules.engine.moves.edits import MakeHold
from tests.support.table import ANA, BRON, CORA, DAG, Table

TENTACLE = {"name": "tentacle", "damage": "1d6", "natural": True, "grabs": True}


def victims(fight):
    return [hold[1] for hold in fight.holds]


def test_acting_against_another_lets_nobody_go(fight, ana, bron, cora):
    ana.has(holds=2, attacks=3)
    ana.does("grab", bron, 10)
    ana.does("attack", cora, 2)
    ana.does("grab", cora, 10)
    assert victims(fight) == ["Bron", "Cora"]


@pytest.mark.parametrize(("roll", "held"), [(10, ["Cora", "Dan"]), (9, ["Bron", "Cora"])])
def test_a_hold_past_the_limit_ends_the_oldest_whatever_its_grip(
    fight, ana, bron, cora, roll, held
):
    ana.has(holds=2, attacks=4)
    ana.does("grab", bron, 10)
    ana.does("grab", cora, 10)
    ana.does("bearhug", bron, 10, 1)
    ana.does("grab", fight.join("Dan"), roll)
    assert victims(fight) == held


def test_every_victim_is_crushed_each_round(fight, ana, bron, cora):
    fight.settings(initiative="table")
    ana.has(holds=2, strength=18)
    ana.does("bearhug", bron, 10, 1)
    ana.does("bearhug", cora, 10, 1)
    fight.next_round()
    assert (bron.hp, cora.hp) == (4, 4)


def test_the_preview_warns_of_the_hold_that_would_end():
    table = Table("osr", {"holds": 2}, {}, {}, {})
    table.rule(MakeHold(ANA, BRON, "grab"))
    assert table.preview(ANA, "grab", DAG).warnings == ()
    table.rule(MakeHold(ANA, CORA, "grab"))
    assert table.preview(ANA, "grab", DAG).warnings == ("A new hold lets go of Bron.",)


@pytest.mark.parametrize(("answer", "holds"), [(1, 1), (8, 2)])
def test_an_unknown_limit_is_asked_for_once_it_matters(answer, holds):
    table = Table("osr", {"holds": None, "attacks": 2}, {}, {})
    table.act(ANA, "grab", BRON, 10)
    assert "Grab" in [option.label for option in table.options(ANA, CORA) if not option.refusal]
    table.act(ANA, "grab", CORA)
    assert table.asked == "What is Ana’s Victims at once?"
    table.answer(answer, 10)
    assert len(table.holds) == holds


@pytest.mark.parametrize(
    ("dice", "hp", "held"), [((10, 2), 4, ["Bron"]), ((9,), 6, []), ((10, 6), 0, [])]
)
def test_a_weapon_that_grabs_holds_whom_it_hits_and_leaves_standing(
    fight, ana, bron, dice, hp, held
):
    ana.has(weapon=TENTACLE)
    ana.does("attack", bron, *dice)
    assert (bron.hp, victims(fight)) == (hp, held)


def test_its_plain_grab_leaves_a_better_hold_as_it_is(fight, ana, bron):
    ana.has(weapon=TENTACLE, attacks=2)
    ana.does("bearhug", bron, 10, 1)
    ana.does("attack", bron, 10, 1)
    assert fight.holds == [("Ana", "Bron", "bearhug", "body")]


def test_in_a_pinned_arm_it_grabs_nobody(fight, ana, bron):
    bron.has(weapon=TENTACLE)
    ana.does("pin-limb", bron, 10, 5)
    bron.does("attack", ana, 10, 1)
    assert victims(fight) == ["Bron"]


def test_only_known_manoeuvres_and_new_ones_like_them_are_allowed(fight, ana, bron):
    fight.script["manoeuvres"] = [
        {"name": "coil", "resembles": "bearhug"},
        {"name": "sweep", "resembles": "trip"},
    ]
    ana.has(knows=["bearhug"])
    ana.cannot("grab", bron, 10, because="Ana has not learned this")
    ana.cannot("sweep", bron, 10, 5, because="Ana has not learned this")
    assert (ana.odds("coil", bron), ana.odds("attack", bron)) == ("11/60", "11/20")


def test_a_snake_is_not_offered_disarm():
    table = Table("osr", {"knows": ["bearhug"]}, {"weapon": {"name": "sword"}})
    labels = [option.label for option in table.options(ANA, BRON)]
    assert "Bearhug" in labels and "Disarm" not in labels
