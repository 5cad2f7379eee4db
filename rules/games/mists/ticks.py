"""The units of the clock of blows."""

from __future__ import annotations

# Time is counted in ticks. Every number of blows from 1 to 20 divides a turn's, so it stays exact.
TURN = 232_792_560
TURN_SECONDS = 20
SECOND = TURN // TURN_SECONDS
LAST_TICK = 1_000_000 * TURN


def seconds(ticks: int) -> str:
    """To a tenth, and never 0 for time that remains."""
    tenths = max((ticks * 10 + SECOND // 2) // SECOND, 1 if ticks > 0 else 0)
    return f"{tenths // 10}.{tenths % 10}" if tenths % 10 else str(tenths // 10)
