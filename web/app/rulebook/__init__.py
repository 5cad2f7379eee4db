"""The rulebook's dialog, and its pages as HTML."""
