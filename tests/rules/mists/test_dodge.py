import pytest


@pytest.mark.parametrize(("dexterity", "levels", "score"), [(12, 0, 14), (17, 0, 17), (12, 2, 16)])
def test_passing_a_test_at_a_tenth_of_the_chance_makes_it_miss_unrolled(
    fight, ana, bron, dexterity, levels, score
):
    bron.has(dexterity=dexterity, levels={"dodge": levels})
    ana.does("attack", bron, score, defence="dodge", modifier=5)
    assert (fight.rolls, bron.stamina, fight.next) == ([("6d8", score)], 24, "Ana")


def test_failure_adds_ten_to_the_chance(fight, ana, bron):
    ana.does("attack", bron, 15, 74, 31, 2, defence="dodge")
    assert (fight.needs[:2], bron.stamina) == ([14, 74], 22)


def test_the_difficulty_is_taken_before_the_chance_is_kept_within_100(fight, ana, bron):
    ana.does("attack", bron, 50, 99, 31, 1, defence="dodge", modifier=60)
    assert fight.rolls[:2] == [("12d8", 14), ("1d100", 100)]


@pytest.mark.parametrize("modifier", [-55, -90])
def test_a_chance_under_ten_is_dodged_without_any_roll(fight, ana, bron, modifier):
    ana.does("attack", bron, defence="dodge", modifier=modifier)
    assert (bron.stamina, fight.next) == (24, "Ana")


def test_a_dodged_tackle_bashes_the_attacker(ana, bron):
    ana.does("tackle", bron, 14, 7, defence="dodge")
    assert ana.conditions == ["prone"]


def test_the_prone_cannot_dodge(ana, bron):
    ana.does("attack", bron, 5, 31, 1, 7)
    bron.passes()
    ana.cannot("attack", bron, defence="dodge", because="Bron is prone")


def test_neither_holder_nor_victim_can_dodge(ana, bron, cora):
    ana.does("grapple", cora, 1)
    bron.cannot("attack", ana, defence="dodge", because="Ana is holding")
    bron.cannot("attack", cora, defence="dodge", because="Cora is held")
