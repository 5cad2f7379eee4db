def test_it_takes_combat_and_half_the_brawl_bonus_off_the_chance(fight, ana, bron):
    bron.has(weapon="axe", levels={"brawl": 3, "axe": 5})
    ana.does("attack", bron, 44, 13, defence="off-hand-parry")
    assert (fight.rolls, fight.next) == ([("1d100", 64 - 14 - 7), ("2d8", 12)], "Ana")


def test_the_counter_is_made_with_the_weapon(fight, ana, bron):
    bron.has(weapon="axe")
    ana.does("attack", bron, 99, 12, 59, 31, 10, defence="off-hand-parry")
    assert (fight.needs[2], ana.stamina) == (59, 14)


def test_all_top_faces_destroy_nothing(ana, bron):
    bron.has(weapon="axe")
    ana.does("attack", bron, 99, 16, defence="off-hand-parry")
    assert bron.weapon == "axe"


def test_no_counter_is_rolled_for_a_defender_who_may_not_attack(fight, ana, bron, cora):
    ana.does("grapple", cora, 1, part="weapon-arm")
    bron.does("attack", cora, 99, defence="off-hand-parry")
    assert fight.rolls == [("1d100", 50)]


def test_a_weapon_that_gets_through_wounds_the_off_arm_too(ana, bron):
    ana.has(weapon="sword")
    bron.has(weapon="club")
    ana.does("attack", bron, 1, 31, 2, 10, 4, 22, defence="off-hand-parry")
    assert (bron.stamina, bron.conditions, bron.weapon) == (18, ["off-arm-disabled"], "club")


def test_it_needs_the_off_hand(ana, bron, cora):
    ana.does("grapple", cora, 1, part="off-arm")
    bron.cannot("attack", cora, defence="off-hand-parry", because="is held")
