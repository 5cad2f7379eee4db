"""The list of rule sets. Each one is imported only when it is first used."""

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
