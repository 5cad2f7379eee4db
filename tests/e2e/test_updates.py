import pytest
from playwright.sync_api import expect

from web.site import headers

pytestmark = pytest.mark.service_worker

CHECK_FOR_AN_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
  return worker?.state ?? "redundant";
}"""


@pytest.fixture(scope="session")
def next_release(rebuild):
    return rebuild(stamp="next")


def version(phone):
    return phone.page.locator("html").get_attribute("data-version")


def asset_folders(phone):
    names = phone.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {name[name.index("assets/") :].rpartition("/")[0] for name in names if "assets/" in name}


def folders_of(site):
    """The live table's script has a folder of its own, which other fights never load."""
    paths = [path for path in site if path.startswith("assets/") and not path.endswith("/live.js")]
    return {path.rpartition("/")[0] for path in paths}


def test_an_update_is_fetched_whole_offered_between_actions_and_keeps_the_fight(
    brawl, host, site, next_release
):
    brawl.wait_until_kept_offline()
    brawl.page.evaluate("localStorage.other = 'app'; caches.open('another-app')")
    old = version(brawl)
    brawl.tap("Trip")
    brawl.type_dice(19)
    host.site = next_release
    assert brawl.page.evaluate(CHECK_FOR_AN_UPDATE) == "installed"
    host.stop()
    expect(brawl.toast).to_have_count(0)

    assert version(brawl.reload()) == old
    assert asset_folders(brawl) == folders_of(site)
    brawl.type_dice(6)
    with brawl.page.expect_navigation():
        brawl.tap("Update")
    expect(brawl.wait_until_ready().result).to_contain_text("Ana trips Bron")
    assert version(brawl) != old
    assert asset_folders(brawl) == folders_of(next_release)
    caches = brawl.page.evaluate("caches.keys()")
    assert sorted(caches) == ["another-app", f"clinch:{host.url}:{version(brawl)}"]
    assert brawl.page.evaluate("localStorage.other") == "app"


@pytest.mark.parametrize("fault", ["missing", "cut short", "an old page"])
def test_a_failed_download_leaves_the_old_version_working(brawl, host, site, next_release, fault):
    brawl.wait_until_kept_offline()
    old = version(brawl)
    host.site = dict(next_release)
    later = host.path_of("later.bin")
    if fault == "missing":
        del host.site[later]
    elif fault == "cut short":
        host.site[later] = host.site[later][:1000]
    else:
        host.site["index.html"] = site["index.html"]
    assert brawl.page.evaluate(CHECK_FOR_AN_UPDATE) == "redundant"
    host.stop()
    assert version(brawl.reload()) == old
    brawl.tap("Share")
    expect(brawl.field("Link")).to_be_visible()
    expect(brawl.toast).to_have_count(0)


def test_a_tab_on_the_old_version_goes_on_working_when_another_updates(brawl, host, next_release):
    brawl.wait_until_kept_offline()
    second = brawl.new_tab().visit()
    host.site = next_release
    second.page.evaluate(CHECK_FOR_AN_UPDATE)
    with second.page.expect_navigation():
        second.tap("Update")
    brawl.tap("Menu", "Rulebook", "Trip")
    expect(brawl.dialog).to_contain_text("prone")
    brawl.tap("Close", "Close")
    with brawl.page.expect_navigation():
        brawl.tap("Update")
    assert version(brawl) == version(second)


def test_a_changed_header_reaches_a_returning_user(phone, host, rebuild, tmp_path, monkeypatch):
    phone.wait_until_kept_offline()
    changed = headers.SOURCE.read_text("utf-8").replace('"no-referrer"', '"same-origin"')
    monkeypatch.setattr(headers, "SOURCE", tmp_path / "netlify.toml")
    headers.SOURCE.write_text(changed, "utf-8")
    host.site = rebuild()
    assert phone.page.evaluate(CHECK_FOR_AN_UPDATE) == "installed"
    with phone.page.expect_navigation():
        phone.tap("Update")
    host.stop()
    policy = "async path => (await fetch(path)).headers.get('Referrer-Policy')"
    for path in ("./", host.path_of("micropython.wasm")):
        assert phone.wait_until_ready().page.evaluate(policy, path) == "same-origin"
