"""PF1: one roll of CMB against CMD, made again each round to keep a hold."""

from rules.games.common.about import About

ABOUT = About(
    "pf1",
    "Pathfinder 1e",
    "CMB against CMD, and a check each round to keep hold.",
    "After the open rules of the Pathfinder Roleplaying Game Reference Document, by Paizo. "
    "Clinch is an unofficial aid, in our own words, and is not endorsed by the publisher.",
    (("The ferry landing", "Three adventurers, and something in the shallows"),),
    builds_on=("d20", "d20.third"),
)
