"""What is kept between fights: fighters, groups and house rules. Storage is their only owner."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid
from rules.engine.state.names import name_stem, unused_name
from rules.engine.values.kinds import LONGEST_NAME
from rules.formats import save
from rules.games.common.about import About
from rules.games.common.groups import ENCOUNTER, PARTY, Group, with_rows
from rules.games.common.setup import Recruit
from web.app.shell import browser

T = TypeVar("T")


@dataclass(frozen=True)
class Joining:
    """The fight that fighters are being picked for."""

    house: Any
    sides: list[str]
    side: str
    names: Callable[[], list[str]]
    add: Callable[[list[tuple[Recruit, str]]], None]
    add_party: Callable[[Group], None]


def stored_lines() -> list[str]:
    names = browser.names_from("fighter:") + browser.names_from("house:")
    names += browser.names_from(f"{PARTY}:") + browser.names_from(f"{ENCOUNTER}:")
    return [browser.recall(name) for name in names]


def fighter_key(ruleset: RuleSet, name: str) -> str:
    return f"fighter:{ruleset.id}:{name}"


def names(ruleset: RuleSet, start: str = "") -> list[str]:
    prefix = fighter_key(ruleset, "")
    return [key[len(prefix) :] for key in browser.names_from(prefix + start)]


def fighters(ruleset: RuleSet, wanted: list[str]) -> list[Recruit]:
    """One that cannot be read stays where it is, and goes out with an export."""
    lines = [browser.recall(fighter_key(ruleset, name)) for name in wanted]
    return [recruit for recruit in map(recruit_in, lines) if recruit]


# Each by its line, so they can never be stale.
_recruits: dict[str, Recruit | None] = {}
_groups: dict[str, Group | None] = {}


def _held_in(
    line: str, read: Callable[[str], tuple[RuleSet, T]], known: dict[str, T | None]
) -> T | None:
    if line not in known:
        try:
            known[line] = read(line)[1]
        except Invalid:
            known[line] = None
    return known[line]


def recruit_in(line: str) -> Recruit | None:
    return _held_in(line, save.read_recruit, _recruits)


def keep_fighter(ruleset: RuleSet, recruit: Recruit) -> None:
    browser.remember(fighter_key(ruleset, recruit.name), save.recruit_line(ruleset, recruit))


def place_for(ruleset: RuleSet, recruit: Recruit) -> tuple[str, bool]:
    """A name that replaces nobody, and whether the fighter is not under it already."""

    def is_under(name: str) -> bool:
        return fighters(ruleset, [name]) == [replace(recruit, name=name)]

    is_free = not browser.recall(fighter_key(ruleset, recruit.name))
    if is_free or is_under(recruit.name):
        return recruit.name, is_free
    stem = name_stem(recruit.name)[: LONGEST_NAME - 5].rstrip()
    taken = names(ruleset, stem)
    twins = [name for name in taken if name_stem(name) == stem and is_under(name)]
    return (twins[0], False) if twins else (unused_name(recruit.name, taken), True)


def add_fighter(ruleset: RuleSet, recruit: Recruit) -> str:
    """Keep a fighter without replacing a different one of that name. Returns the name used."""
    name = place_for(ruleset, recruit)[0]
    keep_fighter(ruleset, replace(recruit, name=name))
    return name


def group_key(ruleset: RuleSet, kind: str, name: str) -> str:
    return f"{kind}:{ruleset.id}:{name}"


def group_at(key: str) -> Group | None:
    return _held_in(browser.recall(key), save.read_group, _groups)


def groups(ruleset: RuleSet, kind: str) -> list[Group]:
    found = map(group_at, browser.names_from(group_key(ruleset, kind, "")))
    return [group for group in found if group]


def placed(ruleset: RuleSet, group: Group) -> tuple[Group, bool]:
    """Under a name that replaces no other, and whether it is not there already."""
    start = group_key(ruleset, group.kind, "")
    taken = [key[len(start) :] for key in browser.names_from(start)]
    stem = name_stem(group.name)[: LONGEST_NAME - 5].rstrip()
    numbered = [name for name in taken if name_stem(name) == stem and group.name in taken]
    for name in [group.name] + numbered:
        twin = replace(group, name=name)
        if group_at(start + name) == twin:
            return twin, False
    return replace(group, name=unused_name(group.name, taken)), True


def add_group(ruleset: RuleSet, group: Group) -> Group:
    group = placed(ruleset, group)[0]
    browser.remember(group_key(ruleset, group.kind, group.name), save.group_line(ruleset, group))
    return group


def house_key(ruleset: RuleSet) -> str:
    return f"house:{ruleset.id}"


def kept_house(ruleset: RuleSet) -> Any:
    try:
        return save.read_house(browser.recall(house_key(ruleset)))[1]
    except Invalid:
        return ruleset.schema.house.record()


def keep_house(ruleset: RuleSet, house: Any) -> None:
    browser.remember(house_key(ruleset), save.house_line(ruleset, house))


def with_notation(rules: About, house: Any) -> Any:
    """These house rules, with numbers typed the way that the user last chose."""
    kept = kept_house(rules.rules())
    return replace(house, **{name: getattr(kept, name) for name in rules.setup().notation})


def keep_notation(rules: About, house: Any) -> None:
    kept = kept_house(rules.rules())
    chosen = replace(kept, **{name: getattr(house, name) for name in rules.setup().notation})
    if chosen != kept:
        keep_house(rules.rules(), chosen)


def house_for(house: Any, recruits: list[Recruit]) -> Any:
    return with_rows(house, [recruit.cells for recruit in recruits])
