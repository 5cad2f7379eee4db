"""The user's app-wide preferences. They are read from storage each time, and never cached."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from rules.games.catalogue import RULESET_IDS, Game, about, games
from rules.games.common.about import About
from web.app.shell import browser

EDITION = "edition"  # This is the name of the setting, in a rule set that has several editions.
MY_DEFAULT_NAME = "Hero"


def game() -> About:
    """Return the rule set that the user has chosen, or the first if none is chosen."""
    ruleset_id = browser.recall("ruleset")
    return about(ruleset_id if ruleset_id in RULESET_IDS else RULESET_IDS[0])


def edition(rules: About) -> str:
    """Return the chosen edition of a rule set, or "" if it has only one.

    Until one is chosen, it is the one that the saved house rules name. Home cannot parse those,
    as it does not wait for the rules' code.
    """
    named = browser.recall(f"{EDITION}:{rules.id}") or browser.recall(f"house:{rules.id}")
    found = [each for each in rules.editions if each == named or f'"{each}"' in named]
    return (found + list(rules.editions) + [""])[0]


def chosen() -> Game:
    """Return the game that the user has chosen, with its edition."""
    rules = game()
    return next(each for each in games() if (each.about, each.edition) == (rules, edition(rules)))


def choose_game(key: str) -> None:
    """Remember on this device which game the user has chosen, given its `Game.key`."""
    picked = next(each for each in games() if each.key == key)
    browser.remember("ruleset", picked.about.id)
    choose_edition(picked.about.id, picked.edition)


def choose_edition(ruleset_id: str, name: str) -> None:
    browser.remember(f"{EDITION}:{ruleset_id}", name)


def with_edition(rules: About, house: Any) -> Any:
    """Return house rules for the chosen edition of a rule set."""
    return replace(house, edition=edition(rules)) if rules.editions else house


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
TOTALS = Switch("totals")  # The user enters totals, and not what the dice show.


def quick_key(ruleset_id: str) -> str:
    return f"quick:{ruleset_id}"


def quick_forms(ruleset_id: str) -> list[dict[str, str]]:
    """Return the stored text of a quick grapple's forms, with My character's first, if any."""
    try:
        parts = json.loads(browser.recall(quick_key(ruleset_id)))
        return [{str(key): str(part[key]) for key in part} for part in parts]
    except (ValueError, TypeError, LookupError):
        return []


def my_name() -> str:
    """Return the name of My character in the chosen game, or "" if none has been saved."""
    return "".join([typed.get("name", "") for typed in quick_forms(game().id)[:1]])


def rename_my_character(ruleset_id: str, old: str, new: str) -> None:
    """Follow a saved fighter's change of name, if they are My character."""
    parts = quick_forms(ruleset_id)
    if parts and parts[0].get("saved") and parts[0].get("name") == old:
        parts[0]["name"] = new
        browser.remember(quick_key(ruleset_id), json.dumps(parts))
