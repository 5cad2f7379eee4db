"""Once users have anything of their own, the page asks to keep it, and warns them of Safari."""

import pytest
from playwright.sync_api import expect

from tests.e2e.test_backups import a_backup
from tests.support import stored
from tests.support.backups import export_text

IPHONE = """navigator.standalone = false;
    window.asked = 0;
    navigator.storage.persist = async () => ++asked;"""
WARNING = "Safari may erase"


def a_line(tag, kind=""):
    lines = (stored.versions()[-1] / "everything.clinch.txt").read_text("utf-8").split("\n")
    return next(line for line in lines if line.startswith(f'["{tag}"') and kind in line)


@pytest.fixture
def iphone(new_phone):
    return new_phone(script=IPHONE).visit()


def test_a_first_fighter_brings_both_and_a_preference_brings_neither(iphone):
    iphone.tap("Beyond the Mists")
    iphone.tap("Old school")
    expect(iphone.button("Old school")).to_have_attribute("aria-pressed", "true")
    expect(iphone.top).not_to_contain_text(WARNING)
    assert iphone.page.evaluate("asked") == 0
    iphone.tap("Fighters", "Copy Ogre", "Save", "Close")
    expect(iphone.top).to_contain_text(WARNING)
    assert iphone.page.evaluate("asked") == 1


@pytest.mark.parametrize(
    "backup",
    [
        lambda: a_backup(2),
        lambda: export_text([a_line("fighter")]),
        lambda: export_text([a_line("house")]),
        lambda: export_text([a_line("group", '"osr",[0,')]),
        lambda: export_text([a_line("group", '"osr",[1,')]),
    ],
    ids=["fights", "fighter", "house rules", "party", "encounter"],
)
def test_each_kind_of_thing_in_a_restored_backup_brings_both(iphone, backup):
    iphone.import_file(backup())
    expect(iphone.dialog).to_contain_text("Imported")
    iphone.tap("Close")
    expect(iphone.top).to_contain_text(WARNING)
    assert iphone.page.evaluate("asked") == 1
