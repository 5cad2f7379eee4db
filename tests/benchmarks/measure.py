"""Measures each line of docs/performance.md beside its baseline, and prints the table.

Name sections to run only those: start, pyodide, taps, crowds, sheets, history, restore, memory,
simulation, live, relay, engine, styles.
"""

import gzip
import os
import platform
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from rules.games.catalogue import RULESET_IDS
from tests.benchmarks import baselines, engine, fights, live, styles
from tests.support import opponent_probes
from tests.support.hosting import Host, system_chromium
from tests.support.wasm import Wasm, install
from web.site import build

RUNS = 9
PYODIDE_RUNS = 5
ROLLS = 15
THROTTLE = 4
SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


def line(measure, ours, baseline, reach, unit="ms", faster=False):
    ratio = f"{baseline / ours:.1f}× faster" if faster else f"{ours / baseline:.2f}×"
    print(
        f"| {measure} | {ours:,.0f} {unit} | {baseline:,.0f} {unit} | {ratio} | {reach} |",
        flush=True,
    )


class Bench:
    def __init__(self, browser):
        self.browser = browser
        self.site = build.build()

    def context(self):
        context = self.browser.new_context(**PHONE)
        context.set_default_timeout(30_000)
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        return context

    @contextmanager
    def visitor(self, site):
        host, context = Host(site), self.context()
        host.extra_headers = baselines.PYODIDE_TYPES
        yield host, context
        context.close()
        host.stop()

    def throttled(self, page, network=None):
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        if network:
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", network)
        return page

    def time_to_ready(self, page, url):
        page.goto(url, wait_until="commit")
        page.wait_for_function("() => window.stopwatch?.ready", polling=250, timeout=120_000)
        return page.evaluate("stopwatch.ready")

    def open_fight(self, context, url, fight):
        page = context.new_page()
        self.time_to_ready(page, url)
        page.wait_for_selector("html[data-offline]", state="attached")
        if fight:
            page.get_by_role("button", name="Links and files").click()
            page.get_by_label("Import a file").set_input_files(fights.as_file(fight))
            page.wait_for_selector("#fight")
            page.evaluate("stopwatch.settled()")
            time.sleep(1)
        return page

    def first_visit(self, site):
        with self.visitor(site) as (host, context):
            return self.time_to_ready(self.throttled(context.new_page(), SLOW_4G), host.url)

    def offline_starts(self, site, fight, runs, wanted="ready"):
        """Yields the time of each start in a new tab, with the server stopped."""
        with self.visitor(site) as (host, context):
            self.open_fight(context, host.url, fight).close()
            host.stop()
            if fight:
                context.add_init_script(f"history.replaceState({{route: '{fight.id}'}}, '')")
            for _ in range(runs):
                page = self.throttled(context.new_page())
                self.time_to_ready(page, host.url)
                taken = page.evaluate(f"stopwatch.{wanted}")
                assert not fight or page.locator("#fight .dock").count()
                page.close()
                yield taken

    def rolls(self, fight):
        with self.visitor(self.site) as (host, context):
            page = self.throttled(self.open_fight(context, host.url, fight))
            page.evaluate("stopwatch.seed = 1")
            for _ in range(ROLLS):
                yield page.evaluate("stopwatch.roll()")


def side_by_side(*series):
    """The median of each series, taking turns so that a busy moment falls on all alike."""
    return [median(column) for column in zip(*zip(*series, strict=True))]


def start(bench):
    sites = (bench.site, baselines.empty_micropython(), baselines.empty_with_our_shortcuts())
    ours, empty, floor = side_by_side(*[map(bench.first_visit, [site] * RUNS) for site in sites])
    line("First visit on slow 4G; empty MicroPython page", ours, empty, "≤ 1.15×")
    line("The same; empty page with our shortcuts", ours, floor, "")
    *ours, empty, floor = side_by_side(
        *[
            bench.offline_starts(bench.site, fights.brawl(game, 6, 20), RUNS)
            for game in RULESET_IDS
        ],
        *[bench.offline_starts(site, None, RUNS) for site in sites[1:]],
    )
    for game, taken in zip(RULESET_IDS, ours):
        line(f"Offline start to a `{game}` fight; empty page", taken, empty, "≤ 1.25×")
    line("The heaviest; empty page with our shortcuts", max(ours), floor, "")
    heaviest = fights.brawl(RULESET_IDS[ours.index(max(ours))], 6, 20)
    phases = zip(*bench.offline_starts(bench.site, heaviest, RUNS, "phases"))
    names = ("the interpreter", "Home's modules", "the fight's modules, reading and drawing")
    parts = [f"{name} {median(times):.0f}" for name, times in zip(names, phases)]
    print(f"<!-- of which, in ms: {', '.join(parts)} -->")


def pyodide(bench):
    site, runs = baselines.empty_pyodide(), PYODIDE_RUNS
    first = side_by_side(*[map(bench.first_visit, [s] * runs) for s in (bench.site, site)])
    offline = side_by_side(
        bench.offline_starts(bench.site, fights.brawl("mists", 6, 20), runs),
        bench.offline_starts(site, None, runs),
    )
    line("First visit on slow 4G; empty Pyodide page", *first, "≥ 10× faster", faster=True)
    line("Offline start to a fight; empty Pyodide page", *offline, "≥ 6× faster", faster=True)


def tap_times(bench, fight):
    return (roll["tap"] for roll in bench.rolls(fight))


def middle(key, rolls):
    return median(roll[key] for roll in rolls)


def taps(bench):
    for game in RULESET_IDS:
        rolls = list(bench.rolls(fights.brawl(game, 6)))
        most = max(roll["buttons"] for roll in rolls)
        full = [roll for roll in rolls if 2 * roll["buttons"] > most]
        tap, morph = middle("tap", rolls), middle("baseline", rolls)
        line(f"`{game}`: roll to its result; morphing", tap, morph, "≤ 2×")
        line(f"`{game}`: then to all odds; morphing", middle("odds", full), morph, "≤ 3×")
        parts = [f"{key} {middle(key, full):.0f}" for key in ("python", "idle", "longest")]
        print(f"<!-- of which, in ms: {', '.join(parts)} -->")


def crowds(bench):
    for game in ("mists", "3.5"):
        times = side_by_side(*[tap_times(bench, fights.brawl(game, count)) for count in (60, 6)])
        line(f"`{game}`: a tap with 60 fighters; with 6", *times, "≤ 2×")


def sheet_times(bench, fight):
    with bench.visitor(bench.site) as (host, context):
        page = bench.throttled(bench.open_fight(context, host.url, fight))
        for _ in range(3):
            bench.time_to_ready(page, host.url)
            yield page.evaluate("stopwatch.escapeOdds()")


def sheets(bench):
    for game in RULESET_IDS:
        times = side_by_side(*[sheet_times(bench, fights.held(game, life)) for life in (300, 30)])
        line(f"`{game}`: escape odds with 300 hit points; with 30", *times, "≤ 10×")


def simulation(bench):
    with TemporaryDirectory() as folder:
        install(Path(folder))
        wasm = Wasm(Path(folder))
        for game in RULESET_IDS:
            rates = [wasm.call(opponent_probes.fights_a_second, game, kept) for kept in (0, 1)]
            print(
                f"| `{game}`: simulated fights a second; with history and words | {rates[0]:.0f} | "
                f"{rates[1]:.0f} | {rates[0] / rates[1]:.1f}× faster | ≥ 4× faster |",
                flush=True,
            )
            choosing, clock = wasm.call(opponent_probes.shares_of_time, game)
            print(f"<!-- of which: choosing {choosing}%, the clock {clock}% -->")
        wasm.close()


def history(bench):
    pair = (fights.brawl("mists", 6, 2000), fights.brawl("mists", 6, 20))
    line(
        "A tap after 2,000 actions; after 20",
        *side_by_side(*[tap_times(bench, f) for f in pair]),
        "≤ 1.5×",
    )
    times = side_by_side(*[bench.offline_starts(bench.site, fight, RUNS) for fight in pair])
    line("Reopening after 2,000 actions; after 20", *times, "≤ 1.5×")


def restore_times(bench, file):
    for _ in range(3):
        with bench.visitor(bench.site) as (host, context):
            page = bench.open_fight(context, host.url, None)
            page.get_by_role("button", name="Links and files").click()
            began = time.perf_counter()
            page.get_by_label("Import a file").set_input_files(file)
            page.wait_for_selector("dialog [role=status] p:has-text('Imported')", timeout=300_000)
            yield 1000 * (time.perf_counter() - began)


def restore(bench):
    with TemporaryDirectory() as folder:
        files = [fights.backup(size, Path(folder)) for size in (20, 2)]
        times = side_by_side(*[restore_times(bench, file) for file in files])
    line("Restoring 20 MB, not throttled; 2 MB", *times, "≤ 12×")


def memory(bench):
    sizes = []
    for seed in range(1, 6):
        with bench.visitor(bench.site) as (host, context):
            page = bench.open_fight(context, host.url, fights.brawl("mists", 6))
            page.evaluate(f"stopwatch.seed = {seed}")
            sizes.append([page.evaluate(f"stopwatch.memoryAfter({taps})") for taps in (100, 2000)])
    for place, name in enumerate(("Live Python objects", "WebAssembly memory")):
        early, late = (median(size[place] for size in column) for column in zip(*sizes))
        line(f"{name} after 2,000 taps; after 100", late, early, "≤ 1.5×", "KB")


SECTIONS = {
    section.__name__: section
    for section in (start, pyodide, taps, crowds, sheets, history, restore, memory, simulation)
}


def main(names):
    with sync_playwright() as playwright:
        bench = Bench(playwright.chromium.launch(executable_path=system_chromium()))
        kept = [data for path, data in bench.site.items() if not path.startswith("cards/")]
        kept.remove(next(d for path, d in bench.site.items() if path.endswith(build.LIVE_CODE)))
        size = sum(min(len(data), len(gzip.compress(data))) for data in kept)
        print(f"Chromium {bench.browser.version}, {os.cpu_count()} cores, {platform.machine()}.")
        print(f"The whole site is {size / 1000:.0f} KB gzipped.\n")
        print("| Measure; baseline | Clinch | Baseline | Ratio | Aim |\n|---|--:|--:|--:|--:|")
        for name, section in SECTIONS.items():
            if name in names or not names:
                section(bench)
        if "live" in names or not names:
            live.rolls(bench, line)
    if "relay" in names or not names:
        live.relay()
    if "engine" in names or not names:
        engine.main()
    if "styles" in names or not names:
        styles.main()


if __name__ == "__main__":
    main(sys.argv[1:])
