"""How often the opponent's best style beats plain attacks and random play, in mirror fights."""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from rules.analysis.opponent import BEST, STRIKE, choose_defence
from rules.analysis.simulation import Forecast, Player
from rules.analysis.work import finished
from rules.formats.lineup import read_position
from rules.games.catalogue import RULESET_IDS, about

RANDOM = "random"
# For each opponent: fewer where choices are slow, and more where the lead is slight.
_FIGHTS = {("mists", STRIKE): 30, ("mists", RANDOM): 30, ("pf2", STRIKE): 3000}


class _WithRandom(Player):
    """The side whose style is RANDOM picks among its legal moves that cost anything."""

    def __init__(self, ruleset, start, styles, luck):
        super().__init__(
            ruleset, start, {side: styles[side].replace(RANDOM, STRIKE) for side in styles}
        )
        self.ruleset, self.styles, self.luck = ruleset, styles, luck

    def move(self, position):
        if self.styles[position.fighter(position.actor).side] != RANDOM:
            return (yield from super().move(position))
        moves = self.ruleset.moves_of(position, position.actor)
        moves = [move for move in moves if self.ruleset.action_for(position, move).cost.actions]
        if not moves:
            return None
        move = self.luck.choice(moves)
        return (yield from choose_defence(self.ruleset, position, move, BEST)).declared


def mirror(ruleset_id, fighter, rival, fights):
    """Wins of the best style and of its rival.

    Each run of dice is played twice with the seats changed, so two that choose alike tie exactly.
    """
    ruleset, luck, wins = about(ruleset_id).rules(), Random(), [0, 0]
    for order in ((BEST, rival), (rival, BEST)):
        pair = [fighter | {"name": style, "side": style} for style in order]
        position, styles = read_position(ruleset, {"fighters": pair}), dict(zip(order, order))
        forecast = Forecast(ruleset, position, styles, lambda sides: luck.randint(1, sides))
        forecast.player = _WithRandom(ruleset, position, styles, luck)
        for seed in range(fights // 2):
            luck.seed(seed)
            finished(forecast.play_one())
        wins = [wins[0] + forecast.wins[BEST], wins[1] + forecast.wins[rival]]
    return wins


def against(ruleset_id, rival, fights):
    """Summed over the mirror fights of every ready opponent."""
    each = [mirror(ruleset_id, foe, rival, fights) for foe in about(ruleset_id).setup().opponents]
    return [sum(column) for column in zip(*each)]


def _row(ruleset_id):
    """Return a rule set's row of the table, and the rivals that the best style did not beat."""
    cells, unbeaten = [], []
    for rival in (STRIKE, RANDOM):
        fights = _FIGHTS.get((ruleset_id, rival), 200)
        count = fights * len(about(ruleset_id).setup().opponents)
        wins, losses = against(ruleset_id, rival, fights)
        cells.append(f"{wins / count:.1%} : {losses / count:.1%} of {count:,}")
        if wins <= losses:
            unbeaten.append(f"{rival} in {ruleset_id}")
    return f"| `{ruleset_id}` | {' | '.join(cells)} |", unbeaten


def main():
    """Print the table, and fail unless the best style beats each rival in each rule set."""
    print("\n| Rule set | `best` : `strike` | `best` : random |\n|---|--:|--:|")
    failures = []
    with ProcessPoolExecutor() as pool:
        for row, unbeaten in pool.map(_row, RULESET_IDS):
            print(row, flush=True)
            failures += unbeaten
    if failures:
        sys.exit(f"The best style does not beat {', '.join(failures)}.")
