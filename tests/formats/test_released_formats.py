"""What any released version has stored opens whole, on both interpreters."""

import json
import re

import pytest

from rules.engine.values.dice import NO_DICE, Dice
from rules.games.catalogue import RULESET_IDS
from tests.support import stored, stored_probes

pytestmark = pytest.mark.parametrize("folder", stored.versions(), ids=lambda path: path.name)


def kept(folder, name):
    """An empty `learned` is left out. tests/formats/test_migration.py opens one that is not."""
    return json.loads((folder / name).read_text("utf-8").replace(', "learned": []', ""))


# Versions 1 and 2 stored these in another way, which the migration rewrites.
MIGRATED = ("position.learned", "entry.move[1]")
# These are the same fields and defaults, as they are spelled today. A number that follows a formula
# was always stored, so its old placeholder was never read.
RESPELLED = (
    (r"^learned = ", "bounds = "),
    (r"^stints$", "stamp_runs"),
    (r"^errand$", "pending_question"),
    (r"^damage = .*count=1, sides=6, plus=0.*", f"damage = {Dice(1, 6)!r}"),
    (r"^(crush|constrict) = None", rf"\1 = {NO_DICE!r}"),
    (r" = -30$", " = None"),
    (r"^(combat|vigor|stamina|body|blows) = 0", r"\1 = None"),
)


def as_spelled_today(layout, ruleset_id):
    lists = {place: items for place, items in layout.items() if not place.startswith(MIGRATED)}
    for place, items in lists.items():
        for old, new in RESPELLED:
            if not (ruleset_id == "pf2" and "constrict" in old):  # It is a record there.
                items = [re.sub(old, new, item) for item in items]
        lists[place] = list(dict.fromkeys(items)) if place == "position" else items
    return lists


def only_known(found, expected):
    """A later version may add keys, and must change nothing else."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: only_known(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(only_known, found, expected))
    return found


def test_its_export_opens_whole(wasm, folder):
    text, expected = (
        (folder / "everything.clinch.txt").read_text("utf-8"),
        kept(folder, "export.json"),
    )
    assert expected["fights"] and not expected["problems"]
    assert only_known(wasm.agreed(stored_probes.export_read, text), expected) == expected


def test_its_links_open_whole(wasm, folder):
    expected = kept(folder, "links.json")
    found = {text: wasm.agreed(stored_probes.link_read, text) for text in expected}
    assert only_known(found, expected) == expected


@pytest.mark.parametrize("ruleset_id", RULESET_IDS)
def test_its_codes_fields_and_defaults_have_only_been_added_to(folder, ruleset_id):
    now, then = stored.layout(ruleset_id), kept(folder, "layout.json").get(ruleset_id, {})
    then = as_spelled_today(then, ruleset_id) if folder.name in ("v1", "v2") else then
    assert {place: now[place][: len(items)] for place, items in then.items()} == then
