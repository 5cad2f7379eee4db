from dataclasses import replace

import pytest

from rules.formats import script
from tests.support import paper_page  # noqa: F401  (stands in for the browser)
from web.app.fight.picture import placed
from web.app.shell.figurines import HEIGHT, WIDTH

CROWDS = {
    "a duel": [(1, 2)],
    "five on one": [(n, 2) for n in (1, 3, 4, 5, 6)],
    "one on three": [(1, n) for n in (2, 3, 4)],
    "a chain": [(3, 1), (1, 2), (2, 4)],
    "a mob behind each": [(3, 1), (4, 1), (5, 1), (6, 2), (7, 2), (8, 2)],
}


@pytest.mark.parametrize("name", CROWDS)
def test_everyone_in_a_hold_is_in_the_frame_and_no_head_hides_another(name):
    fight = script.play({"ruleset": "osr", "fighters": [{"name": n} for n in "ABCDEFGHI"]}).fight
    holds = [
        fight.ruleset.schema.hold.record(holder, victim, "body") for holder, victim in CROWDS[name]
    ]
    position = replace(fight.position, holds=tuple(holds))
    cast = placed(fight.ruleset, position, list(position.fighters[:2]))
    assert set(cast) == {who for pair in CROWDS[name] for who in pair}
    heads = [complex(*figurine.joint("head")) for figurine in cast.values()]
    assert all(12 < head.real < WIDTH - 12 and 12 < head.imag < HEIGHT - 12 for head in heads)
    assert min(abs(one - other) for n, one in enumerate(heads) for other in heads[:n]) > 26
