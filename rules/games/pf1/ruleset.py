"""The rule set of PF1."""

from rules.engine import GmHold
from rules.games.d20 import actions
from rules.games.d20.game import d20_game
from rules.games.d20.third import actions as third
from rules.games.d20.third.typical_foes import typical_foes
from rules.games.pf1 import escapes, grappling, manoeuvres
from rules.games.pf1.conditions import CONDITIONS
from rules.games.pf1.game import Pf1Rules
from rules.games.pf1.records import SCHEMA, ActionContext

RULESET = d20_game(
    "pf1",
    SCHEMA,
    Pf1Rules(),
    (
        escapes.ESCAPE,
        escapes.ESCAPE_ARTIST,
        escapes.REVERSE,
        escapes.REVERSE_BY_SKILL,
        grappling.ATTACK,
        grappling.GRAPPLE,
        grappling.DAMAGE,
        grappling.PIN,
        grappling.SWALLOW,
        grappling.MOVE_THEM,
        grappling.TIE_UP,
        manoeuvres.TRIP,
        manoeuvres.DISARM,
        manoeuvres.BULL_RUSH,
        escapes.CAST,
    )
    + third.other_moves(grappling.ATTACK)
    + (third.drawing(), actions.out_of_turn(grappling.ATTACK))
    + tuple(map(third.as_an_opportunity, (manoeuvres.TRIP, manoeuvres.DISARM))),
    context=ActionContext,
    typical_foes=lambda sheet, house: typical_foes(sheet.cmb_grapple),
    conditions=CONDITIONS,
    gm_holds=(
        GmHold("grapple", "A grapple", (grappling.takes_hold,)),
        GmHold("pin", "A pin", (grappling.pins,)),
    ),
    terms=third.TERMS
    + (
        ("CMB", "CMB is what a fighter adds to the roll for a manoeuvre."),
        ("CMD", "CMD is what a manoeuvre against a fighter must reach."),
    ),
)
