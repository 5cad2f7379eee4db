"""The GM's edits, the clock's moves and a mob's move."""
