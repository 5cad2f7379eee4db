"""The rules that the four d20 games share: 3.5, PF1, PF2 and fifth edition."""
