"""Opens what strangers send, and plays it as the page would. Only a Refusal may come of it."""

from rules.analysis.escape import escape
from rules.analysis.work import finished
from rules.engine.history.fight import Fight
from rules.engine.moves.clock import CARRY_ON
from rules.errors import Refusal, Unknowable
from rules.formats import export, link, save, script
from rules.games.catalogue import about
from rules.games.common.book import book
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from tests.support.play_probes import Luck, played_on, shown_in_full


def _use(fight):
    luck = Luck(1)
    plain_text(wording_of(fight.ruleset), fight.entries)
    for travel in (fight.undo, fight.redo, fight.replay):
        try:
            travel()
        except Refusal:
            pass
    fight = save.resumed(fight).cancel().play(CARRY_ON, luck.supply)
    book(about(fight.ruleset.id).setup(), fight.position.house)
    try:
        shown_in_full(fight)
        for hold in fight.position.holds[:1]:
            finished(escape(fight.ruleset, fight.position, hold.holder, hold.victim))
    except Unknowable:
        pass
    for _ in range(4):
        fight = played_on(fight, luck, with_edits=False)
    return finished(link.read_link(link.position_link(fight))).position == fight.position


def _outcome(read):
    """A refusal may come of reading, but what has been read must be playable."""
    try:
        found = read()
    except Refusal as refusal:
        return {"refused": str(refusal)}
    return {"played": [_use(fight) for fight in found if isinstance(fight, Fight)]}


def from_link(text):
    return _outcome(lambda: [finished(link.read_link(text))])


def from_export(text):
    def read():
        stored = finished(export.Reader().read(text, is_last=True)).fights
        return [finished(save.read_fight(fight.lines)) for fight in stored]

    return _outcome(read)


def from_script(text):
    return _outcome(lambda: [script.play_text(text).fight])
