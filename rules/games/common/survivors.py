"""The carrying of fighters from one fight into the next."""

from dataclasses import replace

from rules.engine import AnyPosition, Fighter, RuleSet


def survivors(
    ruleset: RuleSet, position: AnyPosition, side: str, have_rested: bool
) -> list[Fighter]:
    """Return one side's living fighters, ready for the next fight with their own weapons back.

    A rest heals everything. Without one, wounds carry over and those who fell stay out.
    """
    going_on = []
    for fighter in position.fighters:
        if fighter.side != side or fighter.out == "dead":
            continue
        fresh = ruleset.recruit(0, fighter.name, side, fighter.sheet)
        if not have_rested:
            fresh = replace(fresh, **fighter.lasting_harm())
            for meter in ruleset.meters:
                fresh = meter.losing(fresh, meter.lost(fighter))
                fresh = replace(fresh, out=meter.when_empty) if meter.is_empty(fresh) else fresh
            if fighter.out == "down":
                fresh = replace(fresh, out="down")
        going_on.append(fresh)
    return going_on
