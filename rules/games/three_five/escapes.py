"""Escaping a grapple, a pin, a gullet or a web in 3.5."""

from dataclasses import replace

from rules.engine import (
    FAILURE,
    SUCCESS,
    Action,
    Factor,
    Formula,
    Outcome,
    effect,
    formula,
)
from rules.games.common.actions import victim_is_free
from rules.games.d20 import actions
from rules.games.d20.actions import GRAPPLES, verdict
from rules.games.d20.holds import grapplers
from rules.games.d20.kinds import ENGULFED, LOOSE, PINNED, SWALLOWED
from rules.games.d20.records import Hold
from rules.games.d20.special.freeing import (
    escapable,
    printed_dc,
    type_to_break,
)
from rules.games.d20.special.playing import AFTER_A_FAILED_ESCAPE
from rules.games.d20.special.records import BY_SKILL, USUAL
from rules.games.d20.tags import Tag
from rules.games.d20.targets import OUT_OF_A_GRAPPLE
from rules.games.d20.third import beasts
from rules.games.d20.third.actions import escape_cost, escape_tags, escapes_surely
from rules.games.d20.third.attacks import circumstances
from rules.games.d20.third.turns import AN_ATTACK, STANDARD
from rules.games.three_five.checks import beats_the_hold, wins
from rules.games.three_five.grappling import ease
from rules.games.three_five.records import ActionContext


def _tight_holds(context: ActionContext) -> list[Hold]:
    """Return the holds on the actor that are more than a grapple, such as a pin."""
    holds = context.position.holds_on(context.who)
    return [hold for hold in holds if hold.kind in (PINNED, SWALLOWED) and _is_grapple(context)]


def _holding_back(context: ActionContext) -> list[int]:
    """Return the ids of those whom the actor must beat to escape.

    They are any pinners or swallower, or else everyone who is grappling the actor.
    """
    tight = [hold.holder for hold in _tight_holds(context)]
    return tight or grapplers(context.position, context.who) or [context.whom]


def _is_grapple(context: ActionContext) -> bool:
    """Say whether the actor is escaping a grapple, and not a web, a tether or the like."""
    hold = context.position.any_hold(context.whom, context.who)
    return hold is None or not (hold.thing or hold.kind in LOOSE + (ENGULFED,))


def _slips_out(context: ActionContext, skill: str, mine: list[Factor]) -> bool:
    """Roll an escape against a hold's own DC or bonus, or else against whoever holds."""
    context.is_against_all = _is_grapple(context)
    if printed_dc(context) or type_to_break(context).bonus != 0:
        return beats_the_hold(context, "escape", skill, mine, escape_tags(context))
    against = _holding_back(context) if context.is_against_all else [context.whom]
    return wins(context, "escape", mine, against, skill)


def _escape_check(skill: str, words: str) -> Formula[ActionContext, str]:
    """Return the formula for an escape that is rolled with `skill`."""

    def work(context: ActionContext) -> str:
        mine = circumstances(context, skill == "grapple")
        return verdict(escapes_surely(context) or _slips_out(context, skill, mine))

    return Formula(
        f"{words}, which must beat the grapple check of each opponent, or a hold’s DC", work
    )


@formula("the fighter is free, or is only grappled if they were pinned or swallowed")
def _escape_words(context: ActionContext) -> str:
    tight = _tight_holds(context)
    state = f"no longer {tight[0].kind}, but still held" if tight else "free"
    return f"{context.actor.name} is {state}"


@effect("{how}", how=_escape_words)
def _gets_out(context: ActionContext) -> None:
    if not _is_grapple(context):
        victim_is_free.apply(context)
        return
    tight = _tight_holds(context)
    for hold in tight:
        ease(context, hold)
    for other in [] if tight else _holding_back(context):
        context.runner.end_hold(other, context.who, "breaks-free")
        context.runner.end_hold(context.who, other, "lets-go")


def _is_from_the_target(context: ActionContext) -> bool:
    """Say whether the actor is escaping a pin or a gullet that is the target's."""
    return context.whom in [hold.holder for hold in _tight_holds(context)]


_CONSTRICTS_A_PINNER = beasts.constricting(
    lambda context: context.house().constrict_always and _is_from_the_target(context), rule=""
)
_WOUNDS_A_PINNER = beasts.wounding(
    "",
    lambda context: beasts.grip_weapon(context) if _is_from_the_target(context) else None,
)
_STILL_HELD: Outcome[ActionContext] = Outcome(FAILURE, AFTER_A_FAILED_ESCAPE)
ESCAPE: Action[ActionContext] = actions.escaping(
    _escape_check("grapple", "a grapple check"),
    (
        Outcome(SUCCESS, _WOUNDS_A_PINNER, _CONSTRICTS_A_PINNER, _gets_out, is_goal=True),
        _STILL_HELD,
    ),
    escape_cost(AN_ATTACK),
    OUT_OF_A_GRAPPLE,
    requires=(escapable(USUAL),),
    group=GRAPPLES,
    notes=(
        "A beast with a grab deals that damage when it escapes a pin or a stomach. A house rule "
        "decides whether it also constricts.",
        "Whoever began the grapple, or last pinned the other, may simply let go. [R]",
    ),
)
ESCAPE_ARTIST: Action[ActionContext] = replace(
    ESCAPE,
    name="escape-artist",
    label="Escape Artist",
    outcomes=(Outcome(SUCCESS, _gets_out, is_goal=True), _STILL_HELD),
    requires=(escapable(USUAL, BY_SKILL),),
    cost=escape_cost(STANDARD),
    tags=(Tag.ESCAPE, Tag.ESCAPE_ARTIST),
    notes=(),
    resolve=_escape_check("escape_artist", "an Escape Artist check"),
)
