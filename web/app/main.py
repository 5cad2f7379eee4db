"""Starts the page where it was left: on a link, in a fight, or at Home."""

from web.app import browser
from web.app.app import App
from web.app.screens.home import Home


def start() -> None:
    try:
        app = App()
        app.open(Home(app))
        browser.connect(app.receive)
        link, fight_id = browser.take_link(), browser.route()
        # A saved fight is drawn when it has been read, and Home is not drawn before it.
        app.guarded(lambda: _open_first_screen(app, link, fight_id), bool(link) or not fight_id)
    except Exception as error:
        browser.fail(f"{error!r}.")
        raise


async def _open_first_screen(app: App, link: str, fight_id: str) -> None:
    try:
        if link:
            from web.app.incoming import open_link

            await open_link(app, link)
        elif fight_id:
            from web.app.fight.opening import open_saved

            await open_saved(app, fight_id)
        if app.screen() is app.layers[0]:
            app.layers[0].uncovered()
    finally:
        browser.ready()
