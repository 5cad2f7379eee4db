"""Reading rosters, on both interpreters."""

from rules.errors import Invalid
from rules.formats import roster
from rules.formats.stat_blocks.blocks import read_blocks
from rules.games.catalogue import about
from rules.games.common.importer import Labels, Notices


def from_paste(ruleset_id, settings, text):
    house = about(ruleset_id).rules().schema.house.read(settings)
    try:
        found = roster.read_text(ruleset_id, house, text)
        return {"fighters": found.fighters(), "notices": found.all_notices(), "asks": found.asks}
    except Invalid as error:
        return {"refused": str(error)}


def entries(text, settings=None):
    """Each fighter as the preview has it, whether faulty or not."""
    house = about("osr").rules().schema.house.read(settings or {})
    return [
        {
            "plain": e.plain,
            "doubts": e.doubts,
            "faults": [f[1] for f in e.faults],
            "source": e.source,
        }
        for e in roster.read_text("osr", house, text).candidates
    ]


def blocks(spellings, defining, text):
    """The values and mentions of each block, by labels that are no rule set's."""
    labels = Labels(spellings, tuple(defining), ())
    entries = read_blocks(list(enumerate(text.split("\n"), 1)), labels, Notices())
    return [(entry.typed, entry.mentions) for entry in entries]


def from_filled_paste(start, unit):
    """`start`, then `unit` over and over up to the size limit."""
    try:  # As on the page, an allocation that is too large for the heap makes it grow.
        bytearray(8 * roster.MOST_BYTES)
    except MemoryError:
        pass
    return from_paste("osr", {}, start + unit * ((roster.MOST_BYTES - len(start)) // len(unit)))
