from tests.support.scripting import plan


def test_the_blow_must_be_the_one_committed_to_and_only_that_blow(fight, ana, bron, cora):
    bron.commits("grapple", ana, part="leg")
    ana.passes()
    bron.cannot("pass", because="committed")
    bron.cannot("grapple", cora, part="leg", because="committed")
    bron.cannot("grapple", ana, part="head", because="committed")
    bron.cannot("grapple", ana, part="leg", hands=1, because="committed")
    bron.does("grapple", ana, 99, part="leg", modifier=3)
    assert fight.needs == [52]
    assert fight.order(4) == "CABC"


def test_the_blow_is_lost_if_it_is_no_longer_allowed(fight, ana, bron):
    bron.commits("attack", ana)
    ana.does("grapple", bron, 1, part="weapon-arm")
    assert fight.order(3) == "ABA"


def test_the_blow_is_lost_if_its_target_is_out(fight, ana, bron, cora):
    cora.has(stamina=1)
    bron.commits("attack", cora)
    ana.does("attack", cora, 1, 31, 1)
    assert fight.next == "Ana"


def test_it_waits_for_a_blow_that_is_not_spent(ana, bron):
    bron.commits("kick", ana)
    ana.does("attack", bron, 99, 13, defence="parry")
    ana.passes()
    bron.cannot("pass", because="committed")


def test_it_must_be_allowed_when_it_is_made(ana, bron):
    ana.does("grapple", bron, 1, part="weapon-arm")
    bron.cannot("commit", to=plan("attack", ana), because="is held")


def test_nobody_commits_twice(ana, bron):
    bron.commits("attack", ana)
    bron.cannot("commit", to=plan("kick", ana), because="committed already")


def test_it_abandons_a_tactic_only_when_the_blow_comes(fight, ana, bron):
    ana.does("bear-hug", bron, 1)
    ana.commits("attack", bron)
    assert fight.holds == [("Ana", "Bron", "body")]
    bron.passes()
    ana.does("attack", bron, 99)
    assert fight.holds == []


def test_committing_to_something_else_saves_the_blow_that_a_step_would_lose(fight, ana, bron):
    ana.does("throw", bron, 1)
    ana.commits("kick", bron)
    bron.does("grapple", ana, 1, part="off-arm")
    ana.does("kick", bron, 99)
    assert fight.needs == [55]


def test_the_hands_committed_to_stay_as_they_were_when_the_weapon_is_lost(fight, ana, bron):
    bron.has(weapon="sword")
    ana.does("disarm", bron, 1, part="leg")
    bron.passes()
    bron.commits("grapple", ana)
    ana.continues(14)
    bron.cannot("grapple", ana, 99, hands=2, because="committed")
    bron.does("grapple", ana, 99, hands=1)
    assert fight.needs == [49]
