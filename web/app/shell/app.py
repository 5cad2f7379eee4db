"""The stack of layers, and the loop that takes an event, acts on it and draws."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import Any

from rules.engine.errors import Refusal
from rules.games.catalogue import RULESET_IDS, about
from rules.games.common.about import module
from web.app.routes import ALL, CHOSEN, ROUTES
from web.app.shell import browser, choices
from web.app.shell.figures import Figures
from web.app.shell.html import Html, on
from web.app.shell.layer import Layer
from web.app.shell.notices import Notices


def with_bases(bundles: str) -> str:
    """A game's bundle needs those that it builds on."""
    games = [about(name) for name in bundles.split() if name in RULESET_IDS]
    return " ".join([bundles] + [base for game in games for base in game.builds_on])


class OpenFight:
    """What the shell needs of the fight that is open."""

    def save(self) -> None:
        raise NotImplementedError

    def is_saved(self) -> bool:
        raise NotImplementedError

    def checkpoint(self) -> Callable[[], None]:
        """What puts it back as it is now."""
        raise NotImplementedError

    def hear(self, news: str, fight_id: str) -> object:
        """Another tab has "changed" a fight, or this one's save has met a "conflict"."""
        raise NotImplementedError

    def report(self) -> str:
        raise NotImplementedError


class App:
    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.open_fight: OpenFight | None = None  # or the one that was last
        self.notices = Notices(lambda: self.go("export"), self._update)
        self.figures = Figures()
        self.is_resuming = False  # on its way back to a screen, so Home is not worth drawing
        self._waiting: dict[int, Coroutine[Any, Any, Any]] = {}
        self._last_token = 0

    # Routes

    def go(self, route: str, *arguments: object) -> None:
        self.spawn(self.arrive(route, *arguments))

    async def arrive(self, route: str, *arguments: object) -> None:
        """At once, if the route's bundles are here. A tap that overtakes the wait calls it off."""
        bundles, place, name = ROUTES[route]
        top, games = self.layers[-1], {CHOSEN: choices.game().id, ALL: " ".join(RULESET_IDS)}
        await self.load(" ".join([games.get(bundle, bundle) for bundle in bundles]))
        if self.layers[-1] is not top and route != "link":
            return
        outcome = getattr(module(f"web.app.{place}"), name)(self, *arguments)
        if isinstance(outcome, Layer):
            self.open(outcome)
        elif outcome is not None:
            await outcome

    async def load(self, bundles: str) -> None:
        bundles = with_bases(bundles)
        if not browser.has_bundles(bundles):
            await browser.Request("loadBundles", bundles)

    # Layers

    def open(self, layer: Layer) -> None:
        self.layers.append(layer)
        layer.opened()

    def show(self, screen: Layer) -> None:
        """With only Home behind it."""
        while len(self.layers) > 1:
            self.layers.pop().closed()
        self.open(screen)

    def close(self, layer: Layer) -> None:
        """Close a layer and any above it."""
        while layer in self.layers[1:]:
            self.layers.pop().closed()
        self.layers[-1].uncovered()

    def dismiss(self, layer: Layer) -> None:
        """Close a layer that the user is leaving. What they typed in it is a tap away."""
        self.close(layer)
        if layer.has_unsaved_typing():
            words = "What you typed is not saved. It will be there when you open this again."
            self.notices.say(words, lambda: self.open(layer), "Go back")

    def close_dialogs(self) -> None:
        while self.layers[-1].is_dialog:
            self.close(self.layers[-1])

    def screen(self) -> Layer:
        return [layer for layer in self.layers if not layer.is_dialog][-1]

    def notices_on_screen(self, is_mid_action: bool = False) -> list[Html]:
        """An open dialog shows the toast itself."""
        toast = [] if self.layers[-1].is_dialog else [self.notices.toast()]
        return self.notices.banners(is_mid_action) + toast

    def save(self) -> None:
        if self.open_fight:
            self.open_fight.save()

    def _update(self) -> None:
        self.save()
        browser.apply_update()

    # Events

    def receive(self, kind: str, key: int, text: str) -> None:
        if kind == "idle":
            self.guarded(self._idle, draws=False)
        elif kind == "leaving":
            self.guarded(self.save, draws=False)
        else:
            self.guarded(lambda: self._handle(kind, key, text))

    def _handle(self, kind: str, key: int, text: str) -> object:
        if kind in ("tap", "input"):
            handler, arguments = on.bound[key]
            self.notices.clear()
            try:
                return handler(*(arguments + (text,) if kind == "input" else arguments))
            finally:
                self.layers[-1].keep_typing()
        if kind == "back":
            self.notices.clear()
            if not self.layers[-1].step_back():
                self.dismiss(self.layers[-1])
        elif kind in ("reply", "failed"):
            self._resume(self._waiting.pop(key), text, kind == "failed")
        elif kind == "saving":
            (self.notices.not_saving.discard if key else self.notices.not_saving.add)(text)
        elif kind == "update":
            self.notices.has_update = True
        elif kind == "link":
            self.go("link", text)
        elif kind in ("changed", "conflict"):
            self.screen().uncovered()
            return self.open_fight.hear(kind, text) if self.open_fight else None
        return None

    def spawn(self, task: Coroutine[Any, Any, Any]) -> None:
        self._resume(task, None, False)

    def _resume(self, task: Coroutine[Any, Any, Any], reply: str | None, failed: bool) -> None:
        try:
            request = task.throw(Refusal(reply)) if failed else task.send(reply)
        except StopIteration:
            return
        self._last_token += 1
        self._waiting[self._last_token] = task
        request.send(self._last_token)

    def guarded(self, action: Callable[[], Any], draws: bool = True) -> None:
        """Act and draw. If either goes wrong, the fight is as it was before."""
        restore = self.open_fight.checkpoint() if self.open_fight else None
        try:
            try:
                outcome = action()
                if hasattr(outcome, "send"):
                    self.spawn(outcome)
            except Refusal as refusal:
                self.notices.refuse(refusal)
                draws = True
            if draws and not self.is_resuming:
                self.draw()
        except Exception as error:
            if restore:
                restore()
            self._report(error)

    def _report(self, error: Exception) -> None:
        self.figures.stop()
        self.layers = [layer for layer in self.layers if not layer.is_dialog]
        self.go("trouble", browser.traceback_of(error))
        try:
            self.draw()
        except Exception:
            self.layers = [self.layers[0], self.layers[-1]]
            self.draw()

    def _idle(self) -> None:
        self.save()
        if self.figures.work():
            self._draw_figures()
        elif self.figures.is_busy():
            browser.soon(False)

    def _draw_figures(self) -> None:
        """The rest of the page stands, and so do the numbers of its handlers."""
        self.figures.start_drawing()
        part = self.layers[-1].draw_figures()
        if part is None:
            self.draw()
            return
        browser.paint_figures(part.text)
        if self.figures.is_busy():
            browser.soon(True)

    # Drawing

    def draw(self) -> None:
        on.bound = []
        self.figures.start_drawing()
        screen, top = self.screen(), self.layers[-1]
        dialog = top.draw().text if top.is_dialog else ""  # first, so that its figures come first
        title = f"{screen.heading()} · Clinch" if screen.heading() else "Clinch"
        browser.paint(screen.draw().text, dialog, title, self.notices.announcement)
        self.notices.announcement = ""
        browser.navigated(sum([layer.depth() for layer in self.layers[1:]]), screen.route())
        if self.figures.is_busy() or (self.open_fight and not self.open_fight.is_saved()):
            browser.soon(True)
