import doctest
import json
import re

import pytest

from rules.formats import script
from web.site.manual import manual
from web.site.tools import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_rule_pages_are_what_the_apps_rulebook_says():
    for path, text in manual().items():
        assert path.read_text("utf-8") == text, "Run python3 -m web.site.manual"


def test_the_example_script_gives_the_report_beside_it():
    page = (ROOT / "docs/scripts.md").read_text("utf-8")
    example, report = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert script.play_text(example).report() == json.loads(report)


def test_the_python_examples_run():
    outcome = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("doc", PAGES, ids=lambda path: path.name)
def test_every_link_and_every_file_that_is_named_exists(doc):
    text = doc.read_text("utf-8")
    paths = [doc.parent / target for target in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths += [ROOT / name for name in re.findall(r"`((?:rules|web|tests)/[\w./]*)`", text)]
    assert [path for path in paths if not path.exists()] == []
