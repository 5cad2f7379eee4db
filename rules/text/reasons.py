"""Sentences that say why the app chose a move or a defence."""

from rules.analysis.contest import defences
from rules.analysis.opponent import BEST, CAPTURE, STRIKE, Pick, is_waiting
from rules.engine import AnyPosition, RuleSet
from rules.text.options import goal_words

STYLE_NAMES = {STRIKE: "Plain attacks", CAPTURE: "Take alive", BEST: "Best"}
_AIMS = {
    STRIKE: "is the best plain move",
    CAPTURE: "does most to take them alive",
    BEST: "does most to win",
}


def move_reason(ruleset: RuleSet, position: AnyPosition, pick: Pick, style: str) -> str:
    """Return a sentence that tells why the app picked this move for a fighter."""
    context = ruleset.context_for(position, pick.declared)
    lead = f"{context.actor.name} chooses {ruleset.action_of(context).label}"
    if pick.is_alone:
        is_plain = style == STRIKE and ruleset.has_goal(position, pick.declared)
        return (
            f"{lead}, {'as there is no other attack' if is_plain else 'as the next thing to do'}."
        )
    if is_waiting(ruleset.action_of(context)):
        return f"{lead}, as nothing else would help."
    guess = f", at a guess of {pick.chance.percent()}" if pick.chance else ""
    rival = (
        f", ahead of {ruleset.action_for(position, pick.runner_up).label}" if pick.runner_up else ""
    )
    return f"{lead} ({goal_words(ruleset, context)}{guess}): it {_AIMS[style]}{rival}."


def defence_reason(ruleset: RuleSet, position: AnyPosition, pick: Pick) -> str:
    """Return a sentence on why the app chose a defence, or "" if it had no choice."""
    if pick.is_alone:
        return ""
    label = next(
        label for label, way in defences(ruleset, position, pick.declared) if way == pick.declared
    )
    safe = f", and guesses they are {pick.chance.opposite().percent()} safe" if pick.chance else ""
    return (
        position.fighter(pick.declared.target).name
        + f" answers “{label}” as costing them least{safe}."
    )
