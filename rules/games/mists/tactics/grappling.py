"""What the grapples share: a first blow that takes hold, which a grapple-parry can replace."""

from dataclasses import replace
from typing import cast

from rules.engine import (
    HIT,
    MISS,
    Action,
    Aim,
    Another,
    AnyContext,
    AnyPosition,
    Effect,
    Formula,
    Presentation,
    Requirement,
    TargetChoice,
    drop_weapon,
    effect,
    first_unmet,
    formula,
    why_banned,
)
from rules.engine import Declaration as AnyDeclaration
from rules.games.common.actions import learned
from rules.games.mists import rolls, tables
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import arms_for, why_no_hands, why_not_free
from rules.games.mists.holds import abandons, take_hold
from rules.games.mists.records import ARMS, PARTS, ActionContext, Declaration, Position
from rules.games.mists.tactics.families import Step, aiming, hit, later_steps, tactic
from rules.games.mists.tags import Tag
from rules.games.mists.wounds import locate


def _column(hands: int) -> str:
    """Return the Hold table's column for a grapple with this many hands."""
    return Tag.ONE_HANDED if hands == 1 else Tag.TWO_HANDED


def _why_no_grapple(context: ActionContext) -> str:
    hands = context.declared.hands
    return why_banned(context, _column(hands)) or why_no_hands(context, hands)


_HANDS_FREE = Requirement("{actor}’s hands are free, or already hold {target} [R]", _why_no_grapple)
_STILL_ALLOWED: Requirement[ActionContext] = Requirement(
    "", lambda context: why_banned(context, _column(len(context.hold().arms)))
)


@formula("named part")
def _where(context: ActionContext) -> str:
    """Return the words for the part that the grapple is aimed at."""
    part = context.declared.part
    return "body or a limb, at random" if part == "random" else context.target.part_words(part)


def grapple(
    name: str,
    label: str,
    hands: tuple[int, ...],
    parts: tuple[str, ...] = PARTS,
    skill: tuple[str, rolls.Skill] = rolls.FULL_SKILL,
    requires: tuple[Requirement[ActionContext], ...] = (),
    steps: tuple[Step, ...] = (),
    notes: tuple[str, ...] = (),
    aim: Aim | None = None,
    *,
    presentation: Presentation,
) -> Action[ActionContext]:
    """Build a grapple: an attack roll that takes hold of a part, followed by any `steps`."""

    def resolve(context: ActionContext) -> str:
        declared, foe = context.declared, context.target
        context.arms = arms_for(context, declared.hands)
        context.limb = "off-arm" if context.arms == ("off-arm",) else "weapon-arm"
        row, words = tables.grapple_row(declared.hands, declared.part)
        purpose = ("to-grab", foe.name, foe.part_words(declared.part))
        hits = first_blow_hits(
            context,
            ("to-hit", foe.name) if declared.part == "random" else purpose,
            lambda: rolls.chance(
                context, row, words, _column(declared.hands), skill[1](context.actor, "grapple")
            ),
        )
        return HIT if hits else MISS

    def seize(context: ActionContext) -> None:
        part = locate(context)[0] if context.declared.part == "random" else context.declared.part
        context.say("seizes", context.target.part_words(part))
        take_hold(context, part, name if steps else "")

    action = tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]} in grapple", resolve),
        hit(Effect("a hold on {target}’s {where}", seize, {"where": _where}), bash_by_the_roll),
        requires=requires + (_HANDS_FREE,),
        details=aiming(label, parts, hands),
        then=later_steps(
            name, label, steps, _STILL_ALLOWED, requires, aim=aim, presentation=presentation
        ),
        group="Grapples",
        tags=(Tag.MANOEUVRE, Tag.HOLD, Tag.AIMED),
        notes=notes,
        aim=aim,
        presentation=presentation,
    )
    return _enterable(action, action.then) if action.then else action


# Entering at the second step


class _CaughtOrNot(Another):
    """A targeting that also offers to enter at the second step, after a grapple-parry."""

    def choices(self, position: AnyPosition, who: int, target: int) -> list[TargetChoice]:
        """Offer the usual aims, and entry at the second step if the target is already caught."""
        hold = cast("Position", position).hold(who, target)
        entering: list[TargetChoice] = (
            [{"target": target, "enter": True}] if hold and hold.may_enter else []
        )
        return entering + super().choices(position, who, target)

    def completed(self, context: AnyContext) -> AnyDeclaration:
        """Fill in a missing target when entering, if the actor has caught exactly one fighter."""
        position, declared = context.position, context.declared
        caught = [
            hold for hold in cast("Position", position).holds_by(declared.who) if hold.may_enter
        ]
        is_plain = cast("Declaration", declared).enter and not declared.target and len(caught) == 1
        return replace(declared, target=caught[0].victim) if is_plain else declared


def _enterable(
    first: Action[ActionContext], second: Action[ActionContext]
) -> Action[ActionContext]:
    """Return a grapple that can also be entered at its second step, after a grapple-parry."""
    where, how, _ = first.details

    @effect()
    def enters(context: ActionContext) -> None:
        hold, declared = context.position.hold(context.who, context.whom), context.declared
        if hold:
            arms = ARMS if declared.hands == 2 else hold.arms
            context.runner.put_hold(replace(hold, arms=arms, tactic=first.name, step=2))
            if "weapon-arm" in arms:
                drop_weapon(context.runner, context.who)

    def why_not(context: ActionContext) -> str:
        hold = context.position.hold(context.who, context.whom)
        if not (hold and hold.may_enter):
            return "A tactic can be entered only with the blow after a grapple-parry"
        if context.declared.part != hold.part:
            return f"The hold is on the {hold.part.replace('-', ' ')}"
        busy = [why_not_free(context, arm, hold.victim) for arm in hold.arms]
        return where.why_not(context) or max([""] + busy) or first_unmet(second.requires, context)

    requires = (learned(first.name), Requirement("", why_not))
    entered = replace(second, gives_up=(abandons, enters), details=(how,), requires=requires)
    return replace(
        first,
        targeting=_CaughtOrNot(),
        becomes=lambda context: entered if context.declared.enter else None,
    )
