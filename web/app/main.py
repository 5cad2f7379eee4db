"""The page's entry point. It reopens where the user left off: a link, a screen, or Home."""

from rules.games.catalogue import RULESET_IDS
from web.app.routes import ROUTES, route_of_link
from web.app.shell import browser, choices
from web.app.shell.app import App, with_dependencies
from web.app.shell.home import Home
from web.app.shell.icons import Sprites


def start() -> None:
    """Create the app, connect it to the browser's events, and open the first screen."""
    try:
        Sprites.folder = browser.asset_folder()
        app = App()
        app.open(Home(app))
        browser.connect(app.receive)
        link, route = browser.take_link(), browser.route()
        app.is_resuming = bool(route and not link)
        app.guarded(lambda: _open_first_screen(app, link, route))
    except Exception as error:
        browser.fail(f"{error!r}.")
        raise


async def _open_first_screen(app: App, link: str, route: str) -> None:
    """Open the link if there is one, or else the screens that `route` names, or else Home.

    A route is a saved fight's id, or names from `ROUTES` with a slash before each. Finally, tell
    the browser that the page is ready, and which bundles to fetch in the background.
    """
    try:
        if browser.recall("live") and not route.startswith("/table-view"):
            await app.open_route("live")
        if link:
            await app.open_route(route_of_link(link), link)
        elif route.startswith("/"):
            # Only the last step has an argument, which may hold slashes of its own.
            names, _, last = route[1:].partition(" ")
            steps = names.split("/")
            for name, argument in zip(steps, [""] * (len(steps) - 1) + [last]):
                if name in ROUTES:
                    await app.open_route(name, *([argument] if argument else []))
        elif route:
            await app.open_route("fight", route)
        if app.screen() is app.layers[0]:
            app.layers[0].refresh()
    finally:
        app.is_resuming = False
        rest = " ".join(["later"] + RULESET_IDS)
        browser.ready(with_dependencies(f"fight {choices.game().id}"), with_dependencies(rest))
