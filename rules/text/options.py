"""The buttons of a fighter's turn. Each comes from its action."""

from dataclasses import dataclass

from rules.engine import (
    AIMS,
    FREED,
    HELD,
    NOBODY,
    Aim,
    AnyAction,
    AnyContext,
    AnyEffect,
    AnyPosition,
    Declaration,
    RuleSet,
    Tag,
    capital,
    counted,
    fill_for_fight,
)

OR_BETTER = ", or better"
_MOST_WAYS_OUT = 2  # With more ways to escape, only the one from the target's hold is shown.


@dataclass(frozen=True)
class Option:
    """A button that offers a declaration, or that says why it is not allowed."""

    label: str
    declared: Declaration
    icon: str
    refusal: str = ""
    caption: str = ""  # This says what the action is for.
    facts: tuple[str, ...] = ()  # These say what it costs and risks.
    turns: int = 1


def options(
    ruleset: RuleSet, position: AnyPosition, who: int, target: int
) -> tuple[list[Option], list[Option]]:
    """Return a fighter's options as two lists: those to show, and those to fold away.

    Urgent options come first in the one, and refused options last in the other.
    """
    urgent: list[Option] = []
    usual: list[Option] = []
    other: list[Option] = []
    context = ruleset.context_for(position, ruleset.schema.declaration.record(who, "", target))
    for action in ruleset.actions_of(position, who):
        if action not in ruleset.turns.actions:
            is_urgent = action.is_urgent and action.is_urgent(context)
            place = urgent if is_urgent else usual if action.group else other
            found = _options_of(ruleset, position, [action], who, target)
            if action.targeting.is_held and len(found) > _MOST_WAYS_OUT:
                first = ([o for o in found if o.declared.target == target] + found)[0]
                other += [option for option in found if option is not first]
                found = [first]
            place += found
    refused = [option for option in usual + other if option.refusal]
    usual, other = [o for o in usual if not o.refusal], [o for o in other if not o.refusal]
    return (urgent + usual, other + refused) if usual else (urgent + other, refused)


def all_options(ruleset: RuleSet, position: AnyPosition, who: int, target: int) -> list[Option]:
    """List all of a fighter's options against a target, those shown and then those folded away."""
    shown, folded = options(ruleset, position, who, target)
    return shown + folded


def aims_in_reach(ruleset: RuleSet, position: AnyPosition, who: int) -> list[Aim]:
    """List the aims that one of a fighter's actions is for. Only one who is held can get free."""
    actions = ruleset.actions_of(position, who)
    aims = [action.aim for action in actions] + [HELD for a in actions if Tag.HOLD in a.tags]
    return [aim for aim in AIMS if aim in aims and (aim is not FREED or position.holds_on(who))]


def out_of_turn_options(
    ruleset: RuleSet, position: AnyPosition, who: int, is_gms: bool = True
) -> list[Option]:
    """List what a fighter may do out of turn. Only the GM is offered a move of the clock."""
    acting = position.find(position.actor)
    is_a_foes_turn = acting and acting.side != position.fighter(who).side
    target = position.actor if is_a_foes_turn or not acting else position.default_target(who)
    free = [
        action
        for action in ruleset.actions_of(position, who)
        if not action.cost.actions
        and action.targeting.needs_actor
        and (Tag.CLOCK not in action.tags or (is_gms and who != position.actor))
    ]
    return [
        option for option in _options_of(ruleset, position, free, who, target) if not option.refusal
    ]


def table_moves(ruleset: RuleSet, position: AnyPosition) -> list[Option]:
    """List the allowed options that no fighter performs, such as moving the clock on."""
    nobodys = [
        action for action in ruleset.actions(position.house) if not action.targeting.needs_actor
    ]
    found = _options_of(ruleset, position, nobodys, NOBODY, NOBODY)
    return [option for option in found if not option.refusal]


def _options_of(
    ruleset: RuleSet, position: AnyPosition, actions: list[AnyAction], who: int, target: int
) -> list[Option]:
    """Return a button for each of these actions and each thing that it can be aimed at.

    An action that makes no sense for this fighter at all is left out.
    """
    found = []
    for way in ruleset.possible_moves(position, who, target, actions):
        action, context = way.action, ruleset.context_for(position, way.declared)
        if not way.refusal:
            found.append(_allowed_option(ruleset, action, context))
        elif action.targeting.obstacle(context) or not is_left_out(
            ruleset.action_of(context), context
        ):
            found.append(Option(action.label, way.declared, action.presentation.icon, way.refusal))
    return found


def is_left_out(action: AnyAction, context: AnyContext) -> bool:
    """Say whether a refused action is left off the screen, and not shown with its reason.

    That is so of a later step under a tactic's own button, and of a failed requirement that hides.
    """
    is_entered = action.step > 1 and not context.has_tag(Tag.CONTINUE)
    return is_entered or any([r.hides and r.why_not(context) for r in action.requires])


def _allowed_option(ruleset: RuleSet, named: AnyAction, context: AnyContext) -> Option:
    """Return the button for an allowed declaration, with its caption, cost and first risk."""
    action = ruleset.action_of(context)
    steps = action.steps()
    aimed_at, goal = named.targeting.words(context), goal_words(ruleset, context)
    caption = aimed_at or capital(goal)
    facts = [goal] if aimed_at and action.has_goal() else []
    if action.step > 1:
        is_entered = Tag.CONTINUE not in named.tags
        facts.append(
            f"from step {action.step}"
            if is_entered
            else f"{action.label}, {progress(action).lower()}"
        )
    cost = action.cost.of(context).words
    if cost:
        facts.append(counted(len(steps), ruleset.turns.word) if steps[1:] else cost)
    failures = [
        o for step in reversed(steps) for o in step.outcomes if not (o.is_goal or o.goes_on)
    ]
    facts += [
        effect.risk for outcome in failures for effect in reversed(outcome.effects) if effect.risk
    ][:1]
    return Option(
        named.label,
        context.declared,
        action.presentation.icon,
        "",
        caption,
        tuple(facts),
        len(steps),
    )


def goal_words(ruleset: RuleSet, context: AnyContext) -> str:
    """Return the result whose chance a button shows, in words that cover every outcome it counts.

    An action lists its outcomes from the best to the worst.
    """
    outcomes = ruleset.action_of(context).steps()[-1].outcomes
    goals = [outcome for outcome in outcomes if outcome.is_goal] or outcomes[:1]
    results = [_first_words(outcome.effects, context) for outcome in goals]
    shortest = min(results, key=len)
    is_common = all([result.startswith(shortest) for result in results])
    return shortest if is_common else results[-1] + OR_BETTER


def _first_words(effects: tuple[AnyEffect, ...], context: AnyContext) -> str:
    """Return the words of the first effect that has any."""
    words = (fill_for_fight(effect.words, context, effect.blanks) for effect in effects)
    return next(filter(None, words), "")


def progress(step: AnyAction) -> str:
    """Return a step's place in its action, such as "Step 2 of 3"."""
    return f"Step {step.step} of {step.step + len(step.steps()) - 1}"
