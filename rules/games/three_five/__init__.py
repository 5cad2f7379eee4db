"""3.5: an attack of opportunity, a touch attack, and an opposed grapple check."""

from rules.games.common.about import About

ABOUT = About(
    "3.5",
    "3.5",
    "An attack of opportunity, a touch attack, then opposed grapple checks.",
    "After the rules of the System Reference Document 3.5, by Wizards of the Coast. "
    "Clinch is an unofficial aid, in our own words, and is not endorsed by the publisher.",
    (("Jaws in the reeds", "Three adventurers, and a beast that will not let go"),),
    builds_on=("d20", "d20.third"),
    folder="three_five",
)
