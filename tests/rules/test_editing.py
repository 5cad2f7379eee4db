"""Editing a fighter: their weapon wherever it is, their wounds, and the numbers that follow."""

from dataclasses import replace

import pytest

from rules.engine.moves.edits import (
    AddNote,
    Arm,
    ChangeMeter,
    Drop,
    EditSheet,
    Join,
    MakeHold,
    SetHouse,
)
from rules.engine.running.weapons import sheet_in_hand
from rules.engine.state.position import Bound, Cell
from rules.engine.values.dice import Dice
from rules.errors import NotAllowed
from rules.formats import save
from rules.games.catalogue import about
from rules.games.common.setup import Recruit
from tests.support.table import ANA, BRON, Table


def edit(table, who, **changes):
    fighter = table.position.fighter(who)
    table.rule(EditSheet(who, replace(fighter, sheet=replace(sheet_in_hand(fighter), **changes))))


@pytest.fixture
def disarmed():
    table = Table("osr", {}, {"weapon": {"name": "sword"}}, initiative="table")
    table.rule(Drop(BRON))
    return table


def sharper(table, who):
    return replace(sheet_in_hand(table.position.fighter(who)).weapon, damage=Dice(2, 6))


def test_editing_a_dropped_weapon_changes_it_where_it_lies(disarmed):
    sword = sharper(disarmed, BRON)
    edit(disarmed, BRON, weapon=sword)
    assert (disarmed.position.fighter(BRON).weapon, disarmed.position.ground) == (None, (sword,))


def test_editing_a_weapon_that_another_has_taken_changes_it_in_their_hand(disarmed):
    disarmed.act(ANA, "pick-up")
    sword = sharper(disarmed, BRON)
    edit(disarmed, BRON, weapon=sword)
    assert [fighter.weapon for fighter in disarmed.position.fighters] == [sword, None]


def test_a_picked_up_weapon_is_on_its_holders_sheet_and_is_not_theirs_in_a_rematch(disarmed):
    disarmed.act(ANA, "pick-up")
    edit(disarmed, ANA, hp=9)
    edit(disarmed, ANA, weapon=sharper(disarmed, ANA))
    ana = disarmed.position.fighter(ANA)
    assert (str(ana.weapon.damage), ana.sheet.weapon, disarmed.position.ground) == ("2d6", None, ())


@pytest.mark.parametrize(
    "naming",
    [{"multiattack": "2 whip"}, {"moves": [{"name": "Lash", "roll": "attack", "weapon": "whip"}]}],
)
def test_a_sheet_that_names_its_weapon_keeps_it_while_another_is_borrowed(naming):
    armed = [{"weapons": [{"name": name}]} for name in ("whip", "club")]
    table = Table("5e", armed[0] | naming, armed[1], initiative="table")
    table.rule(Arm(ANA, table.position.fighter(BRON).weapon))
    table.ruleset.validators.sheet(sheet_in_hand(table.position.fighter(ANA)), table.position.house)
    whip = sharper(table, ANA)
    edit(table, ANA, weapon=whip)
    ana = table.position.fighter(ANA)
    assert (str(whip), str(ana.weapon), table.position.ground) == ("whip", "club", (whip,))


def test_a_weapon_that_its_taker_has_edited_is_still_its_owners(disarmed):
    disarmed.act(ANA, "pick-up")
    sword = sharper(disarmed, ANA)
    edit(disarmed, ANA, weapon=sword)
    assert disarmed.position.fighter(BRON).sheet.weapon == sword
    for changed in (replace(sword, damage=Dice(1, 4)), replace(sword, name="sabre")):
        edit(disarmed, BRON, weapon=changed)
        assert [fighter.weapon for fighter in disarmed.position.fighters] == [changed, None]


def test_editing_a_weapon_like_one_that_was_dropped_leaves_that_one_its_owners(disarmed):
    sword = disarmed.position.fighter(BRON).sheet.weapon
    disarmed.rule(Arm(ANA, sword))
    edit(disarmed, ANA, weapon=sharper(disarmed, ANA))
    assert (disarmed.position.fighter(BRON).sheet.weapon, disarmed.position.ground) == (
        sword,
        (sword,),
    )


def test_changing_a_dropped_weapon_beyond_the_mists_makes_no_second_one():
    table = Table("mists", {}, {"weapon": "sword"})
    table.rule(Drop(BRON))
    edit(table, BRON, weapon="axe")
    assert (table.position.fighter(BRON).weapon, table.position.ground) == (None, ("axe",))


def offered(table):
    return [label for offer in table.offers for label, _ in offer.choices]


def test_healing_one_who_was_marked_down_offers_to_bring_them_round():
    table = Table("osr", {}, {"hp": 17})
    table.rule(ChangeMeter(BRON, "hp", 9))
    table.mark(BRON, "down")
    assert offered(table) == []
    table.rule(ChangeMeter(BRON, "hp", -3))
    assert offered(table) == ["Bring Bron round"]
    table.rule(table.offers[0].choices[0][1])
    assert table.facts(BRON) == {"hp": 11, "weapon": None, "conditions": ["prone"]}


def test_so_does_raising_the_hit_points_of_one_at_0_and_the_offer_then_passes():
    table = Table("osr", {}, {})
    table.rule(ChangeMeter(BRON, "hp", 6))
    edit(table, BRON, hp=17)
    assert offered(table) == ["Bring Bron round"]
    table.rule(AddNote("Leave him."))
    assert offered(table) == []


@pytest.fixture
def quick_swords():
    return about("mists").rules().schema.house.record((Cell("weapons", "sword", "blows", 5),))


def knight():
    return next(r for r in about("mists").setup().ready_opponents() if r.name == "Knight")


def test_a_ready_opponent_follows_the_tables_of_the_fight_that_they_start_or_join(quick_swords):
    table = Table("mists", {}, {})
    recruit = table.ruleset.recruit(1, "Knight", "Foes", knight().sheet)
    assert table.ruleset.opening(quick_swords, [recruit]).fighter(1).sheet.blows == 5
    table.rule(Join((recruit,), quick_swords))
    assert table.position.fighters[-1].sheet.blows == 5


def test_a_derived_number_follows_until_it_is_typed_over(quick_swords):
    table = Table("mists", {"weapon": "sword"}, {"weapon": "sword", "blows": 3})
    table.rule(SetHouse(quick_swords))
    assert [fighter.sheet.blows for fighter in table.position.fighters] == [5, 3]
    edit(table, ANA, strength=20)
    assert table.position.fighter(ANA).sheet.vigor == 10


def test_a_saved_fighter_still_follows_and_one_from_the_first_release_does_not(quick_swords):
    ruleset = about("mists").rules()
    for derived, blows in ((knight().sheet.derived, 5), ((), 3)):
        line = save.recruit_line(
            ruleset, Recruit("Knight", replace(knight().sheet, derived=derived))
        )
        assert ruleset.refreshed(save.read_recruit(line)[1].sheet, quick_swords).blows == blows


@pytest.mark.parametrize(("attacks", "left"), [(3, 2), (2, 1)])
def test_raising_the_acting_fighters_actions_leaves_them_all_but_those_used(attacks, left):
    table = Table("osr", {"attacks": 2}, {})
    table.act(ANA, "attack", BRON, 1)
    edit(table, ANA, attacks=attacks)
    assert (table.position.actor, table.position.actions_left) == (ANA, left)


def test_lowering_them_to_those_used_ends_the_turn():
    table = Table("osr", {"attacks": 2}, {})
    table.act(ANA, "attack", BRON, 1)
    edit(table, ANA, attacks=1)
    assert table.position.actor == BRON


def test_changing_a_number_keeps_what_is_known_of_those_whose_names_begin_alike():
    table = Table("5e", {}, {})
    kept = ("+2:acrobatics", "+1:ac*5+2:acrobatics*7")
    forgotten = ("+2:ac", "+1:athletics*5+2:ac*7", "+2:weapon.bonus")
    bounds = tuple(Bound(key, 1, 9) for key in kept + forgotten)
    after = replace(table.position, bounds=bounds).forgetting(BRON, ["ac", "weapon"])
    assert tuple(bound.key for bound in after.bounds) == kept


def test_the_gm_cannot_have_a_swallower_swallowed_by_its_own_victim():
    table = Table("pf1", {}, {})
    table.rule(MakeHold(BRON, ANA, "swallow"))
    with pytest.raises(NotAllowed, match="Ana is inside another"):
        table.rule(MakeHold(ANA, BRON, "swallow"))
