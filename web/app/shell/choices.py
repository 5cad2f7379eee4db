"""The user's app-wide preferences. They are read from storage each time, and never cached."""

from __future__ import annotations

from rules.games.catalogue import RULESET_IDS, about
from rules.games.common.about import About
from web.app.shell import browser


def game() -> About:
    """Return the game that the user has chosen, or the first game if none is chosen."""
    ruleset_id = browser.recall("ruleset")
    return about(ruleset_id if ruleset_id in RULESET_IDS else RULESET_IDS[0])


def choose_game(ruleset_id: str) -> None:
    """Remember on this device which game the user has chosen."""
    browser.remember("ruleset", ruleset_id)


class Switch:
    """An on/off preference, kept in storage under a key."""

    def __init__(self, key: str) -> None:
        self._key = key

    def is_on(self) -> bool:
        return bool(browser.recall(self._key))

    def set(self, state: str) -> None:
        """Turn the preference on if `state` is "yes", a ticked checkbox's value, or else off."""
        browser.remember(self._key, "yes" if state == "yes" else "")


OWN_DICE = Switch("own-dice")
STAY_AWAKE = Switch("stay-awake")
KEEP_STILL = Switch("keep-still")
