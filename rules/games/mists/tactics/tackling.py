"""What the tackles share: they take both arms, aim at the body, and Bash a tackler who misses."""

from rules.engine import (
    HIT,
    MISS,
    Action,
    Aim,
    Effect,
    Factor,
    Formula,
    Presentation,
    Requirement,
    best_of,
    why_banned,
)
from rules.games.mists import rolls
from rules.games.mists.bashes import bashes
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import why_no_hands
from rules.games.mists.holds import take_hold
from rules.games.mists.records import ARMS, ActionContext
from rules.games.mists.tactics.families import Step, aiming, hit, later_steps, tactic
from rules.games.mists.tags import Tag

TACKLING: Formula[ActionContext, str] = Formula("tackle", lambda context: "tackle")
TACKLING_OR_BRAWLING: Formula[ActionContext, str] = Formula(
    "the better of tackle and brawl",
    lambda context: best_of(
        context.runner, context.actor, [("levels.tackle", 0), ("levels.brawl", 0)], True
    )[0][0].split(".")[1],
)


_STILL_ALLOWED: Requirement[ActionContext] = Requirement(
    "", lambda context: why_banned(context, Tag.TACKLE)
)
_MAY_TACKLE: Requirement[ActionContext] = Requirement(
    "both hands are free [R]", lambda context: why_no_hands(context, 2)
)


_ON_A_MISS = (
    "A dodge counts as a miss. The Bash for a miss is rolled first, before a defender who parried "
    "strikes back or catches the tackler. [R]"
)


def tackle(
    name: str,
    label: str,
    style: Formula[ActionContext, str],
    skill: tuple[str, rolls.Skill] = rolls.FULL_SKILL,
    steps: tuple[Step, ...] = (),
    impact: Step | None = None,
    notes: tuple[str, ...] = (),
    aim: Aim | None = None,
    *,
    presentation: Presentation,
) -> Action[ActionContext]:
    """Build a tackle: an attack roll that takes hold of the body, followed by any `steps`.

    With `impact`, a hit takes no hold, and that step is resolved at once instead.
    """

    def resolve(context: ActionContext) -> str:
        def chance() -> list[Factor]:
            trained = skill[1](context.actor, style.work(context))
            return rolls.chance(context, "tackle", "Tackle", Tag.TACKLE, trained)

        context.arms = ARMS
        if not first_blow_hits(context, ("to-tackle", context.target.name), chance, may_bash=False):
            return MISS
        return impact.resolve.work(context) if impact else HIT

    def seize(context: ActionContext) -> None:
        context.say("seizes", "body")
        take_hold(context, "body", name)

    then = f", then {impact.resolve.words}" if impact else ""
    return tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]} in {style.words}{then}", resolve),
        impact.outcomes if impact else hit(Effect("a hold on {target}’s body [R]", seize)),
        (bashes(both=False),),
        (_MAY_TACKLE,),
        aiming(label, ("body",), (2,)),
        later_steps(name, label, steps, _STILL_ALLOWED, aim=aim, presentation=presentation),
        group="Tackles",
        tags=(Tag.MANOEUVRE, Tag.AIMED, Tag.TACKLE, Tag.CHARGE) + (() if impact else (Tag.HOLD,)),
        notes=(_ON_A_MISS,) + notes,
        aim=aim,
        presentation=presentation,
    )
