import re
import textwrap
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.analysis.work import finished
from rules.errors import Invalid
from rules.formats import deflating, envelope, link, save
from rules.games.catalogue import RULESET_IDS
from tests.support.play_probes import Luck, link_opened, new_fight, played_on, random_link

LINK = random_link("mists", 1, 10, 2)
URL = f"https://example.org/clinch/#{LINK}"
CHAT_DAMAGE = {
    "punctuation": f"(Your go: <{URL}>!)",
    "a sentence after": f"{URL} and then I flee",
    "line breaks": "\r\n".join(textwrap.wrap(URL, 72)),
    "quoted mail": "> " + "\n> ".join(textwrap.wrap(URL, 60)),
    "percent-encoding": quote(URL, safe=""),
    "every sign encoded": "".join(f"%{ord(sign):02X}" for sign in LINK),
    "a redirect, encoded twice": "https://l.example/?u=" + quote(quote(URL, safe=""), safe=""),
    "tracking before": URL.replace("#", "?utm_source=chat#"),
    "tracking after": f"{URL}?fbclid=Ab1&utm_source=chat",
    "typographic dashes": URL.replace("-", "\u2011"),
    "no dashes": URL.replace("-", ""),
    "zero-width spaces": "\u200b".join(textwrap.wrap(URL, 30)),
}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
@pytest.mark.parametrize(("fighters", "most"), [(2, 600), (8, 1500)])
def test_a_link_stays_short_with_a_result_however_long_the_fight(ruleset_id, fighters, most):
    for seed in range(6):
        luck = Luck(seed)
        fight = new_fight(ruleset_id, luck, fighters)
        for move in range(300 if seed == 0 else 40):
            fight = played_on(fight, luck, with_edits=False)
            if move < 40 or move % 20 == 0:
                fragment = link.position_link(fight)
                assert len(fragment) <= most
                assert re.fullmatch("[A-Za-z0-9]{1,250}(-[A-Za-z0-9]{1,250})+", fragment)
                assert finished(link.read_link(fragment)).past()[-1].log


@pytest.mark.slow
@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
@pytest.mark.parametrize(("fighters", "most"), [(2, 600), (8, 1500)])
@settings(max_examples=8)
@given(st.integers(0, 2**30))
def test_each_interpreters_links_are_short_and_open_on_both(wasm, ruleset_id, fighters, most, seed):
    made = (ruleset_id, seed, 15, fighters)
    links = [random_link(*made), wasm.call(random_link, *made)]
    assert max(map(len, links)) <= most
    reports = [wasm.agreed(link_opened, fragment)["report"] for fragment in links]
    assert reports[0] == reports[1]


@pytest.mark.parametrize("damaged", CHAT_DAMAGE.values(), ids=CHAT_DAMAGE)
def test_a_link_survives_what_chats_do_to_it(wasm, damaged):
    assert wasm.agreed(link_opened, damaged)["lines"] == link_opened(LINK)["lines"]


def test_a_link_cut_short_anywhere_says_so(wasm):
    for length in range(len(LINK)):
        assert "cut short" in wasm.agreed(link_opened, LINK[:length])["refused"]


@pytest.mark.slow
def test_a_link_with_any_sign_changed_lost_or_doubled_says_that_it_is_altered(wasm):
    for place, sign in enumerate(LINK[:-1]):
        lost = () if sign == "-" else ("",)  # a dash says nothing
        for instead in ("7" if sign != "7" else "8", sign + "Q", *lost):
            refusal = wasm.agreed(link_opened, LINK[:place] + instead + LINK[place + 1 :])
            assert re.search("altered|cut short", refusal["refused"])


@pytest.mark.parametrize(
    "newer",
    [
        envelope.seal("?", version=envelope.VERSION + 1),
        envelope.seal(f'["fight",{save.VERSION + 1},"osr",0]'),
    ],
)
def test_a_link_from_a_newer_version_says_to_update(wasm, newer):
    assert "Update Clinch" in wasm.agreed(link_opened, newer)["refused"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" " * 50_000_000, "more than"),
        (b"[" * 100_000, "nested more than 20 deep"),
        (b'["fight",' + b"9" * 100_000 + b"]", "far too long"),
        (b"\xff\xfe", "not text"),
    ],
    ids=["a bomb", "deep nesting", "a long number", "not UTF-8"],
)
def test_a_hostile_link_is_refused_before_use(wasm, content, reason):
    assert (
        reason
        in wasm.agreed(link_opened, envelope.seal_bytes(deflating.compress(content)))["refused"]
    )


def test_no_link_is_made_that_could_not_be_opened():
    with pytest.raises(Invalid, match="Share it as a file"):
        envelope.seal("x" * (envelope.MOST_BYTES + 1))


def test_the_first_run_is_an_envelope_that_makes_version_1_ask_for_an_update():
    version, length, body, checksum = re.match(r"c(\d)x(\d)x(\d+)(.{8})-", LINK).groups()
    assert (int(version), int(length)) == (2, len(body))
    assert int(checksum, 16) == zlib.crc32(f"c2x{length}x{body}".encode())
