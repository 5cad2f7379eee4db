"""A live table: how soon a player's roll shows on every phone, and the relay under load."""

import asyncio
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect

from rules.games.catalogue import RULESET_IDS
from tests.benchmarks import fights
from tests.support import mqtt_client
from web.site import build
from web.site.relay import Relay
from web.site.tools import ROOT

ROLLS = 8
TABLES, PHONES, MOVES, SECONDS_A_MOVE = 50, 5, 30, 2
REPORT_BYTES, UPDATE_BYTES = 400, 3000


def _joined(bench, stack, link, name):
    context = stack.enter_context(bench.context())
    page = context.new_page()
    page.goto(link)
    page.locator(".dock").get_by_role("button", name=name).click()
    page.wait_for_selector("html[data-offline]", state="attached")
    return page


def _is_to_move(page):
    return page.locator(".dock:not(#waiting)").count()


def _roll(roller, timed, held=()):
    """Return the time from a tap on Roll until the last of the `timed` pages has painted it."""
    for page in (*timed, *held):
        page.evaluate("stopwatch.settled()")
    time.sleep(1.2)  # The phones reply to the last update meanwhile.
    for page in held:
        page.evaluate("stopwatch.held = []")
    for page in timed:
        page.evaluate("stopwatch.watchForResult(stopwatch.cursor())")
    tapped = roller.evaluate("stopwatch.tapRoll()")
    taken = max(page.evaluate("stopwatch.resultShown") for page in timed) - tapped
    for page in held:
        page.evaluate("stopwatch.release()")
    return taken


def _step(page):
    """Make a move or give an answer, and return whether Roll is then on offer."""
    page.evaluate("stopwatch.settled()")
    return page.evaluate("stopwatch.stepTowardsRoll()")


def _rolls_at_a_table(bench, fight):
    """Yield by turns a time for the GM's screen with one phone's, and one for all the screens.

    Five screens share this machine's cores, as real phones do not. So for the first, the other
    phones are sent their update as usual, and do not draw it until afterwards.
    """
    with ExitStack() as stack:
        host, context = stack.enter_context(bench.visitor(build.with_relay(bench.site, "mqtt")))
        relay = Relay()
        host.to_relay = relay.take
        stack.callback(relay.stop)
        gm = bench.open_fight(context, host.url, fight)
        gm.get_by_role("button", name="Share").click()
        gm.get_by_role("button", name="Go live").click()
        gm.get_by_text("Each player scans this once").wait_for()
        link = gm.get_by_label("Link", exact=True).input_value()
        gm.get_by_role("button", name="Close").click()
        names = [f.name for f in fight.position.fighters if f.side == "Party"]
        players = [_joined(bench, stack, link, name) for name in names]
        phones = [*players, _joined(bench, stack, link, "Just watch")]
        turns = cycle([each for phone in phones for each in ([phone], phones)])
        while True:
            time.sleep(0.4)
            page = next(filter(_is_to_move, players), gm)
            if page is gm:
                gm.evaluate("stopwatch.pass()")
            elif _step(page):
                timed = next(turns)
                yield _roll(page, [gm, *timed], [phone for phone in phones if phone not in timed])


def _rolls_on_one_phone(bench, fight):
    with bench.visitor(bench.site) as (host, context):
        page = bench.open_fight(context, host.url, fight)
        while True:
            if _step(page):
                yield _roll(page, [page])


def rolls(bench, line):
    for game in RULESET_IDS:
        fight = replace(fights.brawl(game, 6), players_side="Party")
        table, alone = _rolls_at_a_table(bench, fight), _rolls_on_one_phone(bench, fight)
        times = [[next(table), next(table), next(alone)] for _ in range(ROLLS)]
        table.close()
        alone.close()
        each, together, one = map(median, zip(*times))
        line(f"`{game}`: a player's Roll on each phone in turn; on one phone", each, one, "≤ 2.5×")
        line("The same on all 5 screens at once", together, one, "")


class _Client:
    async def open(self, address, topic):
        self.socket = await connect(address, subprotocols=["mqtt"], proxy=None)
        self._unread = b""
        for packet in (mqtt_client.connecting(), mqtt_client.subscribing(topic)):
            await self.socket.send(packet)
            await self.next()
        return self

    async def next(self):
        while not mqtt_client.split(self._unread):
            self._unread += await asyncio.wait_for(self.socket.recv(), 30)
        _, body, self._unread = mqtt_client.split(self._unread)
        return body

    async def hear(self):
        return mqtt_client.topic_and_payload(await self.next())[1]

    async def say(self, topic, mark, size, retain=False):
        await self.socket.send(mqtt_client.publishing(topic, mark.ljust(size, b"."), retain))


async def _table(address, number, ready):
    """Return the time of each move, from a phone to the GM's device and on to every phone."""
    root = f"clinch/{number:020x}"
    topics = [f"{root}/{phone:020x}" for phone in range(PHONES)]
    gm = await _Client().open(address, f"{root}/gm")
    phones = [await _Client().open(address, topic) for topic in topics]
    await ready.wait()
    await asyncio.sleep(SECONDS_A_MOVE * number / TABLES)
    times = []
    for move in range(MOVES):
        began, mark = time.perf_counter(), f"{move} ".encode()
        await phones[move % PHONES].say(f"{root}/gm", mark, REPORT_BYTES)
        assert (await gm.hear()).startswith(mark)
        for topic in topics:
            await gm.say(topic, mark, UPDATE_BYTES, retain=True)
        assert all([(await phone.hear()).startswith(mark) for phone in phones])
        times.append(time.perf_counter() - began)
        await asyncio.sleep(SECONDS_A_MOVE / 2)
        for phone in phones:
            await phone.say(f"{root}/gm", b"reply", REPORT_BYTES)
        assert all([(await gm.hear()).startswith(b"reply") for _ in phones])
        await asyncio.sleep(began + SECONDS_A_MOVE - time.perf_counter())
    return times


async def _load(address, process):
    ready = asyncio.Barrier(TABLES)
    tables = await asyncio.gather(*[_table(address, number, ready) for number in range(TABLES)])
    return [taken for table in tables for taken in table], process.memory_info().rss


def relay():
    """A lost or a misplaced message fails an assertion."""
    command = [sys.executable, "-m", "web", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http(://\S+)", server.stdout.readline())[1]
            process = psutil.Process(server.pid)
            idle, used = process.memory_info().rss, sum(process.cpu_times()[:2])
            times, busy = asyncio.run(_load(f"ws{address}mqtt", process))
            used = sum(process.cpu_times()[:2]) - used
        finally:
            server.terminate()
    print(
        f"\nThe relay, with {TABLES} tables of {PHONES + 1}: {len(times) * (2 * PHONES + 1):,} "
        f"messages and none lost. A move takes {1000 * median(times):.0f} ms, "
        f"{1000 * quantiles(times, n=100)[-1]:.0f} ms at the 99th percentile. It uses "
        f"{used / MOVES / SECONDS_A_MOVE:.0%} of a core and {busy / 1e6:.0f} MB, of which "
        f"{idle / 1e6:.0f} MB before any phone."
    )
