import gc
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from tests.support import probes
from tests.support.wasm import Wasm, install
from web.site import build, bundles, publish
from web.site.tools import ROOT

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


def pytest_collection_finish():
    """Keep the garbage collector from searching the collected tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def made_once(tmp_path_factory, name, make):
    """Return a folder that `make` has filled. One of pytest's workers does it for all of them."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
    verdict = folder.with_suffix(".verdict")
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 600
        while not (verdict.exists() and verdict.read_text("utf-8")):
            assert time.monotonic() < deadline, f"No worker has finished making the {name}."
            time.sleep(0.1)
        assert verdict.read_text("utf-8") == "made", f"Another worker failed to make the {name}."
        return folder
    outcome = "failed"
    try:
        make(folder)
        outcome = "made"
    finally:
        verdict.write_text(outcome, "utf-8")
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site, from `clinch build`. The build fails if it relies on the system's encoding."""

    def make(folder):
        strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
        subprocess.run(
            [sys.executable, *strict, "-m", "web", "build", folder], cwd=ROOT, check=True
        )
        (folder / publish.LEDGER).unlink()

    return build.files_under(made_once(tmp_path_factory, "site", make))


@pytest.fixture(scope="session")
def rebuild(site):
    """Builds the site again, for a test that changes no Python and so can reuse its bundles."""
    packed = {Path(path).stem: data for path, data in site.items() if path.endswith(".bin")}

    def build_again(stamp=""):
        with mock.patch.object(bundles, "page_bundles", lambda: packed):
            return build.build(stamp)

    return build_again


@pytest.fixture(scope="session")
def wasm(tmp_path_factory):
    interpreter = Wasm(made_once(tmp_path_factory, "interpreter", install))
    yield interpreter
    interpreter.close()


@pytest.fixture(scope="session")
def play_script(wasm):
    """Plays a script on both interpreters: its `report` and `log`, or its step and `reason`."""
    return lambda script: wasm.agreed(probes.play_script, json.dumps(script))
