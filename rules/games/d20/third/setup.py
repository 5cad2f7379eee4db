"""The forms of 3.5 and PF1, and fighters of our own who serve in both."""

from rules.games.common.setup import PROVOKES, QuickOptions
from rules.games.d20.setup import ANY_MOVE, MY_WEAPON, SIZES_AND_FEATS, D20Setup
from rules.games.d20.tags import Tag
from rules.games.d20.third.turns import ITERATIVE_STEP

PARTY = (
    (
        "Ana",
        ("medium", 36, 18, 4, 16, 13, 6, 2, 1),
        "longsword +7 1d8+3 threat 19, dagger +7 1d4+3 light",
    ),
    (
        "Cade",
        ("medium", 27, 15, 3, 15, 16, 5, 7, 6),
        "",
        "unarmed strike +5 1d8+2",
        {"feats": ["improved-grapple", "improved-unarmed-strike"]},
    ),
    (
        "Eirik",
        ("medium", 31, 17, 3, 14, 10, 6, 1, 7),
        "flail +5 1d8+2 trip",
        "",
        {"concentration": 8},
    ),
)


def opponents(four_legs: dict[str, object]) -> tuple[tuple[object, ...], ...]:
    """Return the rows of the ready opponents. `four_legs` is added to four-legged ones' sheets."""
    return (
        (
            "Reed crocodile",
            ("large", 45, 16, 4, 21, 12, 8, 5, 2),
            "",
            "bite +8 1d10+7 grab",
            four_legs,
        ),
        ("Goblin", ("small", 6, 15, 1, 10, 14, 3, 2, -1), "knife +2 1d3 light threat 19"),
        (
            "Town guard",
            ("medium", 13, 16, 2, 13, 11, 4, 0, 0),
            "spear +3 1d8+1 two-handed multiplier 3",
        ),
        (
            "Pit wrestler",
            ("medium", 34, 12, 5, 18, 13, 6, 2, 1),
            "",
            "",
            {"feats": ["improved-grapple", "improved-unarmed-strike"]},
        ),
        ("Moor wolf", ("medium", 15, 14, 1, 14, 15, 5, 5, 1), "", "bite +3 1d6+3 trip", four_legs),
        ("Hill ogre", ("large", 33, 15, 3, 22, 8, 6, 0, 1), "tree limb +8 2d6+9 two-handed"),
        (
            "Cave lion",
            ("large", 38, 15, 4, 20, 16, 6, 7, 2),
            "",
            "bite +8 1d8+5 grab, claw +8 1d4+2 count 2, rake +8 1d4+2 rake count 2",
            four_legs,
        ),
        (
            "Strangler snake",
            ("large", 30, 14, 3, 20, 15, 5, 6, 2),
            "",
            "bite +7 1d4+7 grab",
            {"constrict": "1d6+7"},
        ),
        (
            "Bog gulper",
            ("huge", 76, 15, 6, 24, 10, 10, 5, 3),
            "",
            "bite +11 2d6+10 grab",
            {"swallow": {"damage": "1d8+4", "ac": 13, "cut": 15}},
        ),
    )


class ThirdSetup(D20Setup):
    columns = "size hp ac bab strength dexterity fortitude reflex will"
    natural_example = "bite +6 1d8+4 grab, claw +4 1d4+2 count 2, rake +4 1d4+2 rake count 2"
    quick = QuickOptions(
        {"name": "weapon"},
        SIZES_AND_FEATS
        + MY_WEAPON
        + ((1, "weapon.grip", ANY_MOVE), (1, "weapon.trip", (Tag.TRIP,)))
        + ((2, "weapon.name", ANY_MOVE), (2, "weapon.grip", (Tag.DISARM, "use-their-weapon")))
        + ((2, "stable", (Tag.TRIP, Tag.BULL_RUSH)), (2, "untrippable", (Tag.TRIP,)))
        + tuple([(2, f"weapon.{n}", (PROVOKES,)) for n in ("threat", "multiplier", "touch")])
        + ((1, "hp", (PROVOKES,)), (2, "size", (Tag.CAST,)), (1, "weapon.touch", (Tag.ATTACK,))),
    )
    casting = None
    hold_labels = {"grapple": "Grappled", "pin": "Pinned"}
    cutting_out = (
        "Attack with a light slashing or piercing weapon. The GM says when you have dealt enough."
    )
    turn = (
        "A turn is a standard action and a move action, or two move actions, or a full attack. A "
        f"full attack has one more attack for each {ITERATIVE_STEP} of base attack bonus past the "
        f"first, each at a further −{ITERATIVE_STEP}, or else one with each natural weapon.",
        "An attack of opportunity needs a weapon, a natural one or Improved Unarmed Strike, and "
        "uses the first of those. There is one from each turn to the next, and with Combat "
        "Reflexes as many more as the Dexterity bonus.",
        "A manoeuvre’s Improved feat spares the attack of opportunity, as a weapon that grabs "
        "does for a grapple.",
        "In a battle that starts in Clinch, each fighter is flat-footed until their first turn. "
        "With surprise, it starts with a round in which only those who are aware act, with one "
        "action each.",
        "At exactly 0 hit points a fighter is disabled, and below that they are down.",
        "Changing one’s grip is free, so a weapon for two hands has both whenever it can.",
    )
