"""Whole evenings on a bad network end with every view equal to the GM's hidden copy."""

import pytest

from rules.games.catalogue import RULESET_IDS
from tests.support.evening_probes import evening

pytestmark = pytest.mark.parametrize("ruleset_id", RULESET_IDS)


@pytest.mark.parametrize(
    "seeds",
    [range(2), *(pytest.param(range(n, n + 12), marks=pytest.mark.slow) for n in range(2, 50, 12))],
    ids=str,
)
def test_fifty_evenings(ruleset_id, seeds):
    counts = [evening(ruleset_id, seed, 200) for seed in seeds]
    assert sum(each["played"] for each in counts) > 2 * len(seeds)
    assert sum(each["refused"] for each in counts) > 0


def test_one_goes_alike_on_the_pages_interpreter(wasm, ruleset_id):
    assert wasm.agreed(evening, ruleset_id, 7, 150)["played"]
