"""Exposes MicroPython's native `ubinascii` as `binascii`.

The runtime's own `binascii` has base64 functions written in Python, which are slow and refuse text.
"""

from ubinascii import a2b_base64, b2a_base64, crc32, hexlify

__all__ = ["a2b_base64", "b2a_base64", "crc32", "hexlify"]
