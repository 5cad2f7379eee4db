"""The opponent and the simulation, alike on both interpreters."""

import time

from rules.analysis.opponent import STYLES, choose_move
from rules.analysis.simulation import Forecast, Player
from rules.analysis.work import finished
from rules.engine.history.fight import Fight
from rules.engine.moves.clock import CARRY_ON
from rules.engine.running.questions import Roll
from rules.formats.lineup import read_position
from rules.games.catalogue import about
from rules.text.narration import plain_text
from rules.text.phrases import wording_of
from rules.text.reasons import move_reason
from tests.support.play_probes import Luck

_FIGHTS = 20


def played_by_the_app(ruleset_id, fights):
    rules, luck = about(ruleset_id), Luck(4)
    ruleset, pair = rules.rules(), list(rules.setup().opponents[1:3])
    position = read_position(ruleset, {"fighters": pair})
    reasons = [
        move_reason(ruleset, position, finished(choose_move(ruleset, position, 1, s)), s)
        for s in STYLES
    ]
    styles = {position.sides()[0]: "best", position.sides()[1]: "strike"}
    forecast = Forecast(ruleset, position, styles, lambda sides: luck.below(sides) + 1)
    for _ in range(fights):
        finished(forecast.play_one())
    return [reasons, [forecast.wins[side] for side in position.sides()]]


def fights_a_second(ruleset_id, keeps_history, on_starting=lambda: None):
    """On MicroPython: the first example, with its choices already learned."""
    rules, luck = about(ruleset_id), Luck(1)
    ruleset = rules.rules()
    position = read_position(ruleset, rules.setup().examples[0])
    forecast = Forecast(
        ruleset, position, dict.fromkeys(position.sides(), "strike"), lambda n: luck.below(n) + 1
    )

    def supply(question):
        return luck.supply(question) if isinstance(question, Roll) else question.resisting

    def with_history():
        fight = Fight(ruleset, "x", "X", position, skips_idle=False).play(CARRY_ON, supply)
        while not fight.position.is_decided():
            fight = fight.play(finished(forecast.player.move(fight.position)), supply)
        return plain_text(wording_of(ruleset), fight.entries)

    for _ in range(2):  # the first time round only learns the choices
        on_starting()
        luck.state, began = 1, time.ticks_ms()
        for _ in range(_FIGHTS):
            with_history() if keeps_history else finished(forecast.play_one())
    return _FIGHTS * 1000 / (time.ticks_ms() - began)


def shares_of_time(ruleset_id):
    """On MicroPython: the percentage of a simulation that goes on choosing, and on the clock."""
    spent, turns = [0, 0], type(about(ruleset_id).rules().turns)
    move, tick = Player.move, turns.tick

    def timed_move(player, position):
        began = time.ticks_us()
        chosen = finished(move(player, position))
        spent[0] += time.ticks_us() - began
        yield
        return chosen

    def timed_tick(*arguments):
        began = time.ticks_us()
        has_ticked = tick(*arguments)
        spent[1] += time.ticks_us() - began
        return has_ticked

    def start_afresh():
        spent[:] = [0, 0]

    Player.move, turns.tick = timed_move, timed_tick
    microseconds = 1_000_000 * _FIGHTS / fights_a_second(ruleset_id, False, start_afresh)
    Player.move, turns.tick = move, tick
    return [int(100 * part / microseconds) for part in spent]
