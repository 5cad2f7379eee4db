"""The option to keep the screen awake shows only where it can work."""

import pytest
from playwright.sync_api import expect

from tests.support.hosting import Host

OPTION = "Keep the screen awake"
INSTALLED = "navigator.standalone = true;"
BEFORE_IOS_18_4 = "delete window.Iterator;"
UNLIKE_CHROMIUM = """delete Document.prototype.featurePolicy;
    delete Document.prototype.permissionsPolicy;"""
COUNTING = """window.requests = 0;
    localStorage["clinch:stay-awake"] = "yes";
    navigator.wakeLock.request = async () => void requests++;"""


def check_the_option(page, is_offered):
    page.get_by_role("button", name="Tavern brawl", exact=True).click()
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("dialog")).to_contain_text("Rulebook")
    expect(page.get_by_label(OPTION)).to_have_count(int(is_offered))
    assert bool(page.evaluate("requests")) == is_offered


@pytest.mark.parametrize(
    ("script", "is_offered"),
    [
        (INSTALLED + BEFORE_IOS_18_4, False),
        (INSTALLED, True),
        ("navigator.standalone = false;" + BEFORE_IOS_18_4 + UNLIKE_CHROMIUM, True),
    ],
    ids=["installed before 18.4", "installed since", "in Safari before 18.4"],
)
def test_an_installed_ios_app_has_it_only_since_webkit_was_mended(new_phone, script, is_offered):
    check_the_option(new_phone(script=COUNTING + script).visit().page, is_offered)


@pytest.mark.parametrize(
    ("allowed", "script", "is_offered"),
    [("fullscreen", "", False), ("screen-wake-lock", "", True), ("", UNLIKE_CHROMIUM, False)],
    ids=["not allowed", "allowed", "not known"],
)
def test_another_sites_frame_has_it_only_with_leave(
    new_phone, host, complaints, allowed, script, is_offered
):
    host.site["_headers"] = host.site["_headers"].replace(b"; frame-ancestors 'none'", b"")
    frame = f'<iframe src="{host.url}" allow="{allowed}" width="340" height="680"></iframe>'
    page = f'<meta name="viewport" content="width=device-width">{frame}'
    portal = Host({"index.html": page.encode(), "favicon.ico": b"", "_headers": b""})
    try:
        phone = new_phone(script=COUNTING + script)
        phone.page.goto(portal.url)
        check_the_option(phone.page.frame(url=host.url), is_offered)
    finally:
        portal.stop()
    complaints.remove(f"A request to {portal.url}")
