import pytest

from rules.engine import MakeHold
from tests.support.table import ANA, BRON, Table
from tests.support.third import BITE, SWORD


def test_meeting_the_cmd_grapples_both(fight, ana, bron):
    ana.does("grapple", bron, 9)
    assert fight.holds == []
    ana.does("grapple", bron, 10)
    assert ana.conditions == bron.conditions == ["grappled"]


@pytest.mark.parametrize(
    ("mine", "theirs", "odds"),
    [
        ({"weapons": [SWORD]}, {}, "7/20"),
        ({"weapons": [BITE]}, {"weapons": [SWORD]}, "3/4"),
        ({"feats": ["improved-grapple", "greater-grapple"]}, {"weapons": [SWORD]}, "3/4"),
        ({"feats": ["improved-grapple"], "cmb_for": {"grapple": 1}}, {}, "3/5"),
        ({}, {"feats": ["improved-grapple"], "size": "huge"}, "7/20"),
        ({"size": "tiny", "dexterity": 18, "strength": 3}, {}, "13/20"),
        ({"cmb": 30}, {}, "19/20"),
        ({}, {"cmd": 50}, "1/20"),
    ],
)
def test_what_counts(ana, bron, mine, theirs, odds):
    ana.has(**mine)
    bron.has(**theirs)
    assert ana.odds("grapple", bron) == odds


def test_a_wound_comes_off_the_roll_or_fells(fight, ana, bron):
    ana.has(hp=9)
    bron.has(weapons=[SWORD])
    ana.does("grapple", bron, 8, 5, 14)
    assert (fight.needs[2], fight.holds) == (15, [])
    ana.does("grapple", bron, 8, 5)
    assert ana.conditions == ["down"]


def test_on_ones_own_victim_it_keeps_the_hold(fight, held, ana, bron):
    ana.does("grapple", bron, 3)
    fight.next_round()
    assert fight.holds == [("Ana", "Bron")]
    ana.does("grapple", bron, 2)
    assert fight.holds == []


def test_only_the_first_makes_checks(held, ana, bron, cora):
    cora.cannot("grapple", bron, because="Others aid")
    bron.cannot("grapple", ana, because="use Reverse")
    ana.cannot("grapple", cora, because="holding another")


def test_the_question_for_the_gm_names_a_penalty_that_is_in_the_total():
    foe = {"cmd": None, "weapon": {"name": "club", "bonus": 5, "damage": "1d10"}}
    table = Table("pf1", {"cmb": 6, "hp": 30}, foe)
    table.act(ANA, "grapple", BRON, 15, 9, 19)
    assert table.asked.startswith(
        "Ana rolled 19, for a total of 16. That includes −9 (Damage from the attack of opportunity"
    )


def test_a_penalty_of_the_roller_is_named_before_the_number_to_reach():
    table = Table("pf1", {"cmb": 6}, {"cmd": None})
    table.rule(MakeHold(ANA, BRON, "grapple"))
    table.act(ANA, "trip", BRON, 12)
    assert table.asked.startswith(
        "Ana rolled 12, for a total of 16. That includes −2 (Ana is grappled). The roll is against"
    )
