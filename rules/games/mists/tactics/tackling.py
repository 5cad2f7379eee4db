"""What the tackles share: both arms, the body, and a Bash for the one who misses."""

from __future__ import annotations

from rules.engine.definitions.actions import HIT, MISS, Action, Effect, Look, Requirement
from rules.engine.definitions.aims import Aim
from rules.engine.definitions.modifying import why_banned
from rules.engine.running.checks import Factor
from rules.engine.running.context import Formula
from rules.games.mists import rolls
from rules.games.mists.bashes import bashes
from rules.games.mists.defences import first_blow_hits
from rules.games.mists.hands import why_no_hands
from rules.games.mists.holds import take_hold
from rules.games.mists.records import ARMS, Bout
from rules.games.mists.tactics.families import Step, aiming, hit, later_steps, tactic
from rules.games.mists.tags import Tag

TACKLING: Formula[Bout, str] = Formula("tackle", lambda bout: "tackle")
TACKLING_OR_BRAWLING: Formula[Bout, str] = Formula(
    "the better of tackle and brawl",
    lambda bout: rolls.better(bout.play, bout.actor, "levels.tackle", "levels.brawl").split(".")[1],
)


_STILL_ALLOWED: Requirement[Bout] = Requirement("", lambda bout: why_banned(bout, Tag.TACKLE))
_MAY_TACKLE: Requirement[Bout] = Requirement(
    "both hands are free [R]", lambda bout: why_no_hands(bout, 2)
)


def tackle(
    name: str,
    label: str,
    style: Formula[Bout, str],
    skill: tuple[str, rolls.Skill] = rolls.FULL_SKILL,
    steps: tuple[Step, ...] = (),
    impact: Step | None = None,  # what a hit comes to at once, in place of a hold
    notes: tuple[str, ...] = (),
    aim: Aim | None = None,
    *,
    look: Look,
) -> Action[Bout]:
    def resolve(bout: Bout) -> str:
        def chance() -> list[Factor]:
            trained = skill[1](bout.actor, style.work(bout))
            return rolls.chance(bout, "tackle", "Tackle", Tag.TACKLE, trained)

        bout.arms = ARMS
        if not first_blow_hits(bout, ("to-tackle", bout.target.name), chance, may_bash=False):
            return MISS
        return impact.resolve.work(bout) if impact else HIT

    def seize(bout: Bout) -> None:
        bout.say("seizes", "body")
        take_hold(bout, "body", name)

    then = f", then {impact.resolve.words}" if impact else ""
    return tactic(
        name,
        label,
        Formula(f"an attack roll at {skill[0]} in {style.words}{then}", resolve),
        impact.outcomes if impact else hit(Effect("a hold on {target}’s body [R]", seize)),
        (bashes(both=False),),
        (_MAY_TACKLE,),
        aiming(label, ("body",), (2,)),
        later_steps(name, label, steps, _STILL_ALLOWED, aim=aim, look=look),
        group="Tackles",
        tags=(Tag.MANOEUVRE, Tag.AIMED, Tag.TACKLE, Tag.CHARGE) + (() if impact else (Tag.HOLD,)),
        notes=("A dodge counts as a miss. That Bash comes before any counter or catch. [R]",)
        + notes,
        aim=aim,
        look=look,
    )
