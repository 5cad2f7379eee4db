"""What a simulation has found, in words."""

from rules.analysis.simulation import Forecast, margin
from rules.engine import Chance, RuleSet, counted


def estimate(count: int, fights: int) -> str:
    """Return a share of simulated fights with its margin of error, such as "62% ±5"."""
    return f"{Chance(count, fights).scaled(100)}% ±{margin(count, fights)}"


def length_words(ruleset: RuleSet, forecast: Forecast) -> str:
    """Return a sentence on how long the fight usually takes, or "" if none was decided."""
    usual = forecast.usual_length()
    if usual is None:
        return ""
    low, middle, high = usual
    words = f"It usually takes {counted(middle, ruleset.turns.round_word)}"
    return f"{words}, and 8 times in 10 from {low} to {high}." if low < high else f"{words}."
