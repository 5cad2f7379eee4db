"""What a bearhug or a choke deals each round."""

from __future__ import annotations

from rules.engine.definitions.actions import Effect
from rules.engine.running.consequences import deal_damage, settle
from rules.engine.running.context import Formula
from rules.engine.values.dice import NO_DICE, Dice
from rules.games.common.turns.round_records import HIT_POINTS
from rules.games.osr.records import Bout, Hold, Play
from rules.games.osr.rolls import STRENGTHS, comparison_words, is_higher

DAMAGE = 1
_IF_HIGHER = {"bearhug": STRENGTHS, "choke": ("strength", "constitution")}

WHEN = (
    "The damage comes when the hold is taken and at the start of each of the holder’s later turns, "
    "but never twice in a round. [R]"
)


def damage_of(play: Play, hold: Hold) -> Dice | int | None:
    dice = play.at.fighter(hold.holder).sheet.crush
    if dice != NO_DICE and hold.kind == "bearhug":
        return dice
    return DAMAGE if is_higher(play, hold.holder, hold.victim, _IF_HIGHER[hold.kind]) else 0


def crush(play: Play, hold: Hold) -> None:
    pair = (hold.holder, hold.victim)
    damage = 0 if pair in play.at.crushed else damage_of(play, hold)
    if damage == 0:
        return
    holder, victim = play.at.fighter(hold.holder).name, play.at.fighter(hold.victim).name
    if not isinstance(damage, int):
        damage = deal_damage(play, hold.holder, hold.victim, damage, HIT_POINTS, "crush-die")
    else:
        play.lose(hold.victim, HIT_POINTS, damage)
    play.set(crushed=play.at.crushed + (pair,))
    if damage:
        play.note("crushes", holder, victim, damage)
    else:
        play.note("does-no-harm", holder, victim)
    settle(play, hold.victim)


def crushes(kind: str) -> Effect[Bout]:
    def hold(bout: Bout) -> Hold:
        return Hold(bout.who, bout.whom, "body", kind)

    def words(bout: Bout) -> str:
        damage = damage_of(bout.play, hold(bout))
        if damage is None:
            return "may crush each round, for what the GM says"
        return f"crushes for {damage} a round"

    usual = f"crushes for {DAMAGE} a round if {comparison_words(_IF_HIGHER[kind])}"
    return Effect(
        "the hold {crushes}",
        lambda bout: crush(bout.play, hold(bout)),
        {"crushes": Formula(usual, words)},
        is_aside=True,
    )
