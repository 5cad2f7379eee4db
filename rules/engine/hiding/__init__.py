"""The players' copy of a fight, which hides the foes' numbers."""
