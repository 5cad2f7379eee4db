import pytest


@pytest.fixture
def hugged(ana, bron):
    """Ana has pinned Bron's arms, and it is her turn again."""
    bron.has(weapon={"name": "sword"})
    ana.does("bearhug", bron, 10, 5)
    bron.passes()


@pytest.mark.parametrize(
    ("manoeuvre", "dice"),
    [
        ("disarm", [10, 5]),
        ("takedown", [10, 4]),
        ("trip", [10, 4]),
        ("pin-limb", [9]),
        ("attack", [10, 1]),
    ],
)
def test_a_plain_grab_a_miss_or_an_attack_leaves_the_hold_as_it_is(
    fight, ana, bron, hugged, manoeuvre, dice
):
    ana.does(manoeuvre, bron, *dice)
    assert (fight.holds, bron.conditions) == ([("Ana", "Bron", "bearhug", "body")], ["arms-pinned"])


@pytest.mark.parametrize(
    ("manoeuvre", "die", "part"),
    [("choke", 4, "body"), ("pin-limb", 5, "weapon-arm"), ("takedown", 5, "body")],
)
def test_any_other_hold_replaces_the_old_one(fight, ana, bron, hugged, manoeuvre, die, part):
    ana.does(manoeuvre, bron, 10, die)
    assert fight.holds == [("Ana", "Bron", manoeuvre, part)]
    assert "arms-pinned" not in bron.conditions


@pytest.mark.parametrize("action", ["attack", "grab", "trip", "improvise"])
def test_acting_against_anyone_else_lets_go_even_on_a_miss(fight, ana, cora, hugged, action):
    cora.passes()
    ana.does(action, cora, 2)
    assert fight.holds == []


def test_letting_go_costs_nothing(fight, ana, bron, hugged):
    ana.does("release")
    assert (fight.holds, bron.conditions, fight.next) == ([], [], "Ana")


def test_a_holder_may_let_go_out_of_turn(fight, ana, bron):
    ana.does("grab", bron, 10)
    ana.does("release", bron)
    assert (fight.holds, fight.next) == ([], "Bron")


def test_only_a_holder_lets_go(ana, bron):
    ana.cannot("release", bron, because="not holding")


def test_a_held_fighter_uses_manoeuvres_only_on_a_holder(ana, bron, cora):
    ana.does("grab", bron, 10)
    bron.cannot("trip", cora, because="only grapple a holder")


@pytest.mark.parametrize("action", ["attack", "improvise"])
def test_a_held_fighter_may_attack_or_improvise_against_anyone(fight, ana, bron, cora, action):
    ana.does("bearhug", bron, 10, 4)
    bron.does(action, cora, 9)
    assert fight.needs == [10]


@pytest.mark.parametrize("action", ["attack", "improvise"])
def test_pinned_arms_reach_only_a_holder(ana, bron, cora, action):
    ana.does("bearhug", bron, 10, 5)
    bron.cannot(action, cora, because="only reach a holder")


@pytest.mark.parametrize("second", [["bearhug", 10, 5], ["grab", 10]])
def test_pinned_arms_count_once_and_reach_any_holder(fight, ana, bron, cora, second):
    ana.does("bearhug", cora, 10, 5)
    bron.does(second[0], cora, *second[1:])
    cora.does("choke", bron, 11)
    assert fight.needs == [12]


def test_each_of_several_holds_crushes(ana, bron, cora):
    cora.has(strength=9, constitution=9)
    ana.does("bearhug", cora, 10, 1)
    bron.does("choke", cora, 10, 1)
    cora.passes()
    ana.passes()
    assert cora.hp == 2
