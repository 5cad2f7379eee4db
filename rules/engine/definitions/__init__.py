"""The parts that a game is defined with: actions, conditions, turns and the rule set."""
