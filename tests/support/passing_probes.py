"""Phones that play, undo and exchange one fight, beside a record of what each should have."""

from dataclasses import replace

from rules.analysis.work import finished
from rules.engine.moves.edits import AddNote, ChangeMeter
from rules.engine.syncing.comparing import relation
from rules.engine.syncing.merging import Merge
from rules.engine.syncing.versions import counted_on, stamped
from rules.errors import NotAllowed
from rules.formats import link, save
from rules.text import status
from rules.text.posts import for_players
from tests.support.play_probes import Luck, new_fight, played_on


def opened(fragment):
    return finished(link.read_link(fragment))


def merged(mine, theirs, follows=True):
    """With no more of my history at hand than the merge asks for."""
    for first in range(mine.cursor, -1, -1):
        merge = Merge(replace(mine, entries=mine.entries[first:], first=first), theirs, follows)
        if merge.has_enough():
            fight = finished(merge.made())
            return replace(fight, entries=mine.entries[:first] + fight.entries, first=0)
    raise AssertionError("The whole history is not enough")


def tag_of(entry):
    """Each result carries its own number, so that two like misses can be told apart."""
    return entry.when[1] if entry.log else None


class Player:
    """`truth` is the number and the position of every result in force, known here or not."""

    def __init__(self, name, fight, truth):
        self.name, self.fight, self.truth, self.undone = name, fight, truth, []
        self.given_up = []  # These results were not in another's version, which it followed.

    def play(self, luck, tag):
        fight = played_on(self.fight, luck)
        if fight.cursor == self.fight.cursor:
            fight = self.fight.play(AddNote("Hm."), luck.supply)
        last = fight.entries[-1]
        tagged = replace(last, when=(last.when[0], tag) + last.when[2:])
        self.fight = stamped(replace(fight, entries=fight.entries[:-1] + (tagged,)), self.name)
        self.truth, self.undone = self.truth + [(tag, fight.position)], []

    def travel(self, backwards):
        try:
            fight = self.fight.undo() if backwards else self.fight.redo()
        except NotAllowed:
            return
        whole = self.truth + self.undone
        self.truth, self.undone = whole[: fight.cursor], whole[fight.cursor :]
        self.fight = counted_on(fight, self.name)

    def receive(self, other, is_whole, yields):
        """Of two that have both played on, this one `yields` or keeps its own."""
        had = self.tags()
        theirs = opened((link.whole_link if is_whole else link.position_link)(other.fight))
        kinship = relation(self.fight, theirs)
        follows = kinship == "later" or (kinship == "diverged" and yields)
        self.fight = merged(self.fight, theirs, follows)
        if follows:
            self.given_up += [tag for tag in had if tag not in [t for t, _ in other.truth]]
            mine, whole = self.truth + self.undone, other.truth + other.undone
            tail = self.fight.entries[self.fight.cursor :]
            is_mine = [tag for tag, _ in mine[: theirs.length]] == [
                t for t, _ in whole[: theirs.length]
            ]
            self.truth = other.truth
            self.undone = (mine if is_mine else whole)[theirs.cursor :][: len(tail)]
            assert relation(self.fight, theirs) in ("same", "older")
        given = [tag_of(entry) for entry in theirs.past()] if follows or kinship == "same" else []
        for (tag, _), shown in zip(self.truth, self.tags()):
            assert shown == tag or tag not in had + given, "A result is lost"

    def tags(self):
        return [tag_of(entry) for entry in self.fight.past()]

    def check(self):
        fight, tags = self.fight, self.tags()
        assert len(tags) == len(self.truth), "A result is repeated, or a gap is not marked"
        assert fight.position == self.truth[-1][1]
        is_right = [shown in (tag, None) for shown, (tag, _) in zip(tags, self.truth)]
        assert all(is_right) or None in tags, "An undone result is shown, with no word of a gap"
        assert finished(save.salvage(save.fight_lines(fight))) == (
            replace(fight, last_run=None, unfinished=fight.unfinished),
            0,
        )


def held_by_nobody(players, tags):
    held = [tag_of(entry) for p in players for entry in p.fight.entries]
    return [tag for tag in tags if tag not in held]


def passed_around(ruleset_id, seed, steps):
    """The logs after each has had the others' whole histories, and how often there was a gap."""
    luck, gaps = Luck(seed), 0
    start = save.with_stamps(new_fight(ruleset_id, luck, 2).play(AddNote("Go."), luck.supply))
    start = replace(start, floor=start.cursor)
    truth = [(tag_of(entry), start.position) for entry in start.entries]
    players = [Player(name, start, truth) for name in ("ana", "bron", "cade")]
    player = players[0]
    for step in range(steps):
        deed = luck.below(12)
        if deed < 6:
            player.play(luck, 1000 + step)
        elif deed < 9:
            player.travel(backwards=deed < 8)
        else:
            sender, player = player, luck.pick([p for p in players if p is not player])
            sender = sender if luck.below(4) else luck.pick([p for p in players if p is not player])
            player.receive(sender, is_whole=luck.one_in(5), yields=not luck.one_in(3))
        player.check()
        gaps += None in player.tags()
    # A result that is in no history, since its last holder gave it up, must stay a marked gap.
    gone = held_by_nobody(players, [tag for p in players for tag in p.given_up])
    for one, other in ((0, 1), (0, 2), (1, 0), (2, 0), (0, 1), (0, 2), (1, 0), (2, 0)):
        players[one].given_up = []
        players[one].receive(players[other], is_whole=True, yields=True)
        gone += held_by_nobody(players, players[one].given_up)
        players[one].check()
    return {
        "logs": [p.tags() for p in players],
        "truth": [None if t in gone else t for t, _ in players[0].truth],
        "gaps": gaps,
    }


def foe_hurt_by_a_player(head):
    """The GM saves this fight again and shares it. Fighter 2 then takes two damage."""
    gms = save.read_head(save.head_line(save.read_head(head)))
    theirs = replace(for_players(gms, "Party"), stamp_runs=(), origin="")
    hurt = theirs.play(ChangeMeter(2, "hp", 2)).position
    return {
        "head for the players": save.head_line(theirs),
        "players see": status.life(gms.ruleset, hurt.fighter(2)),
        "gm counts": gms.play(ChangeMeter(2, "hp", 2)).position.fighter(2).hp_lost,
    }
