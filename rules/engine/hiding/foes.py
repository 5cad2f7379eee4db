"""What the players see of a foe: only the fields that are `public`."""

from dataclasses import replace
from typing import cast

from rules.engine.definitions.ruleset import RuleSet
from rules.engine.running.losses_seen import with_losses_seen
from rules.engine.state.position import Fighter, Sheet


def as_seen(ruleset: RuleSet, fighter: Fighter) -> Fighter:
    """Return a foe as the players see them."""
    seen = replace(
        ruleset.schema.fighter.for_players(fighter), sheet=all_unknown(ruleset, fighter.sheet)
    )
    return with_losses_seen(ruleset.meters, fighter, cast("Fighter", seen))


def all_unknown(ruleset: RuleSet, sheet: Sheet) -> Sheet:
    """Return a sheet with only its public fields. A hidden number no longer follows a formula."""
    shape = ruleset.schema.sheet
    public_names = [field.name for field in shape.fields if field.is_public]
    derived = tuple([name for name in sheet.derived if name in public_names])
    return replace(cast("Sheet", shape.for_players(sheet)), derived=derived)
