"""Stand-ins for parts of the standard library that MicroPython lacks. Only the page uses them."""
