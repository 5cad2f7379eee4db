import pytest


@pytest.mark.parametrize(("armor", "chance"), [(3, 84), (4, 48)])
def test_a_matrix_cell_changes_its_own_column_only(fight, ana, bron, armor, chance):
    fight.edit("matrix", "fist", "3", 70)
    bron.has(armor=armor)
    ana.does("attack", bron, 99)
    assert fight.needs == [chance]


@pytest.mark.parametrize(
    ("rows", "chance"),
    [({"two-hands-arm": 60}, 64), ({"two-hands-arm": 60, "one-hand-arm": 0}, 14)],
)
def test_one_hand_is_ten_less_than_two_until_it_is_edited_itself(fight, ana, bron, rows, chance):
    for row, value in rows.items():
        fight.edit("matrix", row, "0", value)
    ana.does("grapple", bron, 99, hands=1, part="off-arm")
    assert fight.needs == [chance]


def test_an_own_weapon_has_its_row_length_damage_style_and_blows(fight, ana, bron):
    for column, value in (("blows", 1), ("length", 9), ("damage", "2d6+1")):
        fight.edit("weapons", "halberd", column, value)
    fight.edit("matrix", "halberd", "0", 30)
    bron.has_only(weapon="halberd", levels={"halberd": 2})
    bron.does("attack", ana, 1, 31, 7)
    assert fight.rolls == [("1d100", 54), ("1d100", None), ("2d6", None)]
    assert (ana.stamina, fight.order(5)) == (16, "AAAAB")


def test_the_fists_base_blows_set_the_bare_handed_counters(fight, ana, bron):
    fight.edit("weapons", "fist", "blows", 6)
    ana.does("attack", bron, 99, 99, defence="off-hand-parry")
    assert fight.rolls == [("1d100", 50), ("1d100", 64)]


@pytest.fixture
def tusked(fight, bron):
    fight.edit("weapons", "tusks", "natural", True)
    fight.edit("weapons", "tusks", "blows", 3)
    bron.has(weapon="tusks")


@pytest.mark.parametrize("tactic", ["disarm", "take-weapon"])
def test_a_natural_weapon_cannot_be_taken(ana, bron, tusked, tactic):
    ana.cannot(tactic, bron, because="no weapon")


def test_a_natural_weapon_is_never_destroyed_or_dropped(fight, ana, bron, tusked):
    bron.has(stamina=5)
    ana.does("attack", bron, 99, 40, defence="parry")
    ana.passes()
    bron.does("throw", ana, 99)
    ana.does("attack", bron, 1, 60, 4, 1)
    bron.passes()
    ana.does("attack", bron, 1, 31, 1)
    assert (bron.conditions, bron.weapon, fight.ground) == (["unconscious"], "tusks", [])


def test_the_bash_table_can_be_edited(fight, ana, bron):
    fight.edit("bash", "staggered", "to", 9)
    fight.edit("bash", "down", "from", 10)
    assert ana.odds("throw", bron) == "413/1000"
    ana.does("grapple", bron, 5, 4)
    assert bron.conditions == ["prone"]


def test_the_locations_can_be_edited(fight, ana, bron):
    fight.edit("locations", "head", "to", 30)
    fight.edit("locations", "body", "from", 31)
    ana.does("grapple", bron, 1, 30, part="random")
    assert fight.holds == [("Ana", "Bron", "head")]


def test_the_injuries_can_be_reworded(fight, ana, bron):
    fight.edit("torso", "grave", "words", "a burst spleen")
    ana.does("attack", bron, 1, 20, 1, 6)
    assert "a burst spleen" in fight.log


@pytest.mark.parametrize(
    ("cell", "because"),
    [
        (("locations", "head", "to", 9), "gap"),
        (("locations", "head", "from", 2), "gap"),
        (("locations", "leg", "to", 99), "gap"),
        (("locations", "head", "to", 11), "overlap"),
        (("bash", "down", "from", 14), "gap"),
        (("bash", "down", "from", 12), "overlap"),
        (("torso", "serious", "to", 3), "backwards"),
        (("matrix", "fist", "11", 50), "No table has"),
        (("matrix", "halberd", "0", 50), "No table has"),
        (("matrix", "fist", "0", "high"), "whole number"),
        (("weapons", "sword", "damage", "lots"), "not dice"),
        (("weapons", "grapple", "blows", 2), "name of a weapon"),
    ],
)
def test_an_edit_that_cannot_be_played_by_is_refused(fight, bron, cell, because):
    fight.edit(*cell)
    fight.cannot_start(because)
