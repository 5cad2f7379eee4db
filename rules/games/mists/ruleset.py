"""The rules of Beyond the Mists, put together."""

from __future__ import annotations

from rules.engine.definitions.actions import effect
from rules.engine.definitions.ruleset import Captions, Checks, Imposed, RuleSet
from rules.engine.errors import Invalid
from rules.engine.running.consequences import drop_weapon
from rules.engine.state.position import NOBODY
from rules.games.common.actions import RELEASE
from rules.games.common.turns.clock_records import TURN, TURN_SECONDS, seconds
from rules.games.mists import holds, sheets, tables
from rules.games.mists.bashes import BASH_DIE
from rules.games.mists.blows import ALWAYS, OTHER_THAN_PASSING, TACTICS
from rules.games.mists.conditions import CONDITIONS
from rules.games.mists.hands import arms_for
from rules.games.mists.phrases import PHRASES
from rules.games.mists.records import (
    PARTS,
    SCHEMA,
    Bout,
    Declaration,
    Fighter,
    Hold,
    House,
    Play,
    Position,
)
from rules.games.mists.tags import Tag
from rules.games.mists.turns import PASS, TURNS


@effect()
def _takes_hold(bout: Bout) -> None:
    """With no hand free it takes none: the GM may be thinking of teeth or legs."""
    under_way = bout.at.under_way(bout.who)
    if under_way and under_way.victim == bout.whom:
        holds.abandon(bout.play, bout.who)
    bout.arms = arms_for(bout, 1)
    if "weapon-arm" in bout.arms:
        drop_weapon(bout.play, bout.who)
    holds.take_hold(bout, bout.declared.part)


def _check_house(house: House) -> None:
    if house.cells:
        from rules.games.mists.editing import check_edits

        check_edits(house)


def _check_position(at: Position) -> None:
    weapons, horizon = tables.weapon_names(at.house), at.now + 4 * TURN
    for weapon in at.ground:
        sheets.check_weapon(weapons, weapon, "On the ground, ")
    for fighter in at.fighters:
        sheet, plan = fighter.sheet, fighter.commitment
        for held in (fighter.weapon, sheet.weapon) + fighter.carried + sheet.spares:
            sheets.check_weapon(weapons, held, f"{fighter.name}’s ")
        if not fighter.out and not at.now <= fighter.next_blow <= horizon:
            raise Invalid(f"{fighter.name}’s next blow is not on the clock")
        if plan and not _is_sound_commitment(at, fighter.id, plan):
            raise Invalid(f"{fighter.name} is committed to something impossible")
    for hold in at.holds:
        tactic = TACTICS.get(hold.tactic)
        if hold.tactic and not (tactic and 2 <= hold.step <= len(tactic.steps())):
            raise Invalid("A tactic is at a step that it does not have")
        parts = [option.value for option in tactic.details[0].options] if tactic else PARTS
        if hold.part not in parts or (tactic and at.under_way(hold.holder) is not hold):
            raise Invalid("A tactic is under way that could not have begun")
        squeeze = at.now if hold.next_squeeze is None else hold.next_squeeze
        if (
            max(hold.secure_until, hold.secured_at or 0) > horizon
            or not at.now <= squeeze <= horizon
        ):
            raise Invalid("A hold is not on the clock")


def _is_sound_commitment(at: Position, who: int, plan: Declaration) -> bool:
    present = all(other == NOBODY or at.find(other) for other in (plan.target, plan.victim))
    if not (present and plan.who == who and RULESET.has_tag(at, plan, Tag.BLOW)) or plan.defence:
        return False
    return not RULESET.has_tag(at, plan, Tag.TACTIC) or RULESET.complete(at, plan) == plan


def _how_it_stands(play: Play, hold: Hold) -> list[str]:
    now, facts = play.at.now, [f"next break {holds.next_break(play, hold)}"]
    if hold.secured_at is not None:
        facts.insert(0, "secure for now" if hold.secure_until > now else "may still be secure")
    elif hold.secure_until > now:
        facts.insert(0, f"secure for {seconds(hold.secure_until - now)} s more")
    if hold.next_squeeze is not None:
        facts.append(f"squeeze in {seconds(hold.next_squeeze - now)} s")
    return facts


def _beaten(play: Play, fighter: Fighter) -> str:
    if any([holds.is_unbreakable(play, hold) for hold in play.at.holds_on(fighter.id)]):
        return f"{fighter.name} can no longer break free."
    return f"{fighter.name} is subdued." if play.at.is_subdued(fighter.id) else ""


_TERMS = (
    (
        "blow",
        f"A blow is one action: a fighter has several in each turn of {TURN_SECONDS} seconds.",
    ),
    ("opening", "An opening is a try at breaking the hold, at once and for no blow."),
    ("Bash", f"A Bash is a d{BASH_DIE} plus Vigor, which can cost a blow or knock a fighter down."),
    ("secure", "While a hold is secure, nobody can try to break it, except at an opening."),
    ("spent", "A spent blow has been used up ahead of time, and is skipped when it comes."),
    ("counter", "A counter is a free attack, earned by a Dexterity test after a parry."),
    ("squeeze", "A squeeze takes the holder’s Vigor off Stamina each turn, for no blow."),
)

RULESET: RuleSet = RuleSet(
    "mists",
    SCHEMA,
    TURNS,
    OTHER_THAN_PASSING + (PASS, RELEASE),
    holds=tuple([Imposed(p, "By the " + p.replace("-", " "), (_takes_hold,), p) for p in PARTS]),
    conditions=CONDITIONS,
    phrases=PHRASES,
    always=ALWAYS,
    questions=("opening",),
    bout=Bout,
    checks=Checks(sheets.check_sheet, _check_house, _check_position),
    captions=Captions("bare hands", hold=_how_it_stands, beaten=_beaten, terms=_TERMS),
)
