"""What the grapples share: a first blow that takes hold, or a way in from a caught limb."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from rules.engine.definitions.actions import (
    HIT,
    MISS,
    Action,
    Effect,
    Look,
    Requirement,
    effect,
    first_unmet,
)
from rules.engine.definitions.aims import Aim
from rules.engine.definitions.modifying import why_banned
from rules.engine.definitions.targeting import Aiming, Another
from rules.engine.running.consequences import drop_weapon
from rules.engine.running.context import AnyBout, Formula, formula
from rules.engine.state.moves import Declaration as AnyDeclaration
from rules.engine.state.position import AnyPosition
from rules.games.common.actions import learned
from rules.games.mists import rolls, tables
from rules.games.mists.bashes import bash_by_the_roll
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import arms_for, why_no_hands, why_not_free
from rules.games.mists.holds import abandons, take_hold
from rules.games.mists.records import ARMS, PARTS, Bout, Declaration, Position
from rules.games.mists.tactics.families import Step, aiming, hit, later_steps, tactic
from rules.games.mists.tags import Tag
from rules.games.mists.wounds import locate


def _column(hands: int) -> str:
    return Tag.ONE_HANDED if hands == 1 else Tag.TWO_HANDED


def _why_no_grapple(bout: Bout) -> str:
    hands = bout.declared.hands
    reason = why_banned(bout, _column(hands))
    return reason or why_no_hands(bout, hands)


_HANDS_FREE = Requirement("the hands are free [R]", _why_no_grapple)
_STILL_ALLOWED: Requirement[Bout] = Requirement(
    "", lambda bout: why_banned(bout, _column(len(bout.hold().arms)))
)


@formula("named part")
def _where(bout: Bout) -> str:
    part = bout.declared.part
    return "body or a limb, at random" if part == "random" else bout.target.part_words(part)


def grapple(
    name: str,
    label: str,
    hands: tuple[int, ...],
    parts: tuple[str, ...] = PARTS,
    skill: tuple[str, rolls.Skill] = rolls.FULL_SKILL,
    requires: tuple[Requirement[Bout], ...] = (),
    steps: tuple[Step, ...] = (),
    notes: tuple[str, ...] = (),
    aim: Aim | None = None,
    *,
    look: Look,
) -> Action[Bout]:
    def resolve(bout: Bout) -> str:
        declared, foe = bout.declared, bout.target
        bout.arms = arms_for(bout, declared.hands)
        bout.limb = "off-arm" if bout.arms == ("off-arm",) else "weapon-arm"
        row, words = tables.grapple_row(declared.hands, declared.part)
        purpose = ("to-grab", foe.name, foe.part_words(declared.part))
        hits = first_blow_hits(
            bout,
            ("to-hit", foe.name) if declared.part == "random" else purpose,
            lambda: rolls.chance(
                bout, row, words, _column(declared.hands), skill[1](bout.actor, "grapple")
            ),
        )
        return HIT if hits else MISS

    def seize(bout: Bout) -> None:
        part = locate(bout)[0] if bout.declared.part == "random" else bout.declared.part
        bout.say("seizes", bout.target.part_words(part))
        take_hold(bout, part, name if steps else "")

    action = tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]} in grapple", resolve),
        hit(Effect("a hold on {target}’s {where}", seize, {"where": _where}), bash_by_the_roll),
        requires=requires + (_HANDS_FREE,),
        details=aiming(label, parts, hands),
        then=later_steps(name, label, steps, _STILL_ALLOWED, requires, aim=aim, look=look),
        group="Grapples",
        tags=(Tag.MANOEUVRE, Tag.HOLD, Tag.AIMED),
        notes=notes,
        aim=aim,
        look=look,
    )
    return _enterable(action, action.then) if action.then else action


# Entering at the second step


class _CaughtOrNot(Another):
    def choices(self, at: AnyPosition, who: int, target: int) -> list[Aiming]:
        hold = cast("Position", at).hold(who, target)
        entering: list[Aiming] = (
            [{"target": target, "enter": True}] if hold and hold.may_enter else []
        )
        return entering + super().choices(at, who, target)

    def completed(self, bout: AnyBout) -> AnyDeclaration:
        at, declared = bout.at, bout.declared
        caught = [hold for hold in cast("Position", at).holds_by(declared.who) if hold.may_enter]
        is_plain = cast("Declaration", declared).enter and not declared.target and len(caught) == 1
        return replace(declared, target=caught[0].victim) if is_plain else declared


def _enterable(first: Action[Bout], second: Action[Bout]) -> Action[Bout]:
    where, how, _ = first.details

    @effect()
    def enters(bout: Bout) -> None:
        hold, declared = bout.at.hold(bout.who, bout.whom), bout.declared
        if hold:
            arms = ARMS if declared.hands == 2 else hold.arms
            bout.play.put_hold(replace(hold, arms=arms, tactic=first.name, step=2))
            if "weapon-arm" in arms:
                drop_weapon(bout.play, bout.who)

    def why_not(bout: Bout) -> str:
        hold = bout.at.hold(bout.who, bout.whom)
        if not (hold and hold.may_enter):
            return "A tactic can be entered only with the blow after a grapple-parry"
        if bout.declared.part != hold.part:
            return f"The hold is on the {hold.part.replace('-', ' ')}"
        busy = [why_not_free(bout, arm, hold.victim) for arm in hold.arms]
        return where.why_not(bout) or max([""] + busy) or first_unmet(second.requires, bout)

    requires = (learned(first.name), Requirement("", why_not))
    entered = replace(second, gives_up=(abandons, enters), details=(how,), requires=requires)
    return replace(
        first, whom=_CaughtOrNot(), becomes=lambda bout: entered if bout.declared.enter else None
    )
