"""What a rule uses while it runs: dice, questions, unknown numbers and common consequences."""
