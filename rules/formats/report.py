"""A position as the report of docs/scripts.md."""

from __future__ import annotations

from rules.engine.definitions.conditions import own_effects
from rules.engine.history.fight import Fight
from rules.engine.running.questions import Rolled
from rules.engine.values.chance import Chance
from rules.engine.values.kinds import Data


def report(
    fight: Fight, rolls: tuple[Rolled, ...] = (), odds: tuple[Chance, ...] = ()
) -> dict[str, Data]:
    ruleset, at = fight.ruleset, fight.position
    fighters = {}
    for fighter in at.fighters:
        facts: dict[str, Data] = {meter.name: meter.reading(fighter) for meter in ruleset.meters}
        facts["weapon"] = str(fighter.weapon) if fighter.weapon else None
        conditions = (
            [fighter.out]
            if fighter.out
            else [c.name for c in ruleset.shown_conditions(at, fighter)]
        )
        facts["conditions"] = sorted(conditions)
        if own_effects(fighter):
            facts["effects"] = sorted([effect.label for effect in own_effects(fighter)])
        fighters[fighter.name] = facts
    holds = [
        {"holder": at.fighter(hold.holder).name, "victim": at.fighter(hold.victim).name}
        | hold.report()
        for hold in at.holds
    ]
    return {
        "turn": ruleset.turns.when(at.time())[1],
        "next": at.fighter(at.actor).name if at.actor else None,
        "fighters": fighters,
        "holds": sorted(holds, key=lambda hold: (hold["holder"], hold["victim"])),
        "ground": sorted([str(weapon) for weapon in at.ground]),
        "rolls": [
            {
                "dice": f"{r.count}d{r.sides}",
                "need": None if r.is_on_table else r.need,
                "result": r.result,
            }
            for r in rolls
        ],
        "odds": [repr(chance) for chance in odds],
    }
