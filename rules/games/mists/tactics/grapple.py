"""The plain grapple, and subduing with one."""

from rules.engine import Presentation
from rules.games.mists.holds import opening, subdues
from rules.games.mists.records import PARTS
from rules.games.mists.rolls import targets
from rules.games.mists.tactics.families import test_at
from rules.games.mists.tactics.grappling import grapple

GRAPPLE = grapple(
    "grapple",
    "Grapple",
    hands=(1, 2),
    parts=PARTS + ("random",),
    notes=(
        "A grab at a random part has the same chance as one at the body. A location roll then "
        "says which part is held. [R]",
    ),
    presentation=Presentation(
        "grab",
        "Got hold!",
        "take hold",
        "grab",
        "seize",
        "wrestle",
        says="I grapple it",
    ),
)

SUBDUING = test_at(targets("constitution", divided_by=4), success=(subdues,), failure=(opening,))

SUBDUE = grapple(
    "subdue",
    "Subdue",
    hands=(2,),
    steps=(SUBDUING,),
    presentation=Presentation(
        "imprisoned",
        "Subdued!",
        "restrain",
        "arm lock",
        "choke",
        "strangle",
        "headlock",
        says="I grab it to subdue it",
    ),
)
