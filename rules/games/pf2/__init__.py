"""PF2: three actions, and four degrees of success."""

from rules.games.common.about import About

ABOUT = About(
    "pf2",
    "Pathfinder 2e",
    "Three actions, Athletics against a DC, and four degrees of success.",
    "After the open rules of Pathfinder Second Edition (Player Core and Monster Core), by Paizo. "
    "Clinch is an unofficial aid, in our own words, and is not endorsed by the publisher.",
    (("The flooded crypt", "Three adventurers, and a beast with Grab"),),
    builds_on=("d20",),
)
