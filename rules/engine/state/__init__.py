"""The records that describe a fight at one moment, and the moves that can be made in it."""
