"""Fighters with nothing filled in: abilities 10, 6 hp, AC 10. They act in the order of their
initials, and Cora is only there for the tests that ask for her."""

import pytest

from tests.support.scripting import Fight


@pytest.fixture
def fight(play_script):
    return Fight(play_script, "osr")


@pytest.fixture
def ana(fight):
    return fight.join("Ana")


@pytest.fixture
def bron(fight, ana):
    return fight.join("Bron")


@pytest.fixture
def cora(fight, bron):
    return fight.join("Cora")
