"""Seeded fights of mobs, spells and rulings on several, with what the players are sent of them."""

from dataclasses import replace

from rules.analysis.mobs import any_succeeds
from rules.analysis.work import finished
from rules.engine.definitions.custom import SOMETHING_ELSE
from rules.engine.history.fight import Fight
from rules.engine.moves import mobs
from rules.engine.moves.clock import CARRY_ON
from rules.engine.moves.edits import ChangeMeter, SetCondition, Several
from rules.engine.state.moves import CustomAction
from rules.engine.values.dice import Dice
from rules.errors import Refusal
from rules.formats import save
from rules.formats.lineup import read_position
from rules.games.catalogue import about
from rules.text import status
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from rules.text.posts import for_players, turn_message
from tests.support.play_probes import Luck, random_declaration, random_effect, random_house

_PARTY = ("@Ana 🐙", "**Žofia**", "1. Cade")


def _ambush(ruleset_id, luck):
    rules = about(ruleset_id)
    opponents = rules.setup().opponents
    foe = luck.pick(opponents)
    fighters = [foe | {"name": f"Foe {n + 1}", "side": "Foes"} for n in range(4)]
    fighters += [luck.pick(opponents) | {"name": name, "side": "Party"} for name in _PARTY]
    plain = {"settings": random_house(rules, luck), "fighters": fighters}
    fight = Fight(rules.rules(), "crowd000", "An ambush", read_position(rules.rules(), plain))
    return fight.play(CARRY_ON, luck.supply)


def _move(fight, luck):
    ruleset, position, declared = fight.ruleset, fight.position, random_declaration(fight, luck)
    whom = tuple([fighter.id for fighter in position.fighters if luck.one_in(3)])
    meter = luck.pick(ruleset.meters).name
    if whom and luck.one_in(8):
        rulings = [ChangeMeter(0, meter, luck.below(9) - 4), SetCondition(0, "surrendered")]
        edit = luck.pick(rulings)
        return Several(tuple([replace(edit, who=who) for who in whom]))
    doer = position.actor or luck.pick(position.standing()).id
    if luck.one_in(5) and not ruleset.turns.plans.commitment(position, doer):
        dice = luck.pick([None, Dice(2, 4, 1)]) if whom else None
        effect = luck.pick([None, random_effect(ruleset, luck)])
        what = CustomAction("A spell", whom, dice, meter, luck.one_in(3), effect)
        return ruleset.schema.declaration.record(doer, SOMETHING_ELSE, what=what)
    declared = ruleset.complete(position, declared)
    found = (
        mobs.mobs_of(ruleset, position, declared) if ruleset.has_goal(position, declared) else []
    )
    if not found:
        return declared
    foes = [f.id for f in position.standing() if f.side != position.fighter(declared.who).side]
    aims = [(who, luck.pick(foes + [declared.target])) for who in luck.pick(found)[1:]]
    return mobs.MobMove(
        (declared,) + tuple([mobs.for_member(ruleset, position, declared, *a) for a in aims])
    )


def crowd_told(ruleset_id, seed, moves):
    luck, kinds, told = Luck(seed), [], []
    fight = _ambush(ruleset_id, luck)
    ruleset = fight.ruleset
    while len(kinds) < moves and not fight.position.is_decided():
        before, move = fight.position, _move(fight, luck)
        kinds.append(move.do if getattr(move, "what", None) else type(move).__name__)
        if isinstance(move, mobs.MobMove) and len(move.members) < 4:
            told.append(_chance(ruleset, before, move))
        fight = fight.play(move, luck.supply)
        if luck.one_in(6):
            assert fight.undo().position == before
            fight = fight.undo().play(move, luck.supply)
        position, theirs = fight.position, for_players(fight, "Party")
        told += [
            turn_message(theirs, 300),
            [status.badges(ruleset, position, f) for f in position.fighters],
        ]
    lines = save.fight_lines(fight)
    assert finished(save.read_fight(lines)).entries == fight.entries
    sent = save.fight_lines(for_players(fight, "Party"))
    return [kinds, told, plain_text(wording_of(ruleset), fight.entries), lines, sent]


def _chance(ruleset, position, mob):
    try:
        return repr(finished(any_succeeds(ruleset, position, mob)))
    except Refusal as refusal:
        return str(refusal)


def alike_rulings():
    """Whether two that say the same are equal, and print alike, as a key for their odds must."""
    one, same, other = [ChangeMeter(1, "hp", amount) for amount in (3, 3, 4)]
    return [one == same, repr(one) == repr(same), one == other, repr(one) == repr(other)]
