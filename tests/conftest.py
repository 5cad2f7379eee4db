import json

import pytest
from hypothesis import HealthCheck, settings

from tests.support import probes
from tests.support.wasm import Wasm
from web.site import build

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--also", action="append", default=[], choices=("webkit", "firefox"))


@pytest.fixture(scope="session")
def site():
    return build.build()


@pytest.fixture(scope="session")
def wasm(tmp_path_factory):
    interpreter = Wasm(tmp_path_factory.mktemp("wasm"))
    yield interpreter
    interpreter.close()


@pytest.fixture(scope="session")
def play_script(wasm):
    """Plays a script on both interpreters: its `report` and `log`, or its step and `reason`."""
    return lambda script: wasm.agreed(probes.play_script, json.dumps(script))
