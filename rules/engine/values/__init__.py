"""Chances, dice, and the kinds of value that records are made of."""
