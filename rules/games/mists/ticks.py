"""The units of the clock of blows."""

# Time is counted in ticks. The ticks in a turn can be divided by every number of blows from 1 to
# 20, so every time is exact.
TURN = 232_792_560
TURN_SECONDS = 20
SECOND = TURN // TURN_SECONDS
LAST_TICK = 1_000_000 * TURN


def seconds(ticks: int) -> str:
    """Format ticks as seconds, to the nearest tenth. A time above zero is never shown as 0."""
    tenths = max((ticks * 10 + SECOND // 2) // SECOND, 1 if ticks > 0 else 0)
    return f"{tenths // 10}.{tenths % 10}" if tenths % 10 else str(tenths // 10)


def in_seconds(ticks: int) -> str:
    """Format ticks with their unit, as in "1 second" or "2.5 seconds"."""
    count = seconds(ticks)
    return f"{count} second{'s' * (count != '1')}"
