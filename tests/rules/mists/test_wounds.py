import pytest


@pytest.mark.parametrize(
    ("location", "part"),
    [
        (1, "head"),
        (10, "head"),
        (11, "body"),
        (55, "body"),
        (56, "weapon-arm"),
        (67, "weapon-arm"),
        (68, "off-arm"),
        (79, "off-arm"),
        (80, "leg"),
        (100, "leg"),
    ],
)
def test_the_location_roll_names_the_part(fight, ana, bron, location, part):
    ana.does("grapple", bron, 1, location, part="random")
    assert fight.holds == [("Ana", "Bron", part)]


@pytest.mark.parametrize(("damage", "body"), [(1, 8), (3, 7), (4, 7)])
def test_a_critical_also_takes_half_the_damage_rounded_up_off_body(ana, bron, damage, body):
    ana.does("attack", bron, 1, 10, damage)
    assert (bron.stamina, bron.body, bron.conditions) == (24 - damage, body, [])


@pytest.mark.parametrize(
    ("digits", "location", "body"), [([3, 4], 4, 7), ([3, 4], 10, 9), ([], 10, 9), ([0], 7, 9)]
)
def test_the_attackers_digits_say_what_is_critical(ana, bron, digits, location, body):
    ana.has(critical_digits=digits)
    ana.does("attack", bron, 1, location, 4)
    assert bron.body == body


@pytest.mark.parametrize(
    ("die", "words"),
    [(3, "bruised ribs"), (4, "cracked ribs"), (5, "cracked ribs"), (6, "internal injury")],
)
def test_a_critical_to_the_body_rolls_for_words_only(fight, ana, bron, die, words):
    ana.does("attack", bron, 1, 20, 4, die)
    assert words in fight.log
    assert (bron.body, bron.conditions) == (7, [])


@pytest.mark.parametrize(
    ("location", "roll", "conditions", "ground"),
    [
        (60, 22, ["weapon-arm-disabled"], ["sword"]),
        (60, 23, [], []),
        (70, 22, ["off-arm-disabled"], []),
        (100, 22, ["leg-disabled", "prone"], []),
    ],
)
def test_a_critical_may_disable_a_limb(fight, ana, bron, location, roll, conditions, ground):
    bron.has(weapon="sword")
    ana.does("attack", bron, 1, location, 4, roll)
    assert (fight.rolls[-1], bron.conditions, fight.ground) == (("1d100", 22), conditions, ground)


def test_disabling_goes_by_full_body_and_is_rolled_for_a_disabled_limb_too(fight, ana, bron):
    ana.does("attack", bron, 1, 60, 4, 1)
    bron.passes()
    ana.does("attack", bron, 1, 60, 4, 1)
    assert (fight.needs[-1], bron.body, bron.conditions) == (22, 5, ["weapon-arm-disabled"])


@pytest.mark.parametrize(
    ("location", "action"),
    [
        (60, "attack"),
        (60, "throw"),
        (70, "off-hand-attack"),
        (70, "tackle"),
        (80, "kick"),
        (80, "stand"),
    ],
)
def test_a_disabled_limb_cannot_be_used(ana, bron, location, action):
    ana.does("attack", bron, 1, location, 4, 1)
    bron.cannot(action, *([] if action == "stand" else [ana]), because="disabled")


@pytest.mark.parametrize(
    ("hands", "location", "still_holds"),
    [(1, 60, True), (1, 70, False), (2, 60, False), (1, 80, False)],
)
def test_a_disabled_arm_ends_its_own_holds_and_a_disabled_leg_all(
    fight, ana, bron, hands, location, still_holds
):
    ana.does("grapple", bron, 1, hands=hands)
    bron.does("attack", ana, 1, location, 4, 1)
    assert bool(fight.holds) == still_holds


@pytest.mark.parametrize(("part", "location"), [("weapon-arm", 60), ("leg", 80)])
def test_holds_on_a_disabled_limb_stay(fight, ana, bron, cora, part, location):
    ana.does("grapple", cora, 1, part=part)
    bron.does("attack", cora, 1, location, 4, 1)
    assert fight.holds == [("Ana", "Cora", part)]


@pytest.mark.parametrize(
    ("stamina", "body", "left", "condition"),
    [(3, 9, (0, 7), "unconscious"), (24, 1, (20, 0), "dead"), (3, 2, (0, 0), "dead")],
)
def test_a_critical_counts_in_full_and_going_out_skips_the_rest(
    ana, bron, stamina, body, left, condition
):
    bron.has(stamina=stamina, body=body)
    ana.does("attack", bron, 5, 60, 4)
    assert ((bron.stamina, bron.body), bron.conditions) == (left, [condition])


def test_a_fighter_who_is_out_has_no_weapon_holds_or_blows_and_is_no_target(fight, ana, bron, cora):
    bron.has(stamina=1, weapon="sword")
    ana.does("grapple", bron, 1)
    bron.does("grapple", ana, 1)
    cora.does("attack", bron, 1, 31, 1)
    assert (fight.holds, fight.ground, fight.order(3)) == ([], ["sword"], "ACA")
    ana.cannot("attack", bron, because="out of the fight")
