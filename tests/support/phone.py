"""Plays the page as a person would: by the names on its controls."""

import json
import re
import time

from playwright.sync_api import expect

from rules.formats import link, script

PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}

# Puts the numbers in `window.words` ahead of the generator's own, for the page's dice alone.
LOADED_DICE = """{
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) =>
    array instanceof Uint16Array && window.words?.length
      ? array.fill(words.shift())
      : random(array);
}"""


# The page fetches these four last.
EVERY_BUNDLE = """async () => {
  const names = "quick sharing extras importing";
  while (!clinch.hasBundles(names)) await new Promise((go) => setTimeout(go, 20));
}"""


def link_to(ruleset, *fighters, steps=(), **keys):
    """The fragment of a fight, for a test that starts in the middle of one."""
    played = script.play(
        {"ruleset": ruleset, "fighters": list(fighters), "steps": list(steps)} | keys
    )
    return link.position_link(played.fight)


def a_file(content, name="file.txt"):
    data = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "text/plain", "buffer": data}


class Phone:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.dock = page.locator(".dock")
        self.result = page.get_by_role("region", name="Result", exact=True)
        self.holds = page.locator(".hold")
        self.dialog = page.locator("dialog[open]")
        self.toast = page.locator(".toast")
        self.title = page.get_by_role("heading", level=1)

    def visit(self, fragment=""):
        self.page.goto(self.url + (f"#{fragment}" if fragment else ""))
        return self.wait_until_ready()

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def wait_until_ready(self):
        self.page.locator("html[data-ready]").wait_for(state="attached")
        return self

    def wait_for_every_bundle(self):
        """After this, no tap has to wait for the code of the screen that it opens."""
        self.page.evaluate(EVERY_BUNDLE)
        return self

    def wait_until_kept_offline(self):
        self.page.locator("html[data-offline]").wait_for(state="attached")

    def new_tab(self):
        return Phone(self.page.context.new_page(), self.url)

    @property
    def top(self):
        """The dialog if one is open, and otherwise the screen."""
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) > #app")

    def button(self, name, within=None):
        """The last one whose name starts with these words."""
        spelled = "".join(sign if sign.isalnum() else f"\\u{ord(sign):04x}" for sign in name)
        pattern = re.compile(f"^{spelled}($| )")
        return (within or self.top).get_by_role("button", name=pattern).last

    def tap(self, *names, within=None):
        for name in names:
            self.button(name, within).click()

    def double_tap(self, locator):
        """With a finger, and wherever the first tap leaves it."""
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session, began = self.page.context.new_cdp_session(self.page), time.time()
        # The times are given, so that a busy machine cannot turn it into two single taps.
        for n, points in enumerate([[spot], [], [spot], []]):
            kind = "touchStart" if points else "touchEnd"
            event = {"type": kind, "touchPoints": points, "timestamp": began + n * 0.04}
            session.send("Input.dispatchTouchEvent", event)
        session.detach()

    def choose(self, name):
        """Tap an option, looking under More if it is not on show."""
        options = self.top.locator(".options > button")
        named = options.filter(has=self.page.locator("b").get_by_text(name, exact=True))
        expect(options.first).to_be_visible()
        if not named.count():
            self.tap("More")
        named.click()

    def pick(self, legend, name):
        self.tap(name, within=self.top.get_by_role("group", name=legend))

    def field(self, label, within=None):
        return (within or self.top).get_by_label(label, exact=True)

    def fill(self, within=None, **typed):
        for label, text in typed.items():
            self.field(label.replace("_", " "), within).fill(str(text))

    def unfold(self, summary):
        self.top.locator("summary", has_text=summary).click()

    def fighter(self, name):
        return self.page.locator(".fighter").filter(has=self.page.get_by_text(name, exact=True))

    def names(self):
        return self.page.locator(".fighter .row > b")

    def gm_tools(self, name):
        self.tap(f"{name}: GM’s tools")

    def roll(self, *faces):
        """Tap Roll, with the app's dice loaded to show these faces."""
        self.page.evaluate(f"window.words = {json.dumps([face - 1 for face in faces])}")
        self.dock.get_by_role("button", name="Roll", exact=True).click()
        assert self.page.evaluate("window.words") == []

    def type_dice(self, *results):
        if self.button("My own dice").count():
            self.tap("My own dice")
        for result in results:
            keys = self.dock.locator(".keys")
            expect(keys).to_be_visible()
            has_keypad = self.page.locator("#keypad").count()
            for key in str(result) if has_keypad else [str(result)]:
                keys.get_by_role("button", name=key, exact=True).click()
            if has_keypad:
                self.tap("Use")

    def settle(self):
        """Wait for every figure."""
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def own_link(self):
        return self.shared_link("My other device")

    def shared_link(self, *choices):
        self.tap("Share", *choices)
        url = self.field("Link").input_value()
        self.tap("Close")
        return url.partition("#")[2]

    def table_view(self):
        with self.page.expect_popup() as opened:
            self.tap("Menu", "Table view")
        return Phone(opened.value, self.url).wait_until_ready()

    def position(self):
        """All that the screen says of how the fight stands."""
        words = self.page.locator("#fight .titles p, .stage, .story > :is(.hold, .list)")
        return [*words.all_inner_texts(), self.page.locator(".picture").get_attribute("aria-label")]

    def downloaded(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return download.value.path().read_text("utf-8")

    def import_file(self, content):
        self.tap("Links and files")
        self.field("Import a file").set_input_files(a_file(content))

    def open_link(self, fragment):
        """As when a link is tapped while the app is open."""
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)
