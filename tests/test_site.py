import compileall
import json

import pytest

from web.site import build, publish, serve
from web.site.tools import SetupError


def test_a_build_replaces_its_own_files_and_leaves_all_others(tmp_path):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/mine.png").write_bytes(b"mine")
    publish.publish(tmp_path, {"index.html": b"1", "assets/old/a.js": b"1"})
    publish.publish(tmp_path, {"index.html": b"2", "assets/new/a.js": b"2"})
    found = build.files_under(tmp_path)
    del found[publish.LEDGER]
    assert found == {"assets/mine.png": b"mine", "index.html": b"2", "assets/new/a.js": b"2"}


def test_a_build_never_overwrites_a_file_that_it_did_not_make(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SetupError, match="Nothing was written"):
        publish.publish(tmp_path, {"sw.js": b"1", "index.html": b"1"})
    assert build.files_under(tmp_path) == {"index.html": b"mine"}


def test_a_ledger_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "site" / publish.LEDGER).write_text(json.dumps(["../mine.txt"]))
    publish.publish(tmp_path / "site", {"index.html": b"1"})
    assert (tmp_path / "mine.txt").exists()


@pytest.mark.slow
def test_only_files_named_for_their_contents_are_cached_for_ever(site):
    for path in site:
        caching = serve.headers_for(path).get("Cache-Control", "")
        assert ("immutable" in caching) == path.startswith("assets/"), path
    assert serve.headers_for("sw.js")["Cache-Control"] == "no-cache"


@pytest.mark.slow
def test_the_same_source_builds_the_same_site_with_its_licences(site):
    assert build.build() == site
    for package in ("@pyscript/core", "@micropython/", "idiomorph", "uqr"):
        assert f"== {package}" in site["licences.txt"].decode()


def test_an_installed_site_leaves_out_what_pip_has_compiled(tmp_path, monkeypatch):
    (tmp_path / "main.py").write_text("pass")
    compileall.compile_dir(tmp_path, quiet=True)
    monkeypatch.setattr(build, "PREBUILT", tmp_path)
    assert build.site() == {"main.py": b"pass"}
