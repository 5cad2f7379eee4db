"""The tactic that subdues the victim and then breaks the limb or neck that is held."""

from rules.engine import Presentation, effect, formula, put_out, put_out_if_empty
from rules.games.mists.holds import opening
from rules.games.mists.records import BODY, LIMBS, ActionContext
from rules.games.mists.rolls import Share, targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.grapple import SUBDUING
from rules.games.mists.tactics.grappling import grapple
from rules.games.mists.wounds import disable

_DAMAGE = Share("combat", 4)


@formula("limb or neck")
def _bone(context: ActionContext) -> str:
    return "neck" if context.part() == "head" else context.target.part_words(context.part())


@effect("the {bone} breaks", bone=_bone)
def _breaks(context: ActionContext) -> None:
    """Deal Body damage, and disable the held limb. A broken neck knocks the target out."""
    runner, part = context.runner, context.hold().part
    damage = _DAMAGE.of(runner, context.actor)
    runner.lose(context.whom, BODY, damage)
    if part == "head":
        context.say("breaks-neck", damage)
        put_out_if_empty(runner, context.whom)
        put_out(runner, context.whom, "unconscious")
    else:
        context.say("breaks-limb", context.target.part_words(part), damage)
        disable(runner, context.whom, part)
        put_out_if_empty(runner, context.whom)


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
    presentation=Presentation(
        "broken-bone", "Broken!", "snap", "neck", says="I grab it to break a bone"
    ),
)
