"""The state of a fight in words, and the GM edits that it suggests."""

from dataclasses import dataclass
from typing import cast

from rules.engine import (
    ASLEEP,
    AnyPosition,
    Condition,
    Entry,
    Fight,
    Fighter,
    GmEdit,
    Hold,
    House,
    OwnEffect,
    RuleSet,
    SetCondition,
    Wake,
    applied,
    capital,
    distinct,
    is_counted_afresh,
    is_only_asleep,
    name_stem,
    own_effects,
)
from rules.errors import Invalid
from rules.text.conditions import plain_explanation
from rules.text.phrases import wording_of


@dataclass(frozen=True)
class Offer:
    """A suggestion to the GM: its reason, and GM edits to choose from, each with a label."""

    reason: str
    choices: tuple[tuple[str, GmEdit], ...]
    is_a_win: bool = False  # It would end a grapple that has been won.


def clock(ruleset: RuleSet, position: AnyPosition, plays_on: bool = False) -> str:
    """Return the time in words. A decided fight shows when it was decided, unless it `plays_on`."""
    wording, turns = wording_of(ruleset), ruleset.turns
    if position.decided_at is not None and not plays_on:
        return wording.text(turns.when(position.decided_at))
    return wording.text(turns.when(position.time())) + turns.progress(ruleset.looking(position))


def verdict(position: AnyPosition) -> str:
    """Return the words that say how a finished fight ended, such as who won."""
    left = position.sides_left()
    if len(left) == 1 and len(position.sides()) > 1:
        return f"{left[0]} won"
    return "The fight is over" if left else "Nobody is left standing"


def _arms(ruleset: RuleSet, fighter: Fighter) -> str:
    """Return the names of the weapons that a fighter has ready, or the word for unarmed."""
    ready = ((fighter.weapon,) if fighter.weapon else ()) + fighter.sheet.natural_weapons()
    return ", ".join(map(str, ready)) or ruleset.captions.unarmed


def arms(ruleset: RuleSet, fighter: Fighter) -> str:
    """Return a line that lists the weapons that a fighter has ready, and any that they carry."""
    carried = f", carrying {', '.join(map(str, fighter.carried))}" if fighter.carried else ""
    return _arms(ruleset, fighter) + carried


def numbers(ruleset: RuleSet, position: AnyPosition, fighter: Fighter) -> list[tuple[str, str]]:
    """Return the label and the value of each of a fighter's meters, and of their armor."""
    found, is_fresh_count = [], is_counted_afresh(ruleset.meters, fighter)
    for meter in ruleset.meters:
        left, lost = meter.left(fighter), meter.lost(fighter)
        label = "HP" if meter.label == "hp" else capital(meter.label)
        if meter.is_a_tally:
            found += [(label, str(lost))] if lost else []
        elif left is not None:
            found.append((label, f"{left}/{meter.full(fighter)}"))
        elif lost:
            found.append((f"{label} lost{' lately' * is_fresh_count}", str(lost)))
        else:
            found.append((label, "?"))
    armor = ruleset.captions.armor(ruleset.looking(position), fighter)
    return found + [("AC", armor)] * bool(armor)


def badges(ruleset: RuleSet, position: AnyPosition, fighter: Fighter) -> list[str]:
    """Return the short labels of a fighter's state, such as "prone" or "held"."""
    if fighter.out:
        is_asleep = is_only_asleep(ruleset.looking(position), fighter.id)
        return [with_its_end(ruleset, ASLEEP, fighter) if is_asleep else fighter.out]
    shown = ruleset.shown_conditions(position, fighter) + own_effects(fighter)
    found = [with_its_end(ruleset, each, fighter) for each in shown]
    if position.holds_on(fighter.id) and not any([each.is_a_hold for each in shown]):
        found.insert(0, "held")
    return found + ["committed"] * bool(ruleset.turns.plans.commitment(position, fighter.id))


def with_its_end(ruleset: RuleSet, condition: Condition, fighter: Fighter) -> str:
    """Return a condition's label and value, with when it ends if the table chose that."""
    marks = condition.marks(fighter)
    label = condition.label_with(max([1] + [mark.value for mark in marks]))
    ends = [mark.end if mark.end and mark.end.moment != "hold" else None for mark in marks]
    is_the_tables = condition is ASLEEP or condition.known_as or isinstance(condition, OwnEffect)
    if not (ends and all(ends) and is_the_tables):
        return label
    until = ruleset.turns.when(max([end.time for end in ends if end]))
    return f"{label}, to {wording_of(ruleset).text(until).lower()}"


def new_holds(fight: Fight) -> list[Hold]:
    """Return the holds that the latest result has taken or made firmer, and that still stand."""
    position, entry = fight.position, None if fight.can_cancel() else fight.latest_result()[1]
    changes = [c for c in entry.changes if c.field == "holds" and not c.subject] if entry else []
    if not changes:
        return []
    had = [(h.holder, h.victim, h.part, h.traits()) for h in cast("list[Hold]", changes[0].before)]
    return [h for h in position.holds if (h.holder, h.victim, h.part, h.traits()) not in had]


def newly_imposed(fight: Fight, entry: Entry) -> list[str]:
    """Return what each condition does that the latest entry has put on anyone."""
    ruleset, position = fight.ruleset, fight.position
    try:
        before = applied(position, entry.changes, backwards=True)
    except Invalid:
        return []
    near = [
        f for f in position.standing() if f != before.find(f.id) or position.holds != before.holds
    ]
    found: list[Condition] = []
    for was in [before.fighter(f.id) for f in near if before.find(f.id)]:
        had = [condition.name for condition in ruleset.conditions_on(before, was.id)]
        now = ruleset.conditions_on(position, was.id)
        found += [c for c in now if c.name not in had and (c.shown or c.is_a_hold)]
    implied = [each for condition in found for each in condition.implies]
    explained = [plain_explanation(c, position.house) for c in distinct(found) if c not in implied]
    return [words for words in explained if words]


def terms(ruleset: RuleSet, house: House, text: str) -> list[tuple[str, str]]:
    """Return the game's own words, and the conditions that `text` names, with what each means."""
    named = [(word, c) for c in ruleset.conditions for word in (c.name, c.label) if word in text]
    conditions = [(word, plain_explanation(each, house)) for word, each in named if each.shown]
    return list(ruleset.captions.terms) + [pair for pair in conditions if pair[1]]


def life(ruleset: RuleSet, fighter: Fighter) -> str:
    """Return a line that says how much a fighter has left, or has lost, of each meter."""
    readings, is_fresh_count = [], is_counted_afresh(ruleset.meters, fighter)
    for meter in ruleset.meters:
        left, lost = meter.left(fighter), meter.lost(fighter)
        if meter.is_a_tally:
            readings += [f"{lost} {meter.label}"] if lost else []
        elif ruleset.schema.main_meters()[1:]:
            readings.append(
                f"{meter.label} {left if left is not None else f'−{lost}' if lost else '?'}"
            )
        elif left is not None:
            readings.append(f"{left}/{meter.full(fighter)} {meter.label}")
        elif lost or not (fighter.out or is_fresh_count):
            readings.append(f"{lost} damage taken")
        else:
            readings.append(f"? {meter.label}")
    is_partial = is_fresh_count and any([meter.lost(fighter) for meter in ruleset.meters])
    return " · ".join(readings) + (", not counting older wounds" if is_partial else "")


def tally(ruleset: RuleSet, position: AnyPosition, fighters: list[Fighter]) -> str:
    """Return a line that counts the states of several fighters, such as "2 prone · 1 hurt"."""
    states = []
    for fighter in fighters:
        states += badges(ruleset, position, fighter) + (
            ["holding"] if position.holds_by(fighter.id) else []
        )
        is_hurt = ruleset.meters[0].lost(fighter) or is_counted_afresh(ruleset.meters, fighter)
        states += ["hurt"] if is_hurt and not fighter.out else []
    return " · ".join([f"{states.count(state)} {state}" for state in distinct(states)]) or "unhurt"


def described(ruleset: RuleSet, position: AnyPosition, pair: list[int]) -> str:
    """Return a description of the picture of two fighters and those in a hold with either."""
    shown = pair + [other for who in pair for other in position.in_holds_with(who)]
    sentences = []
    for fighter in [position.fighter(who) for n, who in enumerate(shown) if who not in shown[:n]]:
        facts = [b for b in badges(ruleset, position, fighter) if b not in ("held", "committed")]
        facts += [] if fighter.out or fighter.prone else ["standing"]
        facts += [_arms(ruleset, fighter), life(ruleset, fighter)]
        sentences.append(f"{fighter.name}: {', '.join(facts)}.")
    sentences += [
        f"{position.hold_words(h)}."
        for h in position.holds
        if h.holder in shown and h.victim in shown
    ]
    ground = [f"On the ground: {', '.join(map(str, position.ground))}."] if position.ground else []
    return " ".join(sentences + ground)


def hold_caption(ruleset: RuleSet, position: AnyPosition, hold: Hold) -> tuple[str, str]:
    """Return two texts about a hold: who holds whom, and its details in this game."""
    return position.hold_words(hold), " · ".join(
        ruleset.captions.hold(ruleset.looking(position), hold)
    )


def offers(fight: Fight) -> list[Offer]:
    """List the GM edits to suggest, for fighters who are healed, beaten or perhaps down."""
    ruleset, position = fight.ruleset, fight.position
    found = waking(fight)
    for fighter in position.standing():
        reason = position.holds and ruleset.captions.beaten(ruleset.looking(position), fighter)
        found += [_submission(reason, fighter)] if reason else []
        found += _going_out(ruleset, fighter)
    return found


def waking(fight: Fight) -> list[Offer]:
    """Offer to wake each fighter whom the last entry healed but left down or unconscious."""
    position, entry, meters = fight.position, fight.entry(fight.cursor - 1), fight.ruleset.meters
    lying = [fighter for fighter in position.fighters if fighter.out in ("down", "unconscious")]
    if not (lying and entry and entry.changes) or fight.cursor <= fight.floor:
        return []
    before, found = applied(position, entry.changes, backwards=True), []
    for now in lying:
        was = before.find(now.id)
        if (
            was
            and was.out
            and any(
                [m.lost(now) < m.lost(was) or (m.left(now) and m.left(was) == 0) for m in meters]
            )
        ):
            choice = (f"Bring {now.name} round", Wake(now.id))
            found.append(Offer(f"{now.name} is healed, but still {now.out}.", (choice,)))
    return found


def _submission(reason: str, fighter: Fighter) -> Offer:
    """Offer the two ways to end a grapple that is won: tying up, and surrender."""
    tie_up = (f"Tie up {fighter.name}", SetCondition(fighter.id, "bound"))
    surrender = ("Take the surrender", SetCondition(fighter.id, "surrendered"))
    return Offer(reason, (tie_up, surrender), is_a_win=True)


def _going_out(ruleset: RuleSet, fighter: Fighter) -> list[Offer]:
    """Offer to put out a hurt fighter whose hit points are unknown, as only the GM can tell."""
    hurt = [m for m in ruleset.meters if m.full(fighter) is None and m.lost(fighter)]
    if not hurt:
        return []
    taken = [
        str(m.lost(fighter))
        + (f" {m.label}" if m.is_a_tally or ruleset.schema.main_meters()[1:] else "")
        for m in hurt
    ]
    choices = [
        (f"Mark {fighter.name} as {m.when_empty}", SetCondition(fighter.id, m.when_empty))
        for m in hurt
    ]
    return [Offer(f"{fighter.name} has taken {' and '.join(taken)} damage.", tuple(choices))]


def roll_call(names: list[str]) -> str:
    """Return names as a list in which alike ones are counted, such as "Bandit ×6, Knight"."""
    stems = [name_stem(name) for name in names]
    counts = [f"{s} ×{stems.count(s)}" if stems.count(s) > 1 else n for n, s in zip(names, stems)]
    return ", ".join(distinct(counts))
