"""A short real test in the engines that Playwright cannot drive here: --webkit and --firefox."""

import os
import shutil
import signal
import socket
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.phone import link_to
from tests.support.relays import Embedded

DOCK_HEIGHT = "return document.querySelector('.dock').offsetHeight"


def required(program, package):
    found = shutil.which(program)
    assert found, f"{program} is not on the PATH. It comes with {package}."
    return found


@contextmanager
def webkit(home):
    """WebKitGTK needs a screen and a session bus, so its driver is started inside both."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [required("xvfb-run", "xvfb"), "-a", required("dbus-run-session", "dbus")]
    command += [required("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]
    env = os.environ | {"HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(command, env=env, start_new_session=True) as server:
        try:
            WebDriverWait(port, 60).until(webdriver.common.utils.is_connectable)
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                yield driver
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or required("firefox-esr", "Firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(required("geckodriver", "conda-forge’s geckodriver"))
    return webdriver.Firefox(options, service)


def pytest_generate_tests(metafunc):
    names = metafunc.config.getoption("also")
    metafunc.parametrize("start", [{"webkit": webkit, "firefox": firefox}[name] for name in names])


class Page:
    def __init__(self, driver):
        self.driver = driver
        self._until = WebDriverWait(driver, 60, 0.1, [WebDriverException]).until

    def find(self, xpath):
        return self._until(lambda driver: driver.find_element(By.XPATH, xpath))

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.find("/html[@data-ready]")

    def tap(self, *names):
        for name in names:
            xpath = f"//button[normalize-space() = '{name}' or b = '{name}']"
            self._until(
                lambda driver, position=xpath: not driver.find_element(By.XPATH, position).click()
            )

    def text_of(self, label):
        return self.find(f"//*[@aria-label = '{label}']").text


def test_a_first_visit_fetches_each_file_once(start, host, tmp_path):
    del host.site["sw.js"]  # whose own requests would be counted
    with start(tmp_path) as driver:
        page = Page(driver)
        page.open(host.url)
        page.find("//*[@id = 'offline' and starts-with(., 'Not ready')]")
    counts = Counter(path for path in host.requests if path.startswith("assets/"))
    assert counts[host.path_of("micropython.wasm")] == counts[host.path_of("first.bin")] == 1
    assert [path for path in counts if counts[path] > 1] == []


def test_start_play_link_and_offline(start, host, tmp_path):
    with start(tmp_path) as driver:
        page = Page(driver)
        page.open(host.url)
        page.tap("Tavern brawl", "Trip", "My own dice", "15", "6")
        assert "Ana trips Bron" in page.text_of("Result")
        page.tap("Share")
        shared = page.find("//input[@id = 'link']").get_attribute("value")
        page.find("/html[@data-offline]")
        host.stop()

        page.open(shared)
        assert "Ana trips Bron" in page.text_of("Result")
        page.tap("Undo")
        page.find("//h2[starts-with(., 'Ana’s turn')]")
        page.open(f"{host.url}#{link_to('mists', {'name': 'Ana'}, {'name': 'Bron'})}")
        page.find("//button[b = 'Grapple' and strong = '59%']")
        throw = page.find("//button[b = 'Throw']")
        height_at_first = driver.execute_script(f"arguments[0].click(); {DOCK_HEIGHT}", throw)
        page.find("//form[@id = 'preview' and not(.//*[@aria-busy])]")
        assert driver.execute_script(DOCK_HEIGHT) == height_at_first
        page.tap("Roll")
        assert "Needed 59 or less" in page.text_of("Result")


def test_a_player_joins_a_table_that_a_gm_runs_on_chromium(start, site, new_phone, tmp_path):
    party, foe = {"name": "Ana", "side": "Party"}, {"name": "Ogre", "side": "Foes", "hp": 31}
    with closing(Embedded(site)) as relay, start(tmp_path) as driver:
        gm = new_phone(relay.host.url).visit(link_to("osr", party, foe))
        gm.tap("Share", "Go live")
        expect(gm.dialog).to_contain_text("Each player scans this once")
        page = Page(driver)
        page.open(gm.field("Link").input_value())
        gm.tap("Close")
        page.find("//*[contains(@class, 'dock')]//button[normalize-space() = 'Ana']").click()
        page.tap("Attack", "My own dice", "19")
        page.find("//h2[. = 'Ana: roll d2']")
        page.tap("2")
        page.find("//*[@aria-label = 'Result' and contains(., 'Ana hits Ogre')]")
        expect(gm.fighter("Ogre")).to_contain_text("HP 29/31")
        gm.page.close()
