"""Positions that the picture must draw well, each with the pair of fighters in focus."""

from dataclasses import replace

from rules.formats import link, script


def scene(game, fighters, holds=(), prone=(), pair=(1, 2)):
    """Return a rule set, a position and a pair, as the picture's functions take them."""
    fight = _fight(game, fighters, holds, prone)
    return fight.ruleset, fight.position, [fight.position.fighter(who) for who in pair]


def link_to_scene(name):
    return link.position_link(_fight(*SCENES[name]))


def _fight(game, fighters, holds=(), prone=()):
    """Return a fight among these fighters, each of whom is "name" or "name:size".

    Ana, Cade and Eirik are the party. A hold is its holder, its
    victim and any other fields.
    """
    sheets = []
    for fighter in fighters.split(", "):
        name, _, size = fighter.partition(":")
        side = "Party" if name in ("Ana", "Cade", "Eirik") else "Foes"
        sheets.append({"name": name, "side": side} | ({"size": size} if size else {}))
    fight = script.play({"ruleset": game, "fighters": sheets}).fight
    record = fight.ruleset.schema.hold.record
    position = replace(
        fight.position,
        holds=tuple(record(h[0], h[1], **{"part": "body"} | dict(*h[2:])) for h in holds),
        fighters=tuple(replace(f, prone=f.id in prone) for f in fight.position.fighters),
    )
    return replace(fight, position=position)


def numbered(name, count):
    return ", ".join(f"{name} {number}" for number in range(1, count + 1))


PINNED, SWALLOWED = {"kind": "pinned"}, {"kind": "swallowed"}
TENTACLE, ARMS = {"weapon": "tentacle"}, {"arms": ("off-arm",)}
SCENES = {
    "apart": ("osr", "Ana, Hill giant"),
    "a choke": ("osr", "Ana, Bron", [(2, 1, {"kind": "choke"})]),
    "a takedown": ("osr", "Ana, Bron", [(1, 2, {"kind": "takedown"})], (1, 2)),
    "a tentacle": ("5e", "Ana, Giant octopus:large", [(2, 1, TENTACLE)]),
    "a bite": ("3.5", "Ana, Reed crocodile:large", [(2, 1, {"weapon": "bite"})]),
    "pinned by a beast": ("3.5", "Ana, Cave lion:large", [(2, 1, PINNED)]),
    "pinned by an ogre": ("pf1", "Ana, Hill ogre:large", [(2, 1, PINNED)]),
    "a pinned beast": ("pf1", "Ana, Moor wolf", [(1, 2, PINNED)]),
    "both prone": ("5e", "Ana, Moor wolf", [], (1, 2)),
    "swallowed": ("pf2", "Ana, Bog gulper:large", [(2, 1, SWALLOWED)]),
    "swallowed, with a rescuer": ("5e", "Ana, Purple worm:gargantuan, Cade", [(2, 3, SWALLOWED)]),
    "two engulfed": (
        "5e",
        "Ana, Gelatinous Cube:large, Cade",
        [(2, n, {"kind": "engulfed"}) for n in (1, 3)],
    ),
    "swallowed twice over": (
        "5e",
        "Ana, Giant toad:large, Kraken:gargantuan",
        [(2, 1, SWALLOWED), (3, 2, SWALLOWED)],
    ),
    "a web": ("5e", "Ana, Giant spider:large", [(2, 1, {"kind": "restrained", "thing": "web"})]),
    "one on three": (
        "5e",
        "Ana, Giant octopus:large, Cade, Eirik",
        [(2, n, TENTACLE) for n in (1, 3, 4)],
    ),
    "one on both": ("osr", "Ana, Cade, Giant octopus", [(3, 1), (3, 2)]),
    "five on one": ("osr", f"Ana, {numbered('Goblin', 5)}", [(n, 1) for n in range(2, 7)]),
    "eight on one": ("osr", f"Ana, {numbered('Kobold', 8)}", [(n, 1) for n in range(2, 10)]),
    "a chain": ("osr", "Ana, Orc, Wolf, Cade", [(3, 1), (1, 2, {"kind": "bearhug"}), (2, 4)]),
    "a mob behind each": (
        "osr",
        f"Ana, Cade, {numbered('Bandit', 6)}",
        [(n, 1 if n < 6 else 2) for n in range(3, 9)],
    ),
    "every limb": (
        "mists",
        "Ana, Ogre, Cade, Eirik",
        [
            (1, 2, ARMS | {"part": "weapon-arm"}),
            (3, 2, ARMS | {"part": "leg"}),
            (4, 2, ARMS | {"part": "off-arm"}),
            (2, 1, ARMS | {"part": "head"}),
        ],
    ),
    "a pin with helpers": (
        "3.5",
        "Ana, Orc 1, Orc 2, Orc 3",
        [(2, 1, PINNED), (3, 1), (4, 1)],
    ),
    "tiny and huge": ("5e", "Stirge:tiny, Tyrannosaurus:huge", [(1, 2, {"kind": "attached"})]),
    "coils": ("pf2", "Ana, Strangler snake:large", [(2, 1, {"kind": "restrained"})]),
}
