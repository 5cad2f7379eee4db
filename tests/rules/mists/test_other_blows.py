def test_standing_takes_the_blow(fight, ana, bron):
    ana.cannot("stand", because="not prone")
    ana.does("attack", bron, 5, 31, 1, 7)
    bron.does("stand")
    assert (bron.conditions, fight.next) == ([], "Ana")


def test_the_held_cannot_stand(ana, bron):
    ana.does("grapple", bron, 5, 7)
    bron.cannot("stand", because="is held")


def test_standing_keeps_a_hold_that_subdues_nobody(fight, ana, bron):
    ana.does("attack", bron, 5, 31, 1, 7)
    bron.does("grapple", ana, 1)
    ana.passes()
    bron.does("stand")
    assert fight.holds == [("Bron", "Ana", "body")]


def test_picking_up_takes_the_blow(fight, ana, bron):
    ana.has(weapon="sword")
    ana.does("throw", bron, 99)
    bron.does("pick-up")
    assert (bron.weapon, fight.ground, fight.next) == ("sword", [], "Ana")
    ana.cannot("pick-up", because="no weapon")


def test_picking_up_needs_a_free_and_empty_weapon_hand(ana, bron):
    ana.has(weapon="sword")
    bron.has(weapon="club")
    ana.does("grapple", bron, 1, hands=2)
    bron.cannot("pick-up", because="armed already")
    bron.passes()
    ana.cannot("pick-up", because="holding Bron")


def test_one_of_several_weapons_must_be_named(fight, ana, bron):
    ana.has(weapon="sword")
    bron.has(weapon="club")
    ana.does("throw", bron, 99)
    bron.does("throw", ana, 99)
    ana.cannot("pick-up", because="name one")
    ana.cannot("pick-up", weapon="axe", because="axe")
    ana.does("pick-up", weapon="club")
    assert (ana.weapon, fight.ground) == ("club", ["sword"])


def test_a_carried_weapon_is_picked_up_before_one_on_the_ground(fight, ana, bron):
    ana.has(weapon="sword")
    bron.has(weapon="sword")
    ana.does("take-weapon", bron, 1)
    bron.passes()
    ana.continues(14)
    bron.passes()
    ana.does("throw", bron, 99)
    ana.does("release")
    bron.passes()
    ana.does("pick-up")
    assert (ana.weapon, fight.ground) == ("sword", ["sword"])
