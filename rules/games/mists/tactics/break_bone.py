"""Subdue the victim, then break what is held."""

from __future__ import annotations

from rules.engine.definitions.actions import Look, effect
from rules.engine.running.consequences import put_out, settle
from rules.engine.running.context import formula
from rules.games.mists.holds import opening
from rules.games.mists.records import BODY, LIMBS, Bout
from rules.games.mists.rolls import Share, targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.grapple import SUBDUING
from rules.games.mists.tactics.grappling import grapple
from rules.games.mists.wounds import disable

_DAMAGE = Share("combat", 4)


@formula("limb or neck")
def _bone(bout: Bout) -> str:
    return "neck" if bout.part() == "head" else bout.target.part_words(bout.part())


@effect("the {bone} breaks", bone=_bone)
def _breaks(bout: Bout) -> None:
    play, part, damage = bout.play, bout.hold().part, _DAMAGE.of(bout.play, bout.actor)
    play.lose(bout.whom, BODY, damage)
    if part == "head":
        bout.say("breaks-neck", damage)
        settle(play, bout.whom)
        put_out(play, bout.whom, "unconscious")
    else:
        bout.say("breaks-limb", bout.target.part_words(part), damage)
        disable(play, bout.whom, part)
        settle(play, bout.whom)


BREAK_BONE = grapple(
    "break-bone",
    "Break bone",
    hands=(2,),
    parts=LIMBS + ("head",),
    steps=(SUBDUING, test_at(targets("constitution", divided_by=3), (_breaks,), (opening,))),
    notes=(
        f"A broken limb is disabled. The critical damage is {_DAMAGE.words('the fighter')}, and "
        "levels add nothing to it [R].",
        "It comes off Body. A broken neck leaves the victim unconscious, and the GM says whether "
        "they live. [S]",
    ),
    look=Look("broken-bone", "Broken!", "snap", "neck"),
)
