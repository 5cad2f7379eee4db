"""The fights that the benchmark opens."""

from dataclasses import replace

from rules.engine.history.fight import Fight
from rules.engine.moves.clock import CARRY_ON
from rules.engine.state.changes import changes_between
from rules.formats import save
from rules.formats.lineup import read_position
from rules.games.catalogue import RULESET_IDS, about
from tests.support.backups import export_text
from tests.support.play_probes import Luck, played_on, random_fight


def _sturdy(game, life):
    """In Mists, unarmed wrestlers, so that every blow brings up seven grapples."""
    if game == "mists":
        return {"stamina": life, "body": life, "levels": {"grapple": 2}}
    return next(f for f in about(game).setup().opponents if f["name"] == "Town guard") | {
        "hp": life
    }


def held(game, life):
    """One fighter in a hold that does damage round after round."""
    ruleset, crushers = about(game).rules(), {"osr": "Brown bear", "mists": "Brown bear"}
    foes = about(game).setup().opponents
    holder = next(foe for foe in foes if foe["name"] == crushers.get(game, "Bog gulper"))
    start = read_position(ruleset, {"fighters": [holder, _sturdy(game, life) | {"name": "Ana"}]})
    for seed in range(1000):
        luck = Luck(seed)
        fight = Fight(ruleset, "held0000", "Held", start).play(CARRY_ON)
        for _ in range(12):
            fight = played_on(fight, luck, with_edits=False)
            position = fight.position
            if [hold.victim for hold in position.holds if hold.upkeep()] == [2]:
                healed = [ruleset.meters[0].losing(f, -life) for f in position.fighters]
                return Fight(ruleset, "held0000", "Held", replace(position, fighters=tuple(healed)))
    raise AssertionError("No such hold came about")


def brawl(game, fighters, actions=0):
    """Fighters who can take any beating.

    After `actions` at random the position is put back as it began, so that only the length of the
    history differs between two such fights.
    """
    ruleset, luck = about(game).rules(), Luck(1)
    listed = [
        _sturdy(game, 999) | {"name": f"Fighter {n + 1}", "side": ("Party", "Foes")[n % 2]}
        for n in range(fighters)
    ]
    position = read_position(ruleset, {"fighters": listed})
    start = fight = Fight(ruleset, "brawl000", "Brawl", position).play(CARRY_ON)
    for _ in range(actions):
        fight = played_on(fight, luck, with_edits=False)
    if actions:
        back = replace(fight.entries[-1], changes=changes_between(fight.position, start.position))
        fight = fight.with_entry(replace(back, move=None, answers=()), start.position)
    return fight


def as_file(fight):
    text = export_text(["\n".join(save.fight_lines(fight))])
    return {"name": "brawl.clinch.txt", "mimeType": "text/plain", "buffer": text.encode()}


def backup(megabytes, folder):
    """Of fights with 4 fighters and 40 actions, in each rule set by turns."""
    kinds = [save.fight_lines(random_fight(game, 1, 40, 4, False)) for game in RULESET_IDS]
    parts, size = [], 0
    while size < megabytes * 1_000_000:
        parts.append(
            "\n".join(kinds[len(parts) % len(kinds)]).replace("random00", f"f{len(parts)}")
        )
        size += len(parts[-1].encode())
    path = folder / f"{megabytes}.clinch.txt"
    path.write_text(export_text(parts), "utf-8")
    return path
