"""The engine's endings, gathered under the few names that the Icepool models tell apart."""

from fractions import Fraction

from rules.analysis.endings import endings
from rules.analysis.work import finished


def _name(ending, who):
    kinds = {(difference.kind, difference.who == who) for difference in ending.differences}
    ranked = [
        ("countered", "interruption", False),
        ("held", "hold", True),
        ("prone", "prone", True),
        ("holds", "hold", False),
    ]
    found = [name for name, kind, is_own in ranked if (kind, is_own) in kinds]
    return "works" if ending.works else (found + ["harmless"])[0]


def endings_by_name(ruleset, position, declared):
    chances = {}
    for ending in finished(endings(ruleset, position, declared)):
        name, chance = _name(ending, declared.who), ending.odds.low
        chances[name] = chances.get(name, 0) + Fraction(chance.ways, chance.total)
    return chances
