"""The screens and dialogs for making fighters, fights and house rules."""
