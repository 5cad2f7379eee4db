"""Seeded random play by what the page would offer, alike on both interpreters."""

from dataclasses import replace

from rules.analysis.odds import goal_odds, is_met_unrolled
from rules.analysis.work import finished
from rules.engine.hiding.players_copy import hidden_from
from rules.engine.history.fight import Fight
from rules.engine.moves.clock import CARRY_ON
from rules.engine.moves.edits import (
    AddNote,
    Arm,
    ChangeMeter,
    Drop,
    EditSheet,
    EndHold,
    GiveEffect,
    GiveTurn,
    Join,
    MakeHold,
    Remove,
    Reorder,
    SetCondition,
    SetHouse,
    Wake,
)
from rules.engine.running.questions import Roll
from rules.engine.state.modifiers import LastingEffect
from rules.engine.state.moves import Declaration
from rules.engine.state.position import WAYS_OUT
from rules.errors import Refusal
from rules.formats import link, save
from rules.formats.forms import read_form
from rules.formats.lineup import read_position
from rules.formats.report import report
from rules.games.catalogue import about
from rules.games.common import cards
from rules.games.common.about import SITUATIONS
from rules.text import options as listing
from rules.text import status
from rules.text.figures import figure
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from rules.text.pickers import pickers_for
from rules.text.previews import preview


class Luck:
    """MicroPython has no `random.Random`, and its generator is not CPython's."""

    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % limit

    def pick(self, items):
        return items[self.below(len(items))]

    def one_in(self, odds):
        return self.below(odds) == 0

    def supply(self, question):
        if not isinstance(question, Roll):
            return self.pick(question.answers())
        return question.result_of([self.below(question.sides) + 1 for _ in range(question.count)])


def random_house(rules, luck):
    settings = {}
    for field in rules.rules().schema.settings:
        if luck.one_in(3):
            words = ["yes", "no"] + [str(o) for o in getattr(field.kind, "options", (2, 4, 6))]
            settings.update(read_form((field,), {field.name: luck.pick(words)})[0])
    return settings


def new_fight(ruleset_id, luck, count=0, monster=None):
    """The second fighter is `monster`, if one is given."""
    rules = about(ruleset_id)
    fighters = [
        luck.pick(rules.setup().opponents) | {"name": name, "side": ("Party", "Foes")[place % 2]}
        for place, name in enumerate(NAMES[: count or 2 + luck.below(4)])
    ]
    if monster:
        fighters[1] = monster | {"name": NAMES[1], "side": "Foes"}
    plain = {"settings": random_house(rules, luck), "fighters": fighters}
    fight = Fight(rules.rules(), "random00", "A random fight", read_position(rules.rules(), plain))
    return fight.play(CARRY_ON, luck.supply)


NAMES = ("Ana", "Bron", "Cade", "Dagna", "Eirik", "Fenna", "Gorm", "Hilde")


def random_declaration(fight, luck):
    """One of the options that the page offers, with its choices made at random."""
    ruleset, turns, position = fight.ruleset, fight.ruleset.turns, fight.position
    who = position.actor or luck.pick(position.standing()).id
    anyone = luck.pick(position.standing()).id
    asides = listing.table_moves(ruleset, position) + listing.out_of_turn_options(
        ruleset, position, anyone
    )
    if asides and luck.one_in(10):
        return luck.pick(asides).declared
    may_plan = turns.plans.committing(ruleset.schema.declaration.record(anyone, "pass"))
    plans = may_plan and not turns.plans.commitment(position, anyone) and luck.one_in(10)
    bound, step = turns.plans.commitment(position, who), turns.plans.follow_up(position, who)
    if not plans and (bound or (step and not luck.one_in(4))):
        return bound or step
    who = anyone if plans else who
    others = [fighter.id for fighter in position.fighters if fighter.id != who]
    target = luck.pick(others) if others and luck.one_in(4) else position.default_target(who)
    allowed = [
        option.declared for option in offered(ruleset, position, who, target) if not option.refusal
    ]
    if not allowed and not position.actor:  # on paper, the last one standing may have nothing to do
        return luck.pick(asides).declared
    declared = luck.pick([d for d in allowed if not plans or ruleset.has_tag(position, d, "blow")])
    for field in [picker.field for picker in open_pickers(fight, declared)]:
        picker = next(p for p in open_pickers(fight, declared) if p.field == field)
        value = luck.pick([value for value, _, refusal in picker.choices if not refusal])
        declared = replace(declared, **{field: value})
    return turns.plans.committing(declared) if plans else declared


def open_pickers(fight, declared):
    context = fight.ruleset.context_for(fight.position, declared)
    return [picker for picker in pickers_for(fight.ruleset, context) if not picker.why_closed()]


offered = listing.all_options


def random_edit(fight, luck):
    ruleset, position, rules = fight.ruleset, fight.position, about(fight.ruleset.id)
    who, other = luck.pick(position.fighters), luck.pick(position.fighters)
    recruit = rules.setup().recruit(
        ruleset.schema.house.record(), luck.pick(rules.setup().opponents)
    )
    newcomer = ruleset.recruit(0, recruit.name, other.side, recruit.sheet)
    hold = luck.pick(position.holds) if position.holds else None
    return luck.pick(
        [
            Join((newcomer,)),
            EditSheet(who.id, newcomer),
            Remove(who.id),
            Reorder(who.id, luck.below(5) - 2),
            GiveTurn(who.id),
            ChangeMeter(who.id, luck.pick(ruleset.meters).name, luck.below(21) - 10),
            Wake(who.id),
            GiveEffect(who.id, random_effect(ruleset, luck)),
            SetCondition(who.id, luck.pick(markable(ruleset)), luck.one_in(2)),
            MakeHold(who.id, other.id, luck.pick(ruleset.gm_holds).name),
            EndHold(hold.holder, hold.victim, hold.limb()) if hold else AddNote("Hm."),
            Arm(who.id, recruit.sheet.weapon),
            Drop(who.id),
            SetHouse(ruleset.schema.house.read(random_house(rules, luck))),
        ]
    )


def played_on(fight, luck, with_edits=True):
    """A ruling may be refused. What the page offers never is."""
    if with_edits and (luck.one_in(6) or not fight.position.standing()):
        try:
            return fight.play(random_edit(fight, luck), luck.supply)
        except Refusal:
            return fight
    if not fight.position.standing():
        return fight
    return fight.play(random_declaration(fight, luck), luck.supply)


def played_through(fight, luck, moves, with_edits=True):
    """Return a list of the fight as it is now, and as it is after each random move."""
    states = [fight]
    for _ in range(moves):
        states.append(played_on(states[-1], luck, with_edits))
    return states


def random_fight(ruleset_id, seed, moves, count=0, with_edits=True):
    luck = Luck(seed)
    return played_through(new_fight(ruleset_id, luck, count), luck, moves, with_edits)[-1]


def preview_told(*question):
    said = preview(*question)
    return [said.title, said.gain, said.outlook, said.warnings]


def shown_in_full(fight):
    """Everything that the page would draw, so that drawing it is tested too."""
    ruleset, position = fight.ruleset, fight.position
    shown = [
        status.clock(ruleset, position),
        [s.when for s in ruleset.turns.coming(ruleset.looking(position))],
    ]
    shown += [status.hold_caption(ruleset, position, hold) for hold in position.holds]
    shown += [
        [
            status.arms(ruleset, f),
            status.numbers(ruleset, position, f),
            status.badges(ruleset, position, f),
        ]
        for f in position.fighters
    ]
    shown += [offer.reason for offer in status.offers(fight)]
    for who in (
        [position.actor] if position.actor else [fighter.id for fighter in position.standing()[:1]]
    ):
        for option in offered(ruleset, position, who, position.default_target(who)):
            shown.append([option.label, option.caption, option.facts, option.refusal])
            if not option.refusal and ruleset.has_goal(position, option.declared):
                shown.append(preview_told(ruleset, position, option.declared))
                shown += odds_told(ruleset, position, option.declared)
    return shown


def odds_told(*question):
    """The figure on a button, and the exact odds of the goal, which are mostly the figure's own."""
    shown = finished(figure(*question))
    is_other = shown.proviso or is_met_unrolled(*question)
    odds = finished(goal_odds(*question)) if is_other else shown.odds
    return [shown.proviso, shown.percent(), repr(odds.low)]


def random_fight_told(ruleset_id, seed, moves):
    return fight_told(random_fight(ruleset_id, seed, moves))


def fight_told(fight):
    log = plain_text(wording_of(fight.ruleset), fight.entries)
    return [report(fight), log, save.fight_lines(fight), shown_in_full(fight)]


def monster_fight(ruleset_id, monster, seed, moves, is_hidden):
    """A fight after each move, in which the monster tries its special moves more often."""
    luck = Luck(seed)
    fight = new_fight(ruleset_id, luck, 3, monster)
    if is_hidden:
        fight = replace(hidden_from(fight, "Party"), entries=(), cursor=0, length=0, floor=0)
    states = [fight]
    for _ in range(moves):
        ruleset, position = fight.ruleset, fight.position
        own = ruleset.own_actions(position, position.actor)
        special = own and list(ruleset.moves_of(position, position.actor, own))
        if special and luck.one_in(2):
            fight = fight.play(luck.pick(special), luck.supply)
        else:
            fight = played_on(fight, luck, luck.one_in(2))
        states.append(fight)
    return states


def monster_fight_told(*setup):
    states = monster_fight(*setup)
    fight = states[-1]
    assert finished(save.read_fight(save.fight_lines(fight))).position == fight.position
    log = plain_text(wording_of(fight.ruleset), fight.entries)
    return [log, save.fight_lines(fight), preview_each_move(states), shown_in_full(fight)]


def hidden_fight(ruleset_id, seed, moves):
    """A fight after each move, with every number of the foes unknown, and a random GM."""
    luck = Luck(seed)
    hidden = hidden_from(new_fight(ruleset_id, luck), "Party")
    return played_through(replace(hidden, entries=(), cursor=0, length=0, floor=0), luck, moves)


def preview_each_move(states):
    """Return the words of the preview of each declaration that led from one state to the next."""
    previews = []
    for before, after in zip(states, states[1:]):
        move = after.entries[before.cursor].move if after.cursor > before.cursor else None
        if isinstance(move, Declaration):
            previews.append(preview_told(before.ruleset, before.position, move))
    return previews


def moves_previewed(ruleset_id, seed, moves):
    """Preview every move of a crowded fight, and of one against unknown foes."""
    luck = Luck(seed)
    crowded = played_through(new_fight(ruleset_id, luck, len(NAMES)), luck, moves)
    return [preview_each_move(crowded), preview_each_move(hidden_fight(ruleset_id, seed, moves))]


def hidden_fight_told(ruleset_id, seed, moves):
    fight = hidden_fight(ruleset_id, seed, moves)[-1]
    assert finished(save.read_fight(save.fight_lines(fight))).entries == fight.entries
    return [
        plain_text(wording_of(fight.ruleset), fight.entries),
        save.fight_lines(fight),
        shown_in_full(fight),
    ]


def random_link(ruleset_id, seed, moves, count):
    return link.position_link(random_fight(ruleset_id, seed, moves, count, with_edits=False))


def link_opened(text):
    try:
        fight = finished(link.read_link(text))
    except Refusal as refusal:
        return {"refused": str(refusal)}
    return {"report": report(fight), "lines": save.fight_lines(fight)}


def markable(ruleset):
    """What the GM can set and clear."""
    return tuple([each.name for each in ruleset.conditions if each.settable]) + WAYS_OUT


def random_effect(ruleset, luck):
    """A sleep, a bare name, or a few modifiers of any sort that the game has."""
    if luck.one_in(5):
        return LastingEffect("asleep", (), luck.below(3))
    shape, modifiers = ruleset.schema.kinds["modifier"], []
    for _ in range(luck.below(3)):
        by = luck.pick([2, -1, "1d4", "-1d4"] + list(shape.kinds["by"].words))
        plain = {"on": luck.pick(shape.kinds["on"].options), "by": by}
        try:
            modifiers.append(shape.read(plain | {"type": luck.pick(shape.kinds["type"].options)}))
        except Refusal:
            pass
    return LastingEffect("ärger {0}", tuple(modifiers), luck.below(3), luck.one_in(2))


def every_answer(ruleset_id):
    """Each card of a game, and the log of each answer to each of its moves, with nothing known."""
    setup, told = about(ruleset_id).setup(), []
    ruleset, house = setup.ruleset, setup.ruleset.schema.house.record()
    for situation, _ in SITUATIONS:
        hold = (cards.holds_in(setup, house, situation) or [("", "")])[0][0]
        fight = cards.opening(setup, house, cards.strangers(setup, house), situation, hold)
        for section in cards.card(setup, fight.position, cards.ME, cards.FOE):
            told += list(section.facts)
            for row in [row for row in section.rows if row.declared]:
                for answer in ruleset.answers(fight.position, row.declared):
                    settled = fight.settle(row.declared, answer.place, Luck(1).supply)
                    log = plain_text(wording_of(ruleset), settled.past()[-1:])
                    told.append(f"{row.label}. {row.caption} {answer.label}: {log}")
    return told
