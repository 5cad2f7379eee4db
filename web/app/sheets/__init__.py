"""Dialogs that slide up over a screen. Each is imported when it is first opened."""
