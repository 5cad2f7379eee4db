"""The one adapter to the browser, by way of `web/static/glue`."""

from __future__ import annotations

import io
import json
import sys
import time
from collections.abc import Callable, Generator
from typing import Any

import js

_glue = js.clinch
_WORDS = 65536  # how many values `randomWord` has
_ROOM_PER_CHARACTER, _MOST_ROOM = 8, 100_000_000

ready: Callable[[str, str], None] = _glue.ready
fail: Callable[[str], None] = _glue.fail
has_bundles: Callable[[str], bool] = _glue.hasBundles
asset_folder: Callable[[], str] = _glue.assetFolder
focus_next: Callable[[str], None] = _glue.focusNext
paint: Callable[[str, str, str, str], None] = _glue.paint
paint_figures: Callable[[str], None] = _glue.paintFigures
soon: Callable[[bool], None] = _glue.soon
navigated: Callable[[int, str], None] = _glue.navigated
route: Callable[[], str] = _glue.route
open_window: Callable[[str], bool] = _glue.openWindow
take_link: Callable[[], str] = _glue.takeLink
apply_update: Callable[[], None] = _glue.applyUpdate
offline_state: Callable[[], str] = _glue.offlineState

recall: Callable[[str], str] = _glue.recall
remember: Callable[[str, str], None] = _glue.remember
save: Callable[[str, str, str, str, int, int, int, str], None] = _glue.save
keep: Callable[[str, str], bool] = _glue.keep
claim: Callable[[str, int], None] = _glue.claim
hold: Callable[[str], None] = _glue.hold
copy_held: Callable[[str], None] = _glue.copyHeld
stage: Callable[[str, str, str, str, int, int, str], None] = _glue.stage
percent_read: Callable[[], int] = _glue.percentRead
add_to_file: Callable[[str], None] = _glue.addToFile
save_file: Callable[[str, str], None] = _glue.saveFile

about: Callable[[], str] = _glue.about
address: Callable[[], str] = _glue.address
is_wide: Callable[[], bool] = _glue.isWide
is_uninstalled_on_ios: Callable[[], bool] = _glue.isUninstalledOnIos
can_share: Callable[[], bool] = _glue.canShare
share: Callable[[str, str], None] = _glue.share
qr_code: Callable[[str], str] = _glue.qrCode
can_stay_awake: Callable[[], bool] = _glue.canStayAwake
stay_awake: Callable[[bool], None] = _glue.stayAwake
buzz: Callable[[int], None] = _glue.buzz
random_id: Callable[[int], str] = _glue.randomId

_micropython_sys: Any = sys
_micropython_time: Any = time
milliseconds: Callable[[], int] = _micropython_time.ticks_ms


def connect(receive: Callable[[str, int, str], None]) -> None:
    def deliver(kind: str, key: int, text: str, long_size: int) -> None:
        receive(kind, key, _long_text(long_size) if long_size else text)

    _glue.connect(deliver)


def _long_text(size: int) -> str:
    """MicroPython fails to allocate more than its whole heap at once, but trying enlarges it."""
    try:
        bytearray(min(_ROOM_PER_CHARACTER * size, _MOST_ROOM))
    except MemoryError:
        pass
    text: str = _glue.takeLongText()
    return text


def roll_die(sides: int) -> int:
    """From the cryptographic generator. Words past the last whole set of faces would bias it."""
    while True:
        word: int = _glue.randomWord()
        if word < _WORDS - _WORDS % sides:
            return word % sides + 1


def names_from(start: str) -> list[str]:
    names: str = _glue.namesFrom(start)
    return names.split("\n") if names else []


def traceback_of(error: Exception) -> str:
    text = io.StringIO()
    _micropython_sys.print_exception(error, text)
    return text.getvalue()


class Request:
    """Something slow, to be awaited. With no name, it only lets the browser draw and collect."""

    def __init__(self, name: str = "pause", *values: str | int) -> None:
        self._call = (name,) + values

    def send(self, token: int) -> None:
        _glue.request(token, *self._call)

    def __await__(self) -> Generator[Request, str, str]:
        return (yield self)

    __iter__ = __await__  # MicroPython's name for it


async def saved_fights() -> list[list[str]]:
    """The id, title and status of each, newest first."""
    fights: list[list[str]] = json.loads(await Request("list"))
    return fights
