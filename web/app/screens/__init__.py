"""The screens that lead to a fight."""
