"""Sentences that say why the app chose a move or a defence."""

from rules.analysis.contest import defences
from rules.analysis.opponent import BEST, CAPTURE, STRIKE, Pick, is_waiting
from rules.engine import AnyPosition, RuleSet

STYLE_NAMES = {STRIKE: "Plain attacks", CAPTURE: "Take alive", BEST: "Best"}


def move_reason(ruleset: RuleSet, position: AnyPosition, pick: Pick, style: str) -> str:
    """Return a sentence that tells why the app picked this move for a fighter."""
    context = ruleset.context_for(position, pick.declared)
    lead = f"{context.actor.name} chooses {ruleset.action_of(context).label}"
    if pick.is_alone:
        return f"{lead}."
    if is_waiting(ruleset.action_of(context)):
        return f"{lead}, as nothing else would help."
    rival = ruleset.action_for(position, pick.runner_up).label if pick.runner_up else ""
    aim = "to take them alive" if style == CAPTURE else "to win"
    return f"{lead}, as it does most {aim}." + f" {rival} came second." * bool(rival)


def defence_reason(ruleset: RuleSet, position: AnyPosition, pick: Pick) -> str:
    """Return a sentence on why the app chose a defence, or "" if it had no choice."""
    if pick.is_alone:
        return ""
    label = next(
        label for label, way in defences(ruleset, position, pick.declared) if way == pick.declared
    )
    name = position.fighter(pick.declared.target).name
    return f"{name} answers “{label}”, which they expect to cost them least."
