"""The odds for each likely value of the unknown number that a declaration meets first."""

from rules.analysis.odds import goal_odds, is_met_unrolled, supposing
from rules.analysis.work import Work
from rules.engine import AnyPosition, Declaration, Odds, RuleSet, Unknown

_MOST_GUESSES = 5


def guesses(
    ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Work[list[tuple[int, Odds]] | None]:
    """Work out a declaration's odds for each likely value of its target's unknown armor.

    Return None if the armor, or the game's equivalent, is known or makes no difference.
    """
    name, likely = ruleset.schema.armor
    target = position.find(declared.target)
    if target is None or not name or target.sheet.number(name) is not None:
        return None
    if is_met_unrolled(ruleset, position, declared):
        return None
    possible = Unknown(target.id, name, int).values(ruleset.looking(position))
    values = [value for value in likely if value in possible]
    if len(possible) <= _MOST_GUESSES or len(values) < 2:
        is_below = possible[0] < likely[0]
        values = list(possible)[-_MOST_GUESSES:] if is_below else list(possible)[:_MOST_GUESSES]
    found = []
    for value in values:
        odds = yield from goal_odds(ruleset, supposing(position, target.id, name, value), declared)
        found.append((value, odds))
    return None if all([odds == found[0][1] for _, odds in found]) else found
