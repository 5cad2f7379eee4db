"""The list of rule sets. Each one is imported only when it is first used."""

from dataclasses import dataclass

from rules.errors import Invalid, quoted
from rules.games.common.about import About, module

RULESET_IDS = ["osr", "mists", "5e", "3.5", "pf1", "pf2"]
_FOLDERS = {"5e": "fifth", "3.5": "three_five"}


def about(ruleset_id: object) -> About:
    """Return the description of the rule set with this id, or raise Invalid if there is none."""
    if not isinstance(ruleset_id, str) or ruleset_id not in RULESET_IDS:
        raise Invalid(f"{quoted(ruleset_id)} is not a rule set; use {' or '.join(RULESET_IDS)}")
    found: About = module(f"rules.games.{_FOLDERS.get(ruleset_id, ruleset_id)}").ABOUT
    return found


@dataclass(frozen=True)
class Game:
    """A game as players name it: a rule set, or one edition of a rule set that has several."""

    about: About
    edition: str
    key: str  # This names it in addresses, such as "5e-2024".
    name: str


def games() -> list[Game]:
    """List the games that a user can choose from."""
    return [
        Game(rules, edition, f"{rules.id}-{edition}".rstrip("-"), f"{rules.name} {edition}".strip())
        for rules in map(about, RULESET_IDS)
        for edition in rules.editions or ("",)
    ]
