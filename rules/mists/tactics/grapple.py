"""The plain grapple, and subduing with one."""

from rules.mists.records import PARTS
from rules.mists.tactic import Step, TestAt
from rules.mists.tactics.effects import OPENING, SUBDUED
from rules.mists.tactics.families import Grapple

GRAPPLE = Grapple(
    "grapple",
    "Grapple",
    goal="Hold {victim}",
    aims=("hold",),
    hands=(1, 2),
    parts=PARTS + ("random",),
)

SUBDUING = Step(
    TestAt(lambda bout: bout.divided(bout.victim().sheet.constitution, 4)),
    success=(SUBDUED,),
    failure=(OPENING,),
)

SUBDUE = Grapple(
    "subdue",
    "Subdue",
    goal="{victim} cannot fight",
    aims=("hold",),
    hands=(2,),
    steps=(SUBDUING,),
)
