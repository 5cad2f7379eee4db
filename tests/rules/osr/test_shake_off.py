import pytest

from rules.analysis.work import finished
from rules.engine.definitions.aims import FREED
from rules.engine.moves.edits import MakeHold
from rules.text.ways import resisted, ways_to
from tests.support.table import ANA, BRON, CORA, Table


def pile(fight, victim, *strengths):
    fight.settings(pile_on=True, initiative="table")
    holders = [fight.join(f"Kobold {n}", strength=s) for n, s in enumerate(strengths, 1)]
    for holder in holders:
        holder.does("grab", victim, 20)
    return holders


@pytest.mark.parametrize(
    ("die", "left"), [(5, []), (4, ["Kobold 2"]), (3, ["Kobold 1", "Kobold 2"])]
)
def test_one_die_is_judged_against_each_hold_with_its_own_bonus(fight, ana, die, left):
    pile(fight, ana, 6, 12)
    ana.does("shake-off", die)
    assert (fight.rolls, [hold[0] for hold in fight.holds]) == ([("1d6", 5)], left)


@pytest.mark.parametrize(("holders", "need"), [(1, 5), (2, 5), (3, 6), (4, 6), (5, 7), (8, 8)])
def test_every_two_holders_past_the_first_take_1_off(fight, ana, holders, need):
    pile(fight, ana, *[10] * holders)
    ana.does("shake-off", 6)
    assert (fight.needs, len(fight.holds)) == ([need], 0 if need <= 6 else holders)


def test_an_edge_and_the_gms_thumb_count_and_strength_only_if_opposed(fight, ana):
    pile(fight, ana, 6, 6)
    fight.settings(opposed_escape=False)
    ana.has(dexterity=15)
    ana.does("shake-off", 2, edge=["dexterity", "dexterity"], die_modifier=2)
    assert (fight.needs, fight.holds) == ([2], [])


@pytest.mark.parametrize(("die", "conditions"), [(5, []), (4, ["prone"])])
def test_one_who_was_held_down_gets_up_if_no_hold_is_left(fight, ana, die, conditions):
    weak, _ = pile(fight, ana, 6, 12)
    weak.does("takedown", ana, 20, 6)
    ana.does("shake-off", die)
    assert ana.conditions == conditions


def test_it_takes_the_whole_turn(fight, ana, bron):
    fight.settings(pile_on=True)
    bron.has(attacks=3)
    ana.does("grab", bron, 10)
    bron.does("shake-off", 1)
    assert fight.next == "Ana"


def test_it_needs_a_hold_and_the_setting(fight, ana, bron):
    ana.cannot("shake-off", 6, because="Ana is not held")
    ana.does("grab", bron, 10)
    bron.cannot("shake-off", 6, because="Piling on is not in force")


def held_by_two(**settings):
    table = Table("osr", {}, {"strength": 6}, {"strength": 12}, **settings)
    table.rule(MakeHold(BRON, ANA, "grab"))
    table.rule(MakeHold(CORA, ANA, "grab"))
    return table


def test_it_is_offered_first_with_the_setting_and_not_at_all_without():
    assert held_by_two(pile_on=True).options(ANA, BRON)[0].label == "Shake off"
    assert "Shake off" not in [option.label for option in held_by_two().options(ANA, BRON)]


def test_its_preview_and_its_place_among_the_ways_to_get_free():
    table = held_by_two(pile_on=True)
    assert [(p.faces(), p.words) for p in table.preview(ANA, "shake-off").table] == [
        ("5+", "every hold ends"),
        ("4", "only the easier holds end"),
        ("1–3", ""),
    ]
    way = finished(ways_to(table.ruleset, table.position, ANA, BRON, FREED))[0]
    assert (way.option.label, way.figure.percent()) == ("Shake off", "50%")
    assert finished(resisted(*table.question(ANA, "shake-off")))[1] == "33%"
