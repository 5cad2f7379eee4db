"""Saved fighters, groups and house rules. They are read from storage each time they are needed.

A group is a party or a prepared encounter. Each thing is stored as one line of text.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.engine import LONGEST_NAME, RuleSet, name_stem, unused_name
from rules.errors import Invalid
from rules.formats import save
from rules.games.catalogue import about
from rules.games.common.about import About
from rules.games.common.groups import ENCOUNTER, PARTY, Group, with_rows
from rules.games.common.setup import Recruit
from web.app.shell import browser, choices
from web.app.shell.app import App

T = TypeVar("T")


@dataclass(frozen=True)
class Joining:
    """The fight or group that fighters are being picked for, and the callbacks that add them."""

    house: Any
    sides: list[str]
    side: str
    names: Callable[[], list[str]]
    add: Callable[[list[tuple[Recruit, str]]], None]
    add_party: Callable[[Group], None]


def stored_lines() -> list[str]:
    """Return the stored line of every fighter, set of house rules, party and encounter."""
    names = browser.names_from("fighter:") + browser.names_from("house:")
    names += browser.names_from(f"{PARTY}:") + browser.names_from(f"{ENCOUNTER}:")
    return [browser.recall(name) for name in names]


def fighter_key(ruleset: RuleSet, name: str) -> str:
    """Return the storage key of a saved fighter."""
    return f"fighter:{ruleset.id}:{name}"


def names(ruleset: RuleSet, start: str = "") -> list[str]:
    """Return the names of this game's saved fighters, or only those that begin with `start`."""
    prefix = fighter_key(ruleset, "")
    return [key[len(prefix) :] for key in browser.names_from(prefix + start)]


def fighters(ruleset: RuleSet, wanted: list[str]) -> list[Recruit]:
    """Return the saved fighters with the `wanted` names, skipping any missing or unreadable.

    An unreadable fighter stays in storage, and is still included in an export.
    """
    lines = [browser.recall(fighter_key(ruleset, name)) for name in wanted]
    return [recruit for recruit in map(parse_recruit, lines) if recruit]


# These caches are keyed by the stored line itself, so they can never be stale.
_recruit_cache: dict[str, Recruit | None] = {}
_group_cache: dict[str, Group | None] = {}


def _parse_cached(
    line: str, read: Callable[[str], tuple[RuleSet, T]], cache: dict[str, T | None]
) -> T | None:
    """Return what `read` parses from a stored line, or None if it is invalid, using `cache`."""
    if line not in cache:
        try:
            cache[line] = read(line)[1]
        except Invalid:
            cache[line] = None
    return cache[line]


def parse_recruit(line: str) -> Recruit | None:
    """Return the fighter in a stored line, or None if the line is invalid."""
    return _parse_cached(line, save.read_recruit, _recruit_cache)


def save_fighter(ruleset: RuleSet, recruit: Recruit) -> None:
    """Save a fighter to the library, replacing any fighter of the same name."""
    browser.remember(fighter_key(ruleset, recruit.name), save.recruit_line(ruleset, recruit))


def replace_fighter(ruleset: RuleSet, old_name: str, edited: Recruit) -> None:
    """Save an edited fighter in place of the old one, or raise Invalid if a new name is taken."""
    if edited.name != old_name and browser.recall(fighter_key(ruleset, edited.name)):
        raise Invalid(f"You already have a fighter called {edited.name}")
    browser.remember(fighter_key(ruleset, old_name), "")
    save_fighter(ruleset, edited)
    choices.rename_my_character(ruleset.id, old_name, edited.name)


def name_for_saving(ruleset: RuleSet, recruit: Recruit) -> tuple[str, bool]:
    """Return a name to save the fighter under, and whether they still need saving.

    The name never replaces a different fighter: it is numbered if need be. If an identical fighter
    is already saved under it, the second value is False.
    """

    def is_saved_as(name: str) -> bool:
        """Return whether this same fighter is already saved under `name`."""
        return fighters(ruleset, [name]) == [replace(recruit, name=name)]

    is_free = not browser.recall(fighter_key(ruleset, recruit.name))
    if is_free or is_saved_as(recruit.name):
        return recruit.name, is_free
    stem = name_stem(recruit.name)[: LONGEST_NAME - 5].rstrip()
    taken = names(ruleset, stem)
    twins = [name for name in taken if name_stem(name) == stem and is_saved_as(name)]
    return (twins[0], False) if twins else (unused_name(recruit.name, taken), True)


def add_fighter(ruleset: RuleSet, recruit: Recruit) -> str:
    """Save a fighter without replacing a different one of that name, and return the name used."""
    name = name_for_saving(ruleset, recruit)[0]
    save_fighter(ruleset, replace(recruit, name=name))
    return name


def group_key(ruleset: RuleSet, kind: str, name: str) -> str:
    """Return the storage key of a saved party or encounter."""
    return f"{kind}:{ruleset.id}:{name}"


def saved_group(key: str) -> Group | None:
    """Return the party or encounter stored under `key`, or None if it is missing or invalid."""
    return _parse_cached(browser.recall(key), save.read_group, _group_cache)


def groups(ruleset: RuleSet, kind: str) -> list[Group]:
    """Return this game's saved groups of one kind, parties or encounters."""
    found = map(saved_group, browser.names_from(group_key(ruleset, kind, "")))
    return [group for group in found if group]


def group_for_saving(ruleset: RuleSet, group: Group) -> tuple[Group, bool]:
    """Return the group under a name that replaces no other, and whether it still needs saving.

    The second value is False if an identical group is already saved under that name.
    """
    start = group_key(ruleset, group.kind, "")
    taken = [key[len(start) :] for key in browser.names_from(start)]
    stem = name_stem(group.name)[: LONGEST_NAME - 5].rstrip()
    numbered = [name for name in taken if name_stem(name) == stem and group.name in taken]
    for name in [group.name] + numbered:
        twin = replace(group, name=name)
        if saved_group(start + name) == twin:
            return twin, False
    return replace(group, name=unused_name(group.name, taken)), True


def add_group(ruleset: RuleSet, group: Group) -> Group:
    """Save a group without replacing a different one of that name, and return it as saved."""
    group = group_for_saving(ruleset, group)[0]
    browser.remember(group_key(ruleset, group.kind, group.name), save.group_line(ruleset, group))
    return group


def house_key(ruleset: RuleSet) -> str:
    """Return the storage key of a game's saved house rules."""
    return f"house:{ruleset.id}"


def saved_house(ruleset: RuleSet) -> Any:
    """Return the user's saved house rules for this game, or the defaults if none can be read."""
    try:
        house = save.read_house(browser.recall(house_key(ruleset)))[1]
    except Invalid:
        house = ruleset.schema.house.record()
    return choices.with_edition(about(ruleset.id), house)


def save_house(ruleset: RuleSet, house: Any) -> None:
    """Save these house rules as the user's own for this game."""
    browser.remember(house_key(ruleset), save.house_line(ruleset, house))
    choices.choose_edition(ruleset.id, getattr(house, choices.EDITION, ""))


def with_notation(rules: About, house: Any) -> Any:
    """Return the house rules with the user's saved notation: their way of typing numbers."""
    kept = saved_house(rules.rules())
    return replace(house, **{name: getattr(kept, name) for name in rules.setup().notation})


def save_notation(rules: About, house: Any) -> None:
    """Save only the notation settings of `house`, which say how numbers are typed."""
    kept = saved_house(rules.rules())
    chosen = replace(kept, **{name: getattr(house, name) for name in rules.setup().notation})
    if chosen != kept:
        save_house(rules.rules(), chosen)


def house_with_rows_of(house: Any, recruits: list[Recruit]) -> Any:
    """Return the house rules, plus any table rows that these fighters bring and the rules lack."""
    return with_rows(house, [recruit.cells for recruit in recruits])


async def load_game_of(app: App, key: str) -> About:
    """Load the code of the game that a group's storage key names, and return that game."""
    rules = about((key + ":").split(":")[1])
    await app.load(rules.id)
    return rules
