import pytest


@pytest.mark.parametrize(
    ("weapon", "chance", "counter"),
    [(None, 45, "4d8"), ("sword", 40, "5d8"), ("dagger", 50, "3d8"), ("axe", 50, "6d8")],
)
def test_it_takes_full_skill_off_the_chance_and_a_miss_allows_a_counter(
    fight, ana, bron, weapon, chance, counter
):
    bron.has(weapon=weapon, levels={"brawl": 1, "sword": 2})
    ana.does("attack", bron, 51, 13, defence="parry")
    assert fight.rolls == [("1d100", chance), (counter, 12)]
    assert (ana.stamina, fight.next) == (24, "Ana")


def test_a_counter_is_an_attack_that_costs_no_blow_and_can_bash(fight, ana, bron):
    bron.has(weapon="sword")
    ana.does("attack", bron, 99, 12, 60, 31, 8, 7, defence="parry", base=20, modifier=9)
    assert fight.needs == [29, 12, 64, None, None, None]
    assert (ana.stamina, ana.conditions, fight.order(2)) == (16, ["prone"], "AB")


def test_the_chance_is_kept_within_100_only_after_the_parry(fight, ana, bron):
    ana.does("attack", bron, 99, 13, defence="parry", modifier=46)
    assert fight.needs[0] == 96


def test_a_failed_tacklers_bash_comes_before_the_counter(fight, ana, bron):
    ana.does("tackle", bron, 99, 7, 12, 99, defence="parry")
    assert fight.rolls == [("1d100", 40), ("1d10", None), ("4d8", 12), ("1d100", 84)]


@pytest.mark.parametrize(("test", "weapon"), [(40, None), (39, "sword")])
def test_all_top_faces_destroy_the_weapon(fight, ana, bron, test, weapon):
    bron.has(weapon="sword")
    ana.does("attack", bron, 99, test, defence="parry")
    assert (bron.weapon, fight.ground) == (weapon, [])


def test_a_weapon_is_destroyed_before_the_counter_attack(fight, ana, bron):
    ana.has(dexterity=40)
    bron.has(weapon="dagger", dexterity=24)
    ana.does("attack", bron, 99, 24, 99, defence="parry")
    assert (bron.weapon, fight.needs) == (None, [50, 24, 64])


def test_a_weapon_through_a_bare_parry_wounds_the_arm_too_before_the_bash(fight, ana, bron):
    ana.has(weapon="sword")
    ana.does("attack", bron, 5, 31, 2, 1, 7, 7, defence="parry")
    assert [dice for dice, _ in fight.rolls] == ["1d100", "1d100", "1d8", "1d100", "1d8", "1d10"]
    assert (bron.stamina, bron.body, bron.conditions) == (15, 9, ["prone"])


def test_the_second_wounds_location_only_tells_whether_it_is_critical(fight, ana, bron):
    ana.has(weapon="sword")
    ana.does("attack", bron, 1, 31, 2, 90, 6, 33, defence="parry")
    assert (fight.needs[-1], bron.body, bron.conditions) == (33, 6, ["weapon-arm-disabled"])


@pytest.mark.parametrize(
    ("action", "hers", "his"),
    [
        ("attack", None, None),
        ("attack", "sword", "club"),
        ("kick", "sword", None),
        ("off-hand-attack", "sword", None),
    ],
)
def test_there_is_no_second_wound_from_fist_or_foot_or_through_a_weapon(
    ana, bron, action, hers, his
):
    ana.has(weapon=hers)
    bron.has(weapon=his)
    ana.does(action, bron, 1, 31, 2, defence="parry")
    assert bron.stamina == 22


def test_there_is_no_second_wound_for_a_fighter_put_out_by_the_first(ana, bron):
    ana.has(weapon="sword")
    bron.has(stamina=2)
    ana.does("attack", bron, 5, 31, 2, defence="parry")
    assert bron.conditions == ["unconscious"]


def test_it_needs_the_weapon_hand(ana, bron, cora):
    ana.does("grapple", cora, 1, part="weapon-arm")
    bron.cannot("attack", cora, defence="parry", because="is held")
    bron.cannot("attack", ana, defence="parry", because="holding Cora")
