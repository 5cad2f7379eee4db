"""Cuts the icons that the page uses out of the game-icons set, and credits their artists."""

import json
from collections.abc import Iterable

from rules.games.catalogue import RULESET_IDS, about
from web.app.shell.icons import FIRST_SPRITE, OWN_FILES, SECOND_SPRITE
from web.site import tools

PACKAGE = "@iconify-json/game-icons"
# The package names no artists. These are from the folders of https://github.com/game-icons/icons.
_ARTISTS = {
    "Caro Asercion": "boar",
    "Cathelineau": "polar-bear swordman swordwoman",
    "DarkZaitzev": "acrobatic",
    "Delapouite": (
        "ant arm-sling bandit bear-head bison body-balance centaur cube dice-six-faces-five "
        "dwarf-face elephant feline floating-tentacles gargoyle giant giant-squid goblin-head "
        "gorilla griffin-symbol half-body-crawling high-kick knocked-out-stars manta-ray "
        "meeple-group mimic-chest ogre orc-head pull purple-tentacle push rat rock-golem "
        "shambling-mound slime strong-man sword-brandish tortoise velociraptor viking-helmet "
        "wizard-face wood-club"
    ),
    "Lorc": (
        "barbute battle-axe broadsword broken-bone centipede croc-jaws crossed-swords fairy "
        "foot-trip frog gecko ghost grab hood hourglass imprisoned light-bulb masked-spider "
        "mushroom octopus plain-dagger punch punch-blast sad-crab scorpion sea-dragon snake "
        "spear-hook tornado visored-helm vulture wasp-sting werewolf wyvern"
    ),
    "Quoting": "card-pickup",
    "Sbed": "death-skull falling",
    "Skoll": "bat breaking-chain drop-weapon open-palm skeleton",
}
# The set has only the heads of some beasts, so their whole bodies are drawn for Clinch.
_DRAWINGS = {path.stem: path for path in sorted((tools.WEB / "site" / "drawings").glob("*.svg"))}


def sprites() -> dict[str, bytes]:
    """Return the SVG files by name: a sprite for Home, one for the moves, and the lone icons."""
    icons = json.loads((tools.node_modules() / PACKAGE / "icons.json").read_text("utf-8"))["icons"]

    def shapes(name: str) -> str:
        if name not in _DRAWINGS:
            return str(icons[name]["body"])
        return _DRAWINGS[name].read_text("utf-8").strip().partition(">")[2].removesuffix("</svg>")

    def sprite(names: Iterable[str]) -> str:
        symbols = "".join(
            f'<symbol id="{name}" viewBox="0 0 256 256">{shapes(name)}</symbol>'
            for name in sorted(names)
        )
        return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'

    files = {
        "home.svg": sprite(FIRST_SPRITE),
        "moves.svg": sprite(_used() - {*FIRST_SPRITE, *OWN_FILES}),
    } | {f"icon-{name}.svg": sprite([name]) for name in OWN_FILES}
    # Rounding to whole units of 256 moves a point by less than a pixel at the sizes we draw.
    command = [tools.node(), str(tools.WEB / "site" / "round-paths.cjs")]
    rounded = tools.run(command, "round the icons", given="\n".join(files.values()))
    return dict(zip(files, rounded.encode().split(b"\n"), strict=True))


def credit() -> str:
    """Return the credit for the icons, or stop the build if an artist is not recorded."""
    unknown = _used() - set(" ".join(_ARTISTS.values()).split()) - set(_DRAWINGS)
    if unknown:
        raise tools.SetupError(f"Record in sprites.py who drew {', '.join(sorted(unknown))}.")
    terms = (
        "The icons are from https://game-icons.net, under "
        "https://creativecommons.org/licenses/by/3.0/. Clinch recolours and simplifies them.\n"
    )
    works = [f"Icons made by {who}: {', '.join(names.split())}." for who, names in _ARTISTS.items()]
    ours = f"Icons made by Clinch’s authors, and not from that set: {', '.join(_DRAWINGS)}."
    return "\n".join([terms, *works, ours])


def _used() -> set[str]:
    """Return the name of every icon that the page or an action uses."""
    rulesets = [about(ruleset_id).rules() for ruleset_id in RULESET_IDS]
    return {*FIRST_SPRITE, *SECOND_SPRITE, *OWN_FILES} | {
        action.presentation.icon
        for rules in rulesets
        for action in rules.actions(rules.schema.house.read({}))
    }
