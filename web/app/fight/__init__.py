"""The fight screen: its stage, its dock, and the sitting that keeps the fight saved."""
