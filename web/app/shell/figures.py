"""Background calculation of odds, in slices between frames so that no tap has to wait."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from rules.analysis.work import Work
from rules.errors import Unknowable
from web.app.shell import browser

T = TypeVar("T")

SLICE_MS = 12
_REDRAW_AFTER_MS = 400
_MAX_CACHED = 200


class Figures:
    """A cache and work queue for "figures": slow results, such as odds, that the page shows.

    Drawing code asks for a figure by key. One that is not ready is queued, and the page is redrawn
    when it is.
    """

    def __init__(self) -> None:
        self._position: object = None
        self._results: dict[str, Any] = {}  # None for a figure that cannot be calculated
        self._in_progress: dict[str, Work[Any]] = {}
        self._queue: list[tuple[str, Callable[[], Work[Any]]]] = []
        self._drawn_at = 0
        self._has_new_results = False

    def start_drawing(self) -> None:
        """Empty the queue before a redraw, which will ask again for the figures that it needs."""
        self._queue, self._has_new_results = [], False
        self._drawn_at = browser.milliseconds()

    def stop(self) -> None:
        """Give up on every queued figure after an error, so that the error does not repeat."""
        for key, _ in self._queue:
            self._results[key] = None

    def get(
        self, position: object, key: str, begin: Callable[[], Work[T]]
    ) -> tuple[bool, T | None]:
        """Return whether the figure under `key` is ready, and its value if so.

        If it is not ready, queue `begin` to calculate it. The cache is emptied when `position`
        changes, or when it grows too large.
        """
        if position is not self._position or len(self._results) > _MAX_CACHED:
            self._position, self._results, self._in_progress = position, {}, {}
        if key in self._results:
            return True, self._results[key]
        self._queue.append((key, begin))
        return False, None

    def is_busy(self) -> bool:
        """Return whether any figures are waiting to be calculated."""
        return bool(self._queue)

    def work(self) -> bool:
        """Calculate queued figures for one time slice, and return whether to redraw now."""
        started = browser.milliseconds()
        while self._queue and browser.milliseconds() - started < SLICE_MS:
            key, begin = self._queue[0]
            if key not in self._results and not self._advance(key, begin, started):
                break
            del self._queue[0]
            self._has_new_results = True
        return self._has_new_results and (
            not self._queue or started - self._drawn_at > _REDRAW_AFTER_MS
        )

    def _advance(self, key: str, begin: Callable[[], Work[Any]], started: int) -> bool:
        """Work on one figure until the time slice ends, and return whether it is finished."""
        work = self._in_progress.pop(key, None) or begin()
        try:
            while browser.milliseconds() - started < SLICE_MS:
                next(work)
        except StopIteration as stop:
            self._results[key] = stop.value
        except Unknowable:
            self._results[key] = None
        else:
            self._in_progress[key] = work
        return key in self._results


async def in_slices(work: Work[T]) -> T:
    """Run a long generator to its result, pausing for drawing and garbage collection."""
    try:
        while True:
            started = browser.milliseconds()
            while browser.milliseconds() - started < 4 * SLICE_MS:
                next(work)
            await browser.Request()
    except StopIteration as stop:
        result: T = stop.value
        return result
