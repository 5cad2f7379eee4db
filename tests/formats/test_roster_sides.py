"""Sides that differ only in case are one side."""

import pytest

from tests.support import import_probes, roster_probes


@pytest.mark.parametrize(
    ("name", "side"),
    [
        ("PARTY", "Party"),
        ("ÉQUIPE", "Équipe"),
        ("ŁOWCY ŻMIJ", "łowcy żmij"),
        ("NGƯỜI", "Người"),
        ("STRASSE", "Straße"),
        ("KIRMIZI EKİP", "Kırmızı ekip"),
        ("ΗΡΩΕΣ", "Ήρωες"),
        ("ЇЖАКИ ЁЛКИ", "Їжаки ёлки"),
    ],
)
def test_a_side_keeps_the_spelling_that_it_has(wasm, name, side):
    assert wasm.agreed(import_probes.sides_named, [name], ["Foes", side]) == [side]
    assert wasm.agreed(import_probes.sides_named, [side], ["Foes", name]) == [name]


def test_other_differences_make_another_side(wasm):
    names = ["Equipe", "Party 2", "÷", "熊", ""]
    assert wasm.agreed(import_probes.sides_named, names, ["Équipe", "Party", "×"]) == names


def test_an_exact_spelling_wins_where_a_fight_has_both(wasm):
    found = wasm.agreed(import_probes.sides_named, ["Party", "party"], ["PARTY", "Party"])
    assert found == ["Party", "PARTY"]


@pytest.mark.parametrize(
    ("first", "last"),
    [
        (0x41, 0x12F),
        (0x132, 0x17E),
        (0x1CD, 0x1F0),
        (0x1F8, 0x21F),
        (0x400, 0x52F),
        (0x1E00, 0x1EFF),
    ],
)
def test_each_capital_matches_its_own_small_letter(wasm, first, last):
    capitals = [c for c in map(chr, range(first, last + 1)) if c.isupper()]
    smalls = [capital.lower() for capital in capitals]
    assert wasm.agreed(import_probes.sides_named, capitals, smalls) == smalls


def test_an_import_gives_a_side_its_first_spelling(wasm):
    text = "Name,Side,HP\nAna,PARTY,20\nBron,Party,20\nOgre,Élite,20\nImp,élite,3\nRat,,1"
    found = wasm.agreed(roster_probes.from_paste, "osr", {}, text)["fighters"]
    assert [each.get("side") for each in found] == ["PARTY", "PARTY", "Élite", "Élite", None]
