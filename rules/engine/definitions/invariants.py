"""What must be true of any position, checked wherever one comes from outside the rules."""

from __future__ import annotations

from rules.engine.definitions.conditions import why_too_many_dice
from rules.engine.definitions.ruleset import RuleSet
from rules.engine.errors import Invalid, quoted
from rules.engine.state.position import MOST_FIGHTERS, MOST_WEAPONS, AnyPosition


def check_position(ruleset: RuleSet, at: AnyPosition) -> None:
    if not at.fighters:
        raise Invalid("A fight needs at least one fighter")
    if len(at.fighters) > MOST_FIGHTERS:
        raise Invalid(f"A fight can have at most {MOST_FIGHTERS} fighters")
    if len(at.ground) > MOST_WEAPONS // 2:
        raise Invalid(f"At most {MOST_WEAPONS // 2} weapons can lie on the ground")
    names: set[str] = set()
    ids = {0}
    for fighter in at.fighters:
        if fighter.name in names:
            raise Invalid(f"Two fighters are called {quoted(fighter.name)}")
        if fighter.id in ids:
            raise Invalid("Two fighters have the same id")
        if fighter.marks and why_too_many_dice(fighter):
            raise Invalid(why_too_many_dice(fighter))
        names.add(fighter.name)
        ids.add(fighter.id)
    standing = {fighter.id for fighter in at.standing()}
    if at.actor and at.actor not in standing:
        raise Invalid("The turn belongs to somebody who is not in the fight")
    for hold in at.holds:
        both_in = hold.holder in standing and hold.victim in standing
        if not both_in or hold.holder == hold.victim:
            raise Invalid("A hold must join two fighters who are in the fight")
    if len({hold.holder * 1_000_000 + hold.victim for hold in at.holds}) < len(at.holds):
        raise Invalid("A fighter has two holds on the same victim")
    ruleset.checks.house(at.house)
    ruleset.checks.position(at)
