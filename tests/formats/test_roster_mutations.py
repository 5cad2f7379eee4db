from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Invalid
from tests.support import roster_probes
from web.text_files import text_of

SAMPLES = Path(__file__).parent.parent / "rosters"
SEEDS = [("osr", path.read_bytes()) for path in sorted(SAMPLES.glob("*.[ct][sx][vt]"))] + [
    ("osr", b"Orc\nArmor Class: 6 (13)\nHD 2+1* (9 hp)\n#AT 2 claws/1 bite; D 1-4/2-7; ML 8"),
    ("osr", b"name,hd,attack,weapon,dmg,aac\nOrc,1-1,+2,axe (1d8),,14\nImp,1/2,2 claws,,1-3,12"),
    ("mists", b"name;str;blows;weapon;grapple;knows;crit\nAna;14;1/2;axe;2;dodge;0\nBo;9;3;;;;"),
]
SCRAPS = [*'\n\r\t ,;:|"()[]+-*/?#.0d½×−\xa0\u2003\0🐻É', "hp", " AC ", "HD ", "99999999999", "1d6"]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 250),
        st.sampled_from([0, 0, 1, 2, 8]),
        st.sampled_from([scrap.encode() for scrap in SCRAPS]) | st.binary(max_size=2),
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.slow
@settings(max_examples=500)
@given(st.sampled_from(SEEDS), EDITS)
def test_a_mutated_roster_makes_a_playable_fight_or_is_refused(wasm, play_script, seed, edits):
    ruleset, data = seed
    for place, cut, scrap in edits:
        place %= len(data) + 1
        data = data[:place] + scrap + data[place + cut :]
    try:
        text = text_of(data)
    except Invalid:
        return
    found = wasm.agreed(roster_probes.from_paste, ruleset, {}, text)
    if "refused" in found:
        assert found["refused"].strip()
    else:
        played = play_script({"ruleset": ruleset, "fighters": found["fighters"]})
        assert len(played["report"]["fighters"]) == len(found["fighters"])


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("", "\n"),
        ("", "a\n"),
        ("", "AC 5 "),
        ("name,hp\n", '"a",'),
        ("name,hp\nAna,", "é"),
        ("Orc: AC 5, Att ", "a/"),
        ("", "熊"),
    ],
)
def test_a_megabyte_of_junk_is_refused_in_a_few_words(wasm, start, unit):
    found = wasm.agreed(roster_probes.from_filled_paste, start, unit)
    assert 0 < len(found["refused"]) < 200
