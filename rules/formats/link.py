"""Fights, fighters and groups as the fragment of a link."""

from __future__ import annotations

from dataclasses import replace

from rules.analysis.work import Work
from rules.engine import MISSING, Entry, Fight, Rolled, RuleSet, public_part
from rules.errors import Invalid
from rules.formats import envelope, save
from rules.games.common.groups import Group
from rules.games.common.setup import Recruit

DISCORD_LIMIT = 2000
MOST_RESULTS = 12
LONGEST = 1800
_FOR_A_DUEL, _FOR_EACH_MORE = 600, 150
_EARLIER_STAMP_RUNS = 4  # by which a phone that is further behind finds its place


def whole_link(fight: Fight) -> str:
    """With the whole history, which must all be at hand."""
    return envelope.seal("\n".join(save.fight_lines(save.identified(fight))))


def position_link(fight: Fight) -> str:
    return fitted_link(fight)[0]


def fitted_link(fight: Fight, most: int = LONGEST) -> tuple[str, int]:
    """The present position with as many of the latest results as fit, and how many that is."""
    fight = save.identified(fight)
    room = min(most, _FOR_A_DUEL + _FOR_EACH_MORE * max(0, len(fight.position.fighters) - 2))
    latest = fight.past()[-MOST_RESULTS:]
    results = [_without_terms(entry) for entry in latest[:-1]]
    results += [entry.told(entry.log) for entry in latest[-1:]]
    link, count = _with_results(fight, results[-1:]), len(results[-1:])
    if len(link) > room and results:
        shorter = [_with_results(fight, [entry]) for entry in _abridged(results[-1])]
        return next((option for option in shorter if len(option) <= room), shorter[0]), 1
    while count < len(results):
        longer = _with_results(fight, results[-count - 1 :])
        if len(longer) > room:
            break
        link, count = longer, count + 1
    return link, count


def _without_terms(entry: Entry) -> Entry:
    """Only the last result is ever explained."""
    return entry.told(
        tuple([replace(i, terms=()) if isinstance(i, Rolled) else i for i in entry.log])
    )


def _abridged(entry: Entry) -> list[Entry]:
    """Ever shorter tellings of a result."""
    words = tuple([item for item in entry.log if not isinstance(item, Rolled)])
    plain = tuple([public_part(i) if isinstance(i, Rolled) else i for i in entry.log])
    return [entry.told(plain)] + [replace(entry, log=words[:n]) for n in (len(words), 4, 1)]


def _with_results(fight: Fight, results: list[Entry]) -> str:
    """They are shown and never applied, so nothing before the present can be undone."""
    cursor, first = fight.cursor, fight.cursor - len(results)
    earlier = [stamp_run for stamp_run in fight.stamp_runs if stamp_run[0] <= first][
        -_EARLIER_STAMP_RUNS:
    ]
    stamp_runs = tuple(
        earlier + [stamp_run for stamp_run in fight.stamp_runs if first < stamp_run[0] < cursor]
    )
    entries = (MISSING,) * first + tuple([entry if entry.log else MISSING for entry in results])
    excerpt = replace(
        fight, entries=entries, first=0, stamp_runs=stamp_runs, unfinished=fight.waiting()
    )
    return whole_link(replace(excerpt, length=cursor, floor=cursor))


def read_link(link: str) -> Work[Fight | tuple[RuleSet, Recruit | Group]]:
    lines = envelope.unseal(link).split("\n")
    try:
        if save.tag_of(lines[0]) == "fighter":
            return save.read_recruit(lines[0])
        if save.tag_of(lines[0]) == "group":
            return save.read_group(lines[0])
        return (yield from save.read_fight(lines))
    except save.TooNew:
        raise
    except Invalid as error:
        raise Invalid(f"This link is damaged: {error}")
