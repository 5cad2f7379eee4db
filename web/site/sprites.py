"""Cuts the icons that the page uses out of the game-icons set, and credits their artists."""

import json
from collections.abc import Iterable

from rules.games.catalogue import RULESET_IDS, about
from web.app.shell.icons import FIRST_SPRITE, SECOND_SPRITE
from web.site import tools

PACKAGE = "@iconify-json/game-icons"
# The package names no artists. These are from the folders of https://github.com/game-icons/icons.
_ARTISTS = {
    "Cathelineau": "swordman swordwoman",
    "DarkZaitzev": "acrobatic",
    "Delapouite": (
        "arm-sling bandit bear-head body-balance dice-six-faces-five dwarf-face giant goblin-head "
        "half-body-crawling high-kick knocked-out-stars meeple-group ogre orc-head pull push "
        "strong-man sword-brandish viking-helmet wizard-face wood-club"
    ),
    "Lorc": (
        "barbute battle-axe broadsword broken-bone croc-jaws crossed-swords foot-trip grab hood "
        "hourglass imprisoned light-bulb octopus plain-dagger punch punch-blast snake spear-hook "
        "visored-helm wolf-head"
    ),
    "Quoting": "card-pickup",
    "Sbed": "death-skull falling",
    "Skoll": "breaking-chain drop-weapon open-palm skeleton",
}


def sprites() -> dict[str, bytes]:
    """Return the two SVG sprite files by name: one for Home, and one for the rest."""
    icons = json.loads((tools.node_modules() / PACKAGE / "icons.json").read_text("utf-8"))["icons"]

    def sprite(names: Iterable[str]) -> bytes:
        symbols = "".join(
            f'<symbol id="{name}" viewBox="0 0 256 256">{icons[name]["body"]}</symbol>'
            for name in sorted(names)
        )
        svg = f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'
        # Rounding to whole units of 256 moves a point by less than a pixel at the sizes we draw.
        command = [tools.node(), str(tools.WEB / "site" / "round-paths.cjs")]
        return tools.run(command, "round the icons", given=svg).encode()

    moves = _used() - set(FIRST_SPRITE)
    return {"tokens.svg": sprite(FIRST_SPRITE), "moves.svg": sprite(moves)}


def credit() -> str:
    """Return the credit for the icons, or stop the build if an artist is not recorded."""
    unknown = _used() - set(" ".join(_ARTISTS.values()).split())
    if unknown:
        raise tools.SetupError(f"Record in sprites.py who drew {', '.join(sorted(unknown))}.")
    terms = (
        "The icons are from https://game-icons.net, under "
        "https://creativecommons.org/licenses/by/3.0/. Clinch recolours and simplifies them.\n"
    )
    works = [f"Icons made by {who}: {', '.join(names.split())}." for who, names in _ARTISTS.items()]
    return "\n".join([terms, *works])


def _used() -> set[str]:
    """Return the name of every icon that the page or an action uses."""
    rulesets = [about(ruleset_id).rules() for ruleset_id in RULESET_IDS]
    return {*FIRST_SPRITE, *SECOND_SPRITE} | {
        action.presentation.icon
        for rules in rulesets
        for action in rules.actions(rules.schema.house.read({}))
    }
