from tests.support.scripting import all_pass


def test_it_is_the_foot_at_half_skill_with_dexterity(fight, ana, bron):
    ana.has(dexterity=19, levels={"brawl": 3})
    bron.has(armor=2)
    ana.does("kick", bron, 1, 31, 6)
    assert fight.rolls == [("1d100", 34 + 9 + 7), ("1d100", None), ("1d6", None)]
    assert bron.stamina == 18


def test_it_is_not_allowed_in_the_two_blows_after_a_kick_even_one_that_missed(fight, ana, bron):
    ana.does("kick", bron, 51)
    for _ in range(2):
        bron.passes()
        ana.cannot("kick", bron, because="kicked")
        ana.passes()
    bron.passes()
    ana.does("kick", bron, 51)
    assert (fight.needs, bron.stamina) == ([50], 24)


def test_a_spent_blow_counts_towards_the_wait(fight, ana, bron):
    ana.does("kick", bron, 51)
    bron.does("attack", ana, 99, 32, defence="parry")
    bron.passes()
    ana.cannot("kick", bron, because="kicked")
    all_pass(ana, bron)
    assert ana.odds("kick", bron) == "1/2"


def test_a_lost_blow_counts_towards_the_wait(ana, bron):
    ana.does("kick", bron, 51)
    ana.commits("attack", bron)
    bron.does("grapple", ana, 1, part="weapon-arm")
    bron.passes()
    ana.cannot("kick", bron, because="kicked")
    all_pass(ana, bron)
    assert ana.odds("kick", bron) == "11/20"


def test_it_needs_no_hands(ana, bron):
    ana.does("grapple", bron, 1)
    bron.passes()
    assert ana.odds("kick", bron) == "1/2"
