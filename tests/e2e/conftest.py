import pytest
from playwright.sync_api import expect

from tests.support.hosting import Host, system_chromium
from tests.support.phone import LOADED_DICE, PHONE, Phone

LAN_HOST = "gm-laptop.test"
PATIENCE_MS = 30_000
# No page here lives long enough to gain from optimising the interpreter, or from a pretend GPU.
LESS_WORK = (
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering",
    "--disable-gpu",
    "--disable-software-rasterizer",
)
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
    """Under a sub-path, since whatever works there works at the root too."""
    server = Host(site, "/games/clinch/")
    yield server
    server.stop()


@pytest.fixture
def complaints():
    """Console errors and requests to other origins. A test must take out those it provokes."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_phone(browser, host, complaints, request):
    """Each has its own storage, and has not opened the page yet."""
    contexts = []
    has_worker = request.node.get_closest_marker("service_worker")

    def make(url=host.url, script="", **options):
        origin = "/".join(url.split("/")[:3]) + "/"

        def check_request(request):
            if not request.url.removeprefix("blob:").startswith(origin):
                complaints.append(f"A request to {request.url}")

        def check_message(message):
            if message.type == "error" or "uplicate" in message.text:
                complaints.append(message.text)

        context = browser.new_context(**PHONE | {"reduced_motion": "reduce"} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"if (location.host) {{ {LOADED_DICE}\n{script}\n}}")
        if not has_worker:
            context.add_init_script(f"if (isSecureContext) {NO_SERVICE_WORKER}")
        context.on("request", check_request)
        context.on("console", check_message)
        context.on("weberror", lambda event: complaints.append(event.error.stack or event.error))
        return Phone(context.new_page(), url)

    yield make
    for context in contexts:
        context.close()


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
    phone.tap("Duel at the ford")
    return phone
