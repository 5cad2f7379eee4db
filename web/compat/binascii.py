"""MicroPython's own `binascii` hides its native base64 behind a slow one that takes no text."""

from ubinascii import a2b_base64, b2a_base64, crc32, hexlify

__all__ = ["a2b_base64", "b2a_base64", "crc32", "hexlify"]
