"""A label is never a name, and a name that is not sure says so."""

import pytest

from tests.support import import_probes, roster_probes

ROWS = (
    ("Size/Type", "Large Giant"),
    ("Hit Dice", "6d8+12 (39 hp)"),
    ("Initiative", "+0"),
    ("Armor Class", "14 (-1 size, +5 natural), touch 9, flat-footed 14"),
    ("Base Attack/Grapple", "+4/+13"),
    ("Attack", "Slam +8 melee (1d8+5)"),
    ("Full Attack", "Slam +8 melee (1d8+5)"),
    ("Abilities", "Str 20, Dex 10, Con 15, Int 5, Wis 9, Cha 6"),
)
LAYOUTS = [
    "{}:\t{}",
    "{}: {}",
    "{}:    {}",
    "{}\t{}",
    "{}    {}",
    "{} | {}",
    "| **{}:** | {} |",
    "{}:\n{}",
]


def table(layout="{}:\t{}", rows=ROWS):
    return "\n".join(layout.format(*row) for row in rows)


@pytest.fixture(scope="module")
def names(wasm):
    return lambda game, text: [tuple(n) for n in wasm.agreed(import_probes.names, game, text)]


def test_a_name_says_whether_it_is_a_guess(names):
    assert names("osr", "Guard: AC 7, HD 1") == [("Guard", False)]
    assert names("osr", "In the hall there is a guard (AC 7, HD 1)") == [("guard", True)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_tables_in_a_row_are_named_by_the_lines_above_them(wasm, names, layout, gap):
    text = f"Slag Brute\n{table(layout)}{gap}Ash Brute\n{table(layout)}"
    assert names("3.5", text) == [("Slag Brute", False), ("Ash Brute", False)]
    found = wasm.agreed(roster_probes.from_paste, "3.5", {}, text)["fighters"]
    numbers = [(f["size"], f["hp"], f["ac"], f["grapple"], f["strength"]) for f in found]
    assert numbers == [("large", 39, 14, 13, 20)] * 2


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_with_no_name_line_has_no_name(names, layout):
    assert names("3.5", f"{table(layout)}\n{table(layout)}") == [(None, False)] * 2


@pytest.mark.parametrize("last", [("Treasure", "Standard"), ("Favourite Food", "Iron Ore")])
def test_the_last_row_of_one_table_does_not_name_the_next(names, last):
    text = f"Slag Brute\n{table(rows=(*ROWS, last))}\n{table()}"
    assert names("3.5", text) == [("Slag Brute", False), (None, False)]


@pytest.mark.parametrize(
    "head",
    [
        "Slag Brute\nSize and Type:\tLarge Giant",
        "Slag Brute\nSize / Type: Large Giant",
        "Slag Brute\nSize/Type:\tCE Large Giant",
        "Slag Brute\nChaotic Evil Large Giant",
        "Slag Brute\nType: Giant\nSize: Large",
        "Name:\tSlag Brute\nSize/Type:\tLarge Giant",
        "Name: Slag Brute; Size: Large",
        "| | Slag Brute |\n|---|---|\n| Size/Type | Large Giant |",
    ],
)
def test_what_leads_up_to_the_size_is_no_part_of_the_name(names, head):
    assert names("3.5", f"{head}\n{table(rows=ROWS[1:])}") == [("Slag Brute", False)]


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Combat\nIt fights until it falls.", "Combat"),
        ("Feats: Power Attack,\nImproved Trip", "Improved Trip"),
        ("Treasure Golem", "Treasure Golem"),
    ],
)
def test_a_name_that_may_belong_to_the_block_before_is_a_guess(names, above, name):
    text = f"Slag Brute\n{table()}\n{above}\n{table()}"
    assert names("3.5", text) == [("Slag Brute", False), (name, True)]


@pytest.mark.parametrize("head", ["Slag Brute\nBuild:\tLarge Giant", "Slag Brute: Large Giant"])
def test_words_before_the_size_may_be_a_name_or_an_unknown_label(names, head):
    assert names("3.5", f"{head}\n{table(rows=ROWS[1:])}") == [("Slag Brute", True)]


def test_blocks_on_one_line_keep_their_whole_names(names):
    text = "Slag Brute: Large giant; AC 14; hp 39\nAsh Brute: Large giant; AC 14; hp 39"
    assert names("3.5", text) == [("Slag Brute", False), ("Ash Brute", False)]


@pytest.mark.parametrize("game", ["5e", "pf1", "pf2"])
def test_the_other_games_take_no_label_for_a_name(names, game):
    block = "Size:\tLarge\nAC:\t14\nHP:\t39\nSpeed:\t30 ft."
    assert names(game, f"Slag Brute\n{block}\n{block}") == [("Slag Brute", False), (None, False)]


def test_of_several_rows_called_name_the_first_is_a_guess(names):
    text = "name: Slag Brute\nabilities:\n- name: Crush\nac: 14\nhp: 39"
    assert names("pf2", text) == [("Slag Brute", True)]


def test_creatures_side_by_side_have_sure_names_whatever_notes_follow(names):
    rows = table("{0}:\t{1}\t{1}")
    text = f"\tSlag Brute\tAsh Brute\n{rows}\nCombat\nThey fight to the end."
    assert names("3.5", text) == [("Slag Brute", False), ("Ash Brute", False)]
