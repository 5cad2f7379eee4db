"""Fighters with Combat 14, Vigor 6, 24 Stamina, 9 Body and blows at 0, 5, 10 and 15 seconds.

Their Dexterities keep them in the order of their initials, armed or not. Cora is only there for the
tests that ask for her.

Chances: an attack 64, a two-handed grapple on the body 59 and on a limb 49, a tackle 54.
The d10 of a Bash at Vigor 6: 1–2 no effect, 3–6 staggered, 7–10 down.
At Vigor + 2: 1–4 staggered, 5–8 down, 9–10 stunned.
"""

import pytest

from tests.support.scripting import Fight


@pytest.fixture
def fight(play_script):
    return Fight(play_script, "mists")


@pytest.fixture
def ana(fight):
    return fight.join("Ana", dexterity=20, combat=14, blows=4)


@pytest.fixture
def bron(fight, ana):
    return fight.join("Bron", dexterity=12, combat=14, blows=4)


@pytest.fixture
def cora(fight, bron):
    return fight.join("Cora", dexterity=6, combat=14, blows=4)
