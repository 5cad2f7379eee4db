import pytest

# The action, its details, Bron's chance when not held, and the dice of a miss.
COLUMNS = {
    "attack": ("attack", {}, 64, [99]),
    "off-hand-attack": ("off-hand-attack", {}, 57, [99]),
    "kick": ("kick", {}, 46, [99]),
    "one-handed": ("grapple", {"hands": 1}, 49, [99]),
    "two-handed": ("grapple", {"hands": 2}, 59, [99]),
    "tackle": ("tackle", {}, 54, [99, 1]),
}
TABLE = {
    "head": (5, 5, None, 5, 5, 0),
    "weapon-arm": (None, 10, 5, 5, None, None),
    "off-arm": (10, None, 5, 5, None, None),
    "body": (-10, -10, None, -5, -5, -5),
    "leg": (-5, -5, None, 0, 0, None),
}
CELLS = [(part, *cell) for part, row in TABLE.items() for cell in zip(COLUMNS, row)]


def assert_cell(fight, victim, target, column, modifier):
    action, details, chance, miss = COLUMNS[column]
    if modifier is None:
        victim.cannot(action, target, *miss, **details, because="is held")
    else:
        victim.does(action, target, *miss, **details)
        assert fight.needs[0] == chance + modifier


@pytest.mark.parametrize("against", ["the holder", "another"])
@pytest.mark.parametrize(("part", "column", "modifier"), CELLS)
def test_the_part_held_sets_the_victims_options(
    fight, ana, bron, cora, part, column, modifier, against
):
    ana.does("grapple", bron, 1, part=part)
    assert_cell(fight, bron, ana if against == "the holder" else cora, column, modifier)


@pytest.mark.parametrize(
    ("first", "second", "column", "modifier"),
    [
        ("head", "body", "attack", -10),
        ("body", "leg", "attack", -10),
        ("off-arm", "head", "attack", 5),
        ("head", "head", "two-handed", 5),
        ("weapon-arm", "off-arm", "kick", 5),
        ("weapon-arm", "leg", "kick", None),
        ("head", "weapon-arm", "attack", None),
        ("body", "leg", "tackle", None),
        ("weapon-arm", "leg", "one-handed", 0),
    ],
)
def test_under_several_holds_all_must_allow_it_and_the_lowest_counts(
    fight, ana, bron, cora, first, second, column, modifier
):
    cora.has(dexterity=13)
    ana.does("grapple", bron, 1, part=first)
    cora.does("grapple", bron, 1, part=second)
    assert_cell(fight, bron, ana, column, modifier)


@pytest.mark.parametrize(
    ("tactic", "chance"),
    [
        ("grab-and-strike", 42),
        ("take-weapon", 32),
        ("disarm", 59),
        ("throw", 59),
        ("subdue", 59),
        ("break-bone", 49),
        ("tackle-and-pin", 54),
        ("bear-hug", 47),
    ],
)
def test_every_tactic_takes_the_column_of_its_family(fight, ana, bron, tactic, chance):
    ana.has(weapon="club")
    is_tackle = tactic in ("tackle-and-pin", "bear-hug")
    ana.does("grapple", bron, 1, part="head")
    bron.does(tactic, ana, *([99, 1] if is_tackle else [99]))
    assert fight.needs[0] == chance + (0 if is_tackle else 5)


def test_the_table_counts_for_a_counter_attack(fight, ana, bron, cora):
    ana.does("grapple", cora, 1)
    bron.does("attack", cora, 99, 6, 99, defence="parry")
    assert fight.needs == [50, 6, 54]
