"""The first pages of any d20 game's rulebook."""

from rules.engine import RuleSet
from rules.text.rulebook import Page, page

_ANY_GAME = (
    "A sheet holds printed totals. A number that is left out follows the game’s formula, and one "
    "that is given always wins over it.",
    "There is no map: everyone is in reach. Flanking, cover and spells are a modifier. Those in "
    "a hold are taken to be 5 feet apart, so a push ends it if the push is as long as its reach. "
    "[R]",
    "A fighter who is down stays in any hold on them, and can be grabbed and dragged. Dying stays "
    "on paper. [R]",
    "An opponent’s choices are taken to be their best, unless you pick another before the roll.",
    "A rolled order is a d20 and the Initiative of each fighter. Where the game leaves a "
    "tie open, it goes to the higher modifier, and then by the list. [R]",
    "With the order on paper nothing is counted, and what lasts until a turn of the next round "
    "lasts to the end of that round. [R]",
)
_SPECIAL_MOVES = (
    "A sheet can have special moves, such as a monster’s Constrict or a spell. Each has a cost, a "
    "target, a roll and results. One whose cost is a moment, such as after a hit, happens by "
    "itself. One that has the name of a manoeuvre or of a weapon takes its place.",
    "A hold type says what is particular to the holds of one limb or thing: how many it can hold, "
    "its escape DC, its conditions, its damage each round, and what cuts it. It has the name of a "
    "weapon, or “hand” for a plain grapple, or “stomach”, or a new name that a move gives.",
    "A web, a rope or a spell holds by itself, so its maker is not grappling.",
    "Open a fighter’s sheet to read or change these. The sheet’s notes remind the GM of anything "
    "that Clinch does not play.",
    "For a hero point or Legendary Resistance, tap Why? after the roll, and reroll it or make it "
    "a success.",
)


def pages(ruleset: RuleSet, turn: tuple[str, ...]) -> tuple[Page, ...]:
    """Return the pages on the basics and special moves. `turn` has the paragraphs on a turn."""
    labels = ruleset.schema.sheet.named
    formulas = [(labels[name].label, how.words) for name, how in ruleset.schema.derived]
    tables = (tuple([("Left out", "It is")] + formulas),) if formulas else ()
    return (
        page("basics", "What Clinch keeps", *(_ANY_GAME + tables)),
        page("turn", "A turn", *turn),
        page("special-moves", "Special moves and holds", *_SPECIAL_MOVES),
    )
