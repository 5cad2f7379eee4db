from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser_profiles import UsedProfiles
from tests.support.hosting import Host, system_chromium
from tests.support.phone import LOADED_DICE, PHONE, Phone

LAN_HOST = "gm-laptop.test"
PATIENCE_MS = 30_000
# Under a sub-path, since whatever works there works at the root too.
PREFIX = "/games/clinch/"
# The first lets each test's page run in the process that an earlier test has warmed up.
LESS_WORK = ("--renderer-process-limit=1", "--disable-gpu", "--disable-software-rasterizer")
# Filling the offline cache is a third of a short test's work. So unless a test is marked
# `service_worker`, the page stays as in its first seconds, waiting for its worker to register.
NO_SERVICE_WORKER = "ServiceWorkerContainer.prototype.register = () => new Promise(() => {});"
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {
        "executable_path": system_chromium(),
        "args": [f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1", *LESS_WORK],
    }


@pytest.fixture
def lan_host():
    return LAN_HOST


@pytest.fixture
def host(site):
    """A server of the test's own, which it may watch, break or stop."""
    server = Host(site, PREFIX)
    yield server
    server.stop()


@pytest.fixture
def complaints():
    """Console errors and requests to other origins. A test must take out those it provokes."""
    found = []
    yield found
    assert found == []


def new_context(browser, has_worker=False, **options):
    context = browser.new_context(**PHONE | {"reduced_motion": "reduce"} | options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(f"if (location.host) {LOADED_DICE}")
    if not has_worker:
        context.add_init_script(f"if (isSecureContext) {NO_SERVICE_WORKER}")
    return context


@pytest.fixture(scope="session")
def used_profiles(browser, site):
    server = Host(site, PREFIX)
    yield UsedProfiles(server, lambda: new_context(browser))
    server.stop()


@contextmanager
def watching(context, url, complaints):
    """Add to `complaints` whatever goes wrong in a context that has the site at `url`."""
    origin = "/".join(url.split("/")[:3]) + "/"

    def check_request(request):
        if not request.url.removeprefix("blob:").startswith(origin):
            complaints.append(f"A request to {request.url}")

    def check_message(message):
        if message.type == "error" or "uplicate" in message.text:
            complaints.append(message.text)

    def note_error(event):
        complaints.append(event.error.stack or event.error)

    listeners = {"request": check_request, "console": check_message, "weberror": note_error}
    for event, listener in listeners.items():
        context.on(event, listener)
    yield
    for event, listener in listeners.items():
        context.remove_listener(event, listener)


@pytest.fixture
def new_phone(browser, used_profiles, complaints, request):
    """Each has its own empty storage, and has not opened the page yet.

    It has a new profile if the test has its own `host`, a service worker or browser options.
    """
    has_worker = request.node.get_closest_marker("service_worker")
    has_own_host = "host" in request.fixturenames
    host = request.getfixturevalue("host") if has_own_host else used_profiles.host

    def make(url=host.url, script="", **options):
        if has_worker or has_own_host or options:
            context = stack.enter_context(new_context(browser, has_worker, **options))
        else:
            context = stack.enter_context(used_profiles.borrowed())
        if script:
            stack.enter_context(context.add_init_script(f"if (location.host) {{ {script}\n}}"))
        stack.enter_context(watching(context, url, complaints))
        return Phone(context.new_page(), url)

    with ExitStack() as stack:
        yield make


@pytest.fixture
def phone(new_phone):
    return new_phone().visit()


@pytest.fixture
def brawl(phone):
    """Ana (9 hp, +3, Strength 15) is to act against Bron (7 hp, AC 11), then Cade and Dagna."""
    phone.tap("Tavern brawl")
    return phone


@pytest.fixture
def duel(phone):
    """Ana (Combat 16, Vigor 7, 2 levels of grapple) is to act against Bron and his sword."""
    phone.tap("Beyond the Mists", "Duel at the ford")
    return phone
