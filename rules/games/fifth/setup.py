"""Forms and ready opponents for fifth edition."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rules.games.common.setup import Casting, QuickOptions
from rules.games.d20.setup import MY_WEAPON, SIZES_AND_FEATS, D20Setup
from rules.games.d20.tags import Tag
from rules.games.fifth.ruleset import RULESET

if TYPE_CHECKING:
    from rules.games.common.importer import Importer

_PARTY = (
    (
        "Ana",
        ("medium", 36, 18, 17, 12, 2, 5),
        "longsword +5 1d8+3, dagger +5 1d4+3",
        "",
        {"strength_save": 5},
    ),
    (
        "Cade",
        ("medium", 38, 14, 16, 14, 2, 7),
        "",
        "unarmed strike +5 1d6+3",
        {"feats": ["grappler"]},
    ),
    (
        "Eirik",
        ("medium", 27, 15, 10, 17, 2, 0),
        "rapier +5 1d8+3",
        "",
        {"acrobatics": 7, "dexterity_save": 5},
    ),
)
_OPPONENTS = (
    (
        "Reed crocodile",
        ("large", 58, 13, 18, 10, 2, 4),
        "",
        "bite +6 1d12+4 grab dc 14 restrains large, tail +6 1d8+4",
        {"attacks": 2},
    ),
    ("Goblin", ("small", 8, 14, 8, 15, 2, -1), "knife +4 1d4+2"),
    ("Town guard", ("medium", 13, 16, 14, 11, 2, 4), "spear +4 1d6+2"),
    (
        "Pit wrestler",
        ("medium", 45, 12, 18, 13, 2, 8),
        "",
        "",
        {"attacks": 2, "feats": ["grappler"]},
    ),
    ("Hill ogre", ("large", 62, 11, 20, 8, 2, 5), "tree limb +7 2d8+5"),
    (
        "Strangler snake",
        ("large", 26, 13, 17, 14, 2, 3),
        "",
        "coils +5 2d4+3 grab dc 13 restrains, bite +5 1d6+3",
        {"immune": ["prone"]},
    ),
    (
        "Reef octopus",
        ("large", 49, 12, 17, 14, 2, 3),
        "",
        "tentacle +5 1d6+3 grab dc 15",
        {"attacks": 3, "holds": 8},
    ),
    (
        "Bog gulper",
        ("huge", 76, 12, 19, 10, 3, 4),
        "",
        "bite +7 2d8+4 grab dc 15 restrains",
        {"swallow": {"damage": "2d6", "size": "medium", "cut": 20}},
    ),
)
_BESTIARIES = (("SRD 5.2 monsters", "srd-5.2.jsonl"), ("SRD 5.1 monsters", "srd-5.1.jsonl"))


class _Setup(D20Setup):
    columns = "size hp ac strength dexterity proficiency athletics"
    key_inputs = "hp ac +athletics +acrobatics"
    natural_example = "bite +4 1d10+2 grab dc 12 restrains, tail +4 1d8+2"
    notation = ("edition",)
    quick = QuickOptions(
        None,
        SIZES_AND_FEATS + MY_WEAPON + ((2, "grapple_dc", (Tag.ESCAPE,)),),
        monsters_feats=("drags-freely",),
    )
    ordinary = D20Setup.ordinary + ("attacks",)
    hold_labels = {"grapple": "Grappled", "restrain": "Restrained", "pin": "Pinned"}
    cutting_out = (
        "Many monsters must save or spit you out, if you deal enough damage in one turn. If it "
        "dies, you can crawl out."
    )
    casting = Casting(
        "A grapple does not stop you casting, or break your concentration. A spell with gestures "
        "needs a free hand, and a spell attack has any disadvantage that your attacks have.",
        (Tag.CAST,),
        "You cannot cast a spell while you are raging or incapacitated.",
        "You can still cast spells.",
    )
    turn = (
        "A turn has an action and movement. The Attack action has as many attacks as the sheet "
        "says, and a grapple or a shove takes the place of one.",
        "A monster’s Multiattack has its own mix of attacks and special moves. A special move or "
        "Something else may take the bonus action.",
        "Handling a weapon is free once a turn, and then takes the action. By the 2024 rules, it "
        "is also free with each attack. By the 2014 rules, dropping one is always free.",
        "A surprised fighter has disadvantage on initiative by the 2024 rules, and loses their "
        "first turn by the 2014 ones.",
    )

    def bestiaries(self, house: Any) -> tuple[tuple[str, str], ...]:
        """Return the monsters of both SRDs, with those of the edition in play first."""
        return _BESTIARIES if house.edition == "2024" else (_BESTIARIES[1], _BESTIARIES[0])

    def card_holds(self, house: Any) -> list[tuple[str, str]]:
        """Leave out the pin by the 2024 rules, which have none."""
        holds = super().card_holds(house)
        return [hold for hold in holds if hold[0] != "pin" or house.edition == "2014"]

    def other_ways_out(self, position: Any, who: int) -> list[tuple[str, str]]:
        ways = super().other_ways_out(position, who)
        stun = (
            "Incapacitate your holder",
            "That ends the hold at once, as knocking them out does.",
        )
        printed = (
            "If it has an escape DC",
            "Your Escape is against that DC, and the monster does not roll.",
        )
        by_edition = [printed] if position.house.edition == "2014" else []
        return ways if position.inside(who) else by_edition + ways[:1] + [stun]

    def importer(self) -> Importer[Any]:
        """Load and return the reader of pasted 5e fighters."""
        from rules.games.d20.importing.fifth import IMPORTER

        return IMPORTER


SETUP = _Setup(RULESET, _PARTY, _OPPONENTS)
