import pytest

from tests.support.paper_page import PaperPage


@pytest.fixture
def app():
    return PaperPage()


@pytest.fixture
def brawl(app):
    return app.tap("Tavern brawl")


@pytest.fixture
def duel(app):
    return app.tap("Beyond the Mists", "Duel at the ford")
