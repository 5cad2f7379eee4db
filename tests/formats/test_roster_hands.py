"""Which of an imported fighter's weapons is in hand."""

import pytest

from tests.support import import_probes, roster_probes

D20 = ["5e", "3.5", "pf1", "pf2"]
AXE, DAGGER, BITE = "axe +7 1d8+3", "dagger +7 1d4+3", "bite +5 1d6"


@pytest.fixture(scope="module")
def arms(wasm):
    """The names of the weapons under each key, on the page and in a script."""

    def named(value):
        if isinstance(value, list):
            return [named(each) for each in value]
        return value if isinstance(value, str) else value["name"]

    def read(game, text):
        page = wasm.agreed(import_probes.previews, game, text)[0]["plain"]
        script = wasm.agreed(roster_probes.from_paste, game, {}, text)["fighters"][0]
        keys = ("weapon", "weapons", "spares", "naturals")
        return [{key: named(each[key]) for key in keys if key in each} for each in (page, script)]

    return read


@pytest.mark.parametrize("header", ["Also carries", "spares"])
@pytest.mark.parametrize(
    ("game", "cell"), [("osr", "dagger 1d4"), ("mists", "dagger")] + [(g, DAGGER) for g in D20]
)
@pytest.mark.parametrize("hand", ["", "none"])
def test_what_is_only_carried_leaves_the_hand_empty(arms, game, cell, header, hand):
    assert arms(game, f"Name,Weapon,{header}\nAna,{hand},{cell}") == [{"spares": ["dagger"]}] * 2


@pytest.mark.parametrize("game", D20)
def test_the_first_under_weapons_is_in_hand(arms, game):
    page, script = arms(game, f"Name,Also carries,Weapons\nAna,club +7 1d6,{AXE}; {DAGGER}")
    assert page == {"weapon": "axe", "spares": ["dagger", "club"]}
    assert script == {"weapons": ["axe", "dagger", "club"]}


@pytest.mark.parametrize("column", [f"Natural weapons\t{BITE}", f"Weapons\t{BITE} natural"])
def test_a_natural_weapon_draws_nothing_that_is_carried(arms, column):
    header, cell = column.split("\t")
    page, script = arms("pf1", f"Name,{header},Also carries\nAna,{cell},{DAGGER}")
    assert page == {"naturals": ["bite"], "spares": ["dagger"]}
    assert script == {"weapons": ["bite"], "spares": ["dagger"]}


def test_the_first_weapon_of_a_stat_block_is_in_hand(arms):
    text = "Orc\nMedium humanoid\nAC 13\nhp 6\nMelee bite +5 (1d6), axe +7 (1d8), dagger +7 (1d4)"
    page, script = arms("pf1", text)
    assert page == {"weapon": "axe", "spares": ["dagger"], "naturals": ["bite"]}
    assert script == {"weapons": ["axe", "dagger", "bite"]}


def test_a_list_of_one_weapon_says_that_there_are_no_spares(arms):
    """An update would otherwise keep a saved fighter's old ones."""
    assert arms("5e", f"Name,Weapons\nAna,{AXE}")[0] == {"weapon": "axe", "spares": []}
