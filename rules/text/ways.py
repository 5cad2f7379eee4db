"""The ways to an aim, and the endings of a declaration, in words."""

from dataclasses import dataclass, replace

from rules.analysis.contest import contest, leads_to
from rules.analysis.endings import Ending, endings
from rules.analysis.needs import odds_and_needs
from rules.analysis.typical_foes import AVERAGE, supposing
from rules.analysis.work import Work
from rules.engine import ALL_HOLDERS, Aim, AnyPosition, Declaration, Odds, RuleSet, counted, listed
from rules.errors import Unknowable
from rules.text.figures import Figure, assumed, figure
from rules.text.options import Option, all_options

RESISTED_ASSUMES = (
    "The target takes their best defence, and every opening and break attempt that the clock "
    "allows. Nobody else acts."
)
CROWD_ASSUMES = "oldest hold first (or all at once, if that is allowed and ends more)"


@dataclass(frozen=True)
class Way:
    """An option that leads to an aim, with its odds."""

    option: Option
    figure: Figure
    caption: str


def ways_to(
    ruleset: RuleSet, position: AnyPosition, who: int, target: int, aim: Aim
) -> Work[list[Way]]:
    """Work out the odds of every allowed option whose success would meet the aim."""
    ways, word = [], ruleset.turns.word
    for option in all_options(ruleset, position, who, target):
        declared = option.declared
        if (
            not option.refusal
            and ruleset.action_for(position, declared).targeting is ALL_HOLDERS
            and position.hold(target, who)
        ):
            declared = replace(declared, target=target)  # The aim is judged against this holder.
        if (
            not option.refusal
            and declared.target == target
            and ruleset.has_goal(position, declared)
            and leads_to(ruleset, position, declared, aim)
        ):
            facts = [
                option.caption,
                counted(option.turns, word) if option.turns > 1 else f"this {word}",
            ]
            try:
                best = yield from contest(ruleset, position, declared, aim)
                found = Figure(Odds(best.chance, best.chance))
                facts += [f"against {best.defence}"] if best.defence else []
            except Unknowable:
                found = yield from figure(ruleset, position, declared)
                facts.append("if nobody interferes")
            ways.append(Way(option, found, " · ".join(facts)))
        yield
    return ways


def resisted(
    ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Work[tuple[str, str]]:
    """Return words about the target's best defence, and the percentage chance against it.

    The chance is of the action's aim, or of its goal if it has no aim that is still unmet.
    """
    aim, who, target = ruleset.action_for(position, declared).aim, declared.who, declared.target
    if aim and aim.is_met(position, who, target):
        aim = None
    best = yield from contest(ruleset, position, declared, aim)
    foe = position.fighter(target).name if target else "A holder"
    choice = f"’s best choice is {best.defence}" if best.defence else " has no defence to choose"
    state = aim.words.format(position.fighter(who).name, foe) if aim else "it works"
    return f"{foe}{choice}. The chance then that {state}:", best.chance.percent()


def likely_endings(
    ruleset: RuleSet, position: AnyPosition, declared: Declaration
) -> Work[tuple[list[Ending], str]]:
    """Work out a declaration's endings, and words for any average numbers that were assumed."""
    odds, needs = yield from odds_and_needs(ruleset, position, declared)
    supposed = supposing(ruleset, position, declared, [] if odds.is_telling() else needs, AVERAGE)
    found = yield from endings(ruleset, supposed.position, declared)
    return found, listed([f"{label} {value}" for label, value in assumed(ruleset, supposed)])


def ending_words(ending: Ending) -> str:
    """Describe one way for an action to end: that it works, or what changes when it fails."""
    if ending.works:
        return "It works"
    if ending.is_untold:
        return "It fails, and what follows depends on numbers that only the GM has"
    changes = listed([difference.words for difference in ending.differences])
    return f"It fails: {changes}" if changes else "It fails, and nothing changes"
