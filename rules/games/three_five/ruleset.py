"""The rule set of 3.5."""

from rules.engine import GmHold
from rules.games.d20 import actions
from rules.games.d20.game import d20_game
from rules.games.d20.third import actions as third
from rules.games.d20.third.typical_foes import typical_foes
from rules.games.three_five import escapes, grappling, manoeuvres
from rules.games.three_five.conditions import CONDITIONS
from rules.games.three_five.game import ThreeFiveRules
from rules.games.three_five.records import SCHEMA, ActionContext

RULESET = d20_game(
    "3.5",
    SCHEMA,
    ThreeFiveRules(),
    (
        manoeuvres.ATTACK,
        grappling.GRAPPLE,
        grappling.DAMAGE,
        grappling.PIN,
        grappling.SWALLOW,
        escapes.ESCAPE,
        escapes.ESCAPE_ARTIST,
        grappling.MOVE_THEM,
        grappling.BREAK_PIN,
        grappling.USE_THEIR_WEAPON,
        manoeuvres.TRIP,
        manoeuvres.DISARM,
        manoeuvres.BULL_RUSH,
        grappling.DRAW,
        grappling.CAST,
    )
    + third.other_moves(manoeuvres.ATTACK)
    + (actions.out_of_turn(manoeuvres.ATTACK), grappling.OUT_OF_TURN)
    + tuple(map(third.as_an_opportunity, (manoeuvres.TRIP, manoeuvres.DISARM))),
    context=ActionContext,
    typical_foes=lambda sheet, house: typical_foes(sheet.grapple),
    conditions=CONDITIONS,
    gm_holds=(
        GmHold("grapple", "A grapple", (grappling.TAKES_HOLD,)),
        GmHold("pin", "A pin", (grappling.pins,)),
    ),
    terms=third.TERMS
    + (("touch attack", "A touch attack ignores armor: it is against touch AC."),),
)
