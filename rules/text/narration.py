"""A log in words, for a screen, a terminal or a chat."""

from __future__ import annotations

from rules.engine import (
    HIDDEN_NOTE,
    HIGHEST,
    Entry,
    House,
    Log,
    Phrase,
    Roll,
    Rolled,
    RuleSet,
    Term,
    counted,
    signed,
)
from rules.text.phrases import Wording

_NO_NEWS_OF_A_MOB = ("hit", "miss", "misses", "success", "falls-short", "natural-die")


def dice_words(roll: Roll | Rolled) -> str:
    dice = f"d{roll.sides}" if roll.count == 1 else f"{roll.count}d{roll.sides}"
    if roll.keeps:
        return f"{dice}, keeping the {'highest' if roll.keeps == HIGHEST else 'lowest'}"
    return dice


def need_words(roll: Roll | Rolled) -> str:
    if roll.need is None:
        return ""
    if roll.natural_need == roll.sides:
        return f"a natural {roll.sides}"
    need = roll.natural_need or roll.need
    return f"{need} or {'more' if roll.rolls_high else 'less'}".replace("-", "−")


def table_words(roll: Roll) -> str:
    """What each result means, for a roll that is read on a table."""
    (low, highest), rows = roll.limits(), []
    for top, name in roll.rows:
        top = min(top, highest)
        if top >= low:
            rows.append(f"{low}–{top} {name}" if top > low else f"{low} {name}")
            low = top + 1
    return ", ".join(rows)


def term_value(wording: Wording, term: Term) -> str:
    value, source = term
    if value is None:
        return "?"
    return str(value).replace("-", "−") if "base" in wording.styles(source) else signed(value)


def purpose_words(wording: Wording, purpose: Phrase) -> str:
    """What a roll is for, to follow "rolls"."""
    text = wording.text(purpose)
    return text[:1].lower() + text[1:]


def bonus_words(roll: Roll | Rolled) -> str:
    """All that is added to a roll that has no number to reach."""
    values = [value for value, _ in roll.terms]
    return "+?" if None in values else signed(sum([value or 0 for value in values]))


def roll_summary(wording: Wording, roll: Roll) -> tuple[str, str]:
    """Whose roll it is and what for, and what it needs."""
    what = f"{roll.who} rolls {purpose_words(wording, roll.purpose)}"
    if roll.against:
        others = ", ".join([f"{other.who}’s {bonus_words(other)}" for other in roll.against])
        return what, f"{dice_words(roll)} {bonus_words(roll)} against {others}"
    if roll.purpose[0] == "extra-die":
        return what, f"{dice_words(roll)}: it changes the next roll"
    needs = need_words(roll) or table_words(roll) or "the GM says"
    return what, f"{dice_words(roll)}: {needs}" if roll.count else "as the GM says"


def roll_line(wording: Wording, rolled: Rolled) -> str:
    need = need_words(rolled)
    line = f"{rolled.who} rolls {rolled.result} on {dice_words(rolled)}"
    line += f" {purpose_words(wording, rolled.purpose)}"
    return f"{line} (needed {need})." if need else f"{line}."


def sentences(wording: Wording, log: Log) -> str:
    """What happened, without headings or rolls."""
    phrases = [item for item in log if not isinstance(item, Rolled)]
    return " ".join(wording.text(p) for p in phrases if "heading" not in wording.styles(p))


def is_a_mobs(log: Log) -> bool:
    return any([isinstance(item, tuple) and item[0] == "mob-declares" for item in log[:2]])


def news(wording: Wording, log: Log, has_headline: bool) -> str:
    """What came of it, less what a headline has said."""
    left_out = ("heading", "good", "bad", "summary") if has_headline else ("heading",)
    phrases = [item for item in log if not isinstance(item, Rolled)]
    if is_a_mobs(log):
        phrases = [phrase for phrase in phrases if phrase[0] not in _NO_NEWS_OF_A_MOB]
    kept = [p for p in phrases if not any([style in left_out for style in wording.styles(p)])]
    marks = [" (stand-in)" if "stand-in" in wording.styles(phrase) else "" for phrase in kept]
    return " ".join([wording.text(phrase) + mark for phrase, mark in zip(kept, marks)])


def with_gaps(entries: tuple[Entry, ...]) -> list[Entry | int]:
    """Return the entries to show, with each run of missing ones as its length."""
    found: list[Entry | int] = []
    for entry in [entry for entry in entries if entry.log != HIDDEN_NOTE]:
        if entry.log:
            found.append(entry)
        elif found and isinstance(found[-1], int):
            found[-1] += 1
        else:
            found.append(1)
    return found


def gap_words(count: int) -> str:
    return f"{counted(count, 'result')} {'is' if count == 1 else 'are'} missing"


def plain_text(wording: Wording, entries: tuple[Entry, ...]) -> str:
    lines, when = [], None
    for entry in with_gaps(entries):
        if isinstance(entry, int):
            lines.append(f"({gap_words(entry)} here.)")
            continue
        if entry.when != when:
            when = entry.when
            lines.append(f"[{wording.text(when)}]")
        for item in entry.log:
            if isinstance(item, Rolled):
                lines.append("  " + roll_line(wording, item))
            else:
                lines.append(
                    ("" if "heading" in wording.styles(item) else "  ") + wording.text(item)
                )
    return "\n".join(lines)


def headline(ruleset: RuleSet, house: House, entry: Entry) -> str:
    """For an action that had a goal, or a note that the players do not see."""
    action, keys = (
        ruleset.named(house, entry.topic),
        [i[0] for i in entry.log if isinstance(i, tuple)],
    )
    for item in entry.log:
        if isinstance(item, tuple) and item[0] == "mob-done":
            return (
                f"{item[1]} of {item[2]} succeed{'s' if item[1] == 1 else ''}"
                if item[1]
                else "All fail."
            )
    if "private-note" in keys:
        return "A private note"
    if "not-free-yet" in keys:
        return "It works, but not free yet."
    if entry.verdict == "won":
        return (action and action.presentation.cheer) or "Success!"
    if entry.verdict == "goes-on":
        return "Got hold!" if "hit" in keys else "So far, so good."
    return "" if not entry.verdict else "Miss." if "miss" in keys else "Not quite."
