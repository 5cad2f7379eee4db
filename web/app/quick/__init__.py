"""A quick grapple: a card for the player’s situation, one move at a time, and My character."""
