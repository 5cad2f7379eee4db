"""The app's frame: the event loop, screens and dialogs, shared widgets, and the Home screen."""
