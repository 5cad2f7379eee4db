"""What MicroPython lacks of the standard library. These ship to the page alone."""
