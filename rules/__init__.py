"""The game: pure Python with no I/O and no randomness of its own, for CPython and MicroPython."""
