"""A label is never a name, and a name that is not sure says so."""

import pytest

from tests.support import import_probes


@pytest.fixture(scope="module")
def names(wasm):
    return lambda game, text: [tuple(n) for n in wasm.agreed(import_probes.names, game, text)]


def test_a_name_says_whether_it_is_a_guess(names):
    assert names("osr", "Guard: AC 7, HD 1") == [("Guard", False)]
    assert names("osr", "In the hall there is a guard (AC 7, HD 1)") == [("guard", True)]
