"""Forms and ready opponents for PF2."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rules.engine import Fight
from rules.games.common.rounds import NEXT_ROUND
from rules.games.common.setup import Casting, QuickOptions
from rules.games.d20.records import Declaration
from rules.games.d20.setup import ANY_MOVE, MY_WEAPON, SIZES_AND_FEATS, D20Setup
from rules.games.d20.tags import Tag
from rules.games.d20.turns import Spend
from rules.games.pf2.checks import (
    ACTIONS,
    AGILE_PENALTY,
    AN_ATTACK,
    CRITICAL_BY,
    PENALTY,
    actions_left,
)
from rules.games.pf2.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer

_PARTY = (
    ("Ana", ("medium", 44, 21, 11, 9, 7, 4, 11), "longsword +11 1d8+4, dagger +11 1d4+4 agile"),
    (
        "Cade",
        ("medium", 41, 20, 10, 9, 11, 9, 9),
        "",
        "unarmed strike +9 1d6+3 agile",
        {"assurance": 17, "feats": ["titan-wrestler"]},
    ),
    ("Eirik", ("medium", 38, 19, 8, 9, 5, 1, 8), "flail +8 1d6+3 trip disarm"),
)
_OPPONENTS = (
    (
        "Reed crocodile",
        ("large", 62, 20, 13, 13, 9, 4, 13),
        "",
        "jaws +13 2d8+5 grab, tail +13 1d10+5 agile",
    ),
    ("Goblin", ("small", 8, 15, 2, 4, 7, 6, 5), "knife +7 1d4+1 agile"),
    ("Town guard", ("medium", 21, 17, 7, 7, 5, 3, 8), "spear +8 1d6+3"),
    (
        "Pit wrestler",
        ("medium", 52, 17, 12, 11, 8, 7, 11),
        "",
        "unarmed strike +11 1d8+5 agile grab",
    ),
    ("Moor wolf", ("medium", 23, 16, 7, 6, 9, 7, 9), "", "jaws +9 1d6+3 knockdown"),
    ("Hill ogre", ("large", 55, 17, 12, 12, 5, 0, 11), "tree limb +11 1d10+7 hands 2 push"),
    (
        "Strangler snake",
        ("large", 40, 18, 11, 10, 10, 8, 11),
        "",
        "fangs +11 1d8+4 grab",
        {"constrict": {"damage": "1d8+4", "dc": 19}},
    ),
    (
        "Bog gulper",
        ("huge", 110, 22, 17, 16, 10, 5, 16),
        "",
        "jaws +16 2d10+7 improved-grab",
        {"swallow": {"damage": "2d6+3", "size": "medium", "cut": 15}},
    ),
)


class _Setup(D20Setup):
    columns = "size hp ac athletics fortitude reflex acrobatics unarmed"
    key_inputs = "hp ac +athletics +fortitude +reflex"
    natural_example = "jaws +10 1d10+4 grab, tail +10 1d6+4 agile knockdown"
    quick = QuickOptions(
        {"name": "weapon"},
        SIZES_AND_FEATS
        + MY_WEAPON
        + ((1, "assurance", (Tag.MANOEUVRE, Tag.ESCAPE)), (1, "weapon.agile", ANY_MOVE))
        + ((2, "weapon.name", ("disarm",)),),
    )
    ordinary = D20Setup.ordinary + ("assurance",)
    hold_labels = {"grab": "Grabbed", "restrain": "Restrained"}
    cutting_out = (
        "Strike unarmed or with a light weapon. One piercing or slashing hit that reaches its "
        "Rupture value frees you."
    )
    casting = Casting(
        "Most spells have the manipulate trait. If you are grabbed, such a spell is lost unless "
        "you pass a flat check against DC 5.",
        (Tag.MANIPULATE, Tag.CAST),
        "While restrained, you cannot cast a spell with the manipulate trait, which most have.",
    )
    turn = (
        f"A turn has {ACTIONS} actions, and a reaction until the next.",
        f"A check that beats its DC by {CRITICAL_BY} is a critical success, and one that falls "
        f"{CRITICAL_BY} short a critical failure. A natural 20 makes it one degree better, and a "
        "natural 1 one worse.",
        f"The second attack of a turn is at −{PENALTY}, and later ones at −{2 * PENALTY}. Every "
        "manoeuvre counts, and so does Escape.",
        f"It is −{AGILE_PENALTY} and −{2 * AGILE_PENALTY} with an agile weapon, and for a "
        "manoeuvre made with a hand. A manoeuvre made with a weapon follows that weapon.",
        "A tie for initiative goes to the party’s enemy. There is no surprise.",
        "Assurance takes its fixed result in place of an Athletics roll, with no bonus or penalty.",
    )

    def other_ways_out(self, position: Any, who: int) -> list[tuple[str, str]]:
        lapse = (
            "It ends if your holder moves, or at the end of their next turn unless they renew it."
        )
        ways = super().other_ways_out(position, who)
        return ways if position.inside(who) else [("Wait for the hold to lapse", lapse)] + ways

    def next_inputs(self, fight: Fight) -> dict[str, str]:
        """Count on from the player's last attack, unless their turn's actions have run out."""
        nth = 0
        spent: tuple[str, ...] = ()
        for entry in fight.past():
            move, action = entry.move, fight.ruleset.named(fight.position.house, entry.topic)
            cost = action.cost if action else None
            if cost is AN_ATTACK and isinstance(move, Declaration):
                # A player who sets the count back has begun a new turn.
                nth, spent = move.nth, spent if move.nth > nth else ()
            spent += (cost.kind,) if isinstance(cost, Spend) else ()
            if entry.topic == NEXT_ROUND.name or actions_left(spent) <= 0 or nth >= ACTIONS:
                nth, spent = 0, ()
        return {"nth": str(nth + 1)} if nth else {}

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted PF2 fighters."""
        from rules.games.d20.importing.pf2 import IMPORTER

        return IMPORTER


SETUP = _Setup(RULESET, _PARTY, _OPPONENTS)
