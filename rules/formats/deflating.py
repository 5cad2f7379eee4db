"""Raw deflate compression. The two interpreters write different bytes, but read each other's."""

import sys

from rules.errors import Invalid

if sys.implementation.name == "micropython":
    import io

    import deflate

    # The window is small because MicroPython's compressor searches all of it for every byte.
    _WINDOW_BITS = 12

    def compress(data: bytes) -> bytes:
        stream = io.BytesIO()
        with deflate.DeflateIO(stream, deflate.RAW, _WINDOW_BITS) as packer:
            packer.write(data)
        return stream.getvalue()

    def _expand(data: bytes, most_bytes: int) -> bytes:
        """Decompress raw deflate data, stopping after `most_bytes`."""
        return bytes(deflate.DeflateIO(io.BytesIO(data), deflate.RAW, 15).read(most_bytes))

    _DECOMPRESSION_ERRORS: tuple[type[Exception], ...] = (OSError, EOFError, ValueError)
else:
    import zlib

    def compress(data: bytes) -> bytes:
        return zlib.compress(data, 9, -15)

    def _expand(data: bytes, most_bytes: int) -> bytes:
        """Decompress raw deflate data, stopping after `most_bytes`."""
        return zlib.decompressobj(-15).decompress(data, most_bytes)

    _DECOMPRESSION_ERRORS = (zlib.error,)


def expand(data: bytes, most_bytes: int) -> bytes:
    """Decompress raw deflate data, or raise Invalid if it is damaged or exceeds `most_bytes`."""
    try:
        expanded = _expand(data, most_bytes + 1)
    except _DECOMPRESSION_ERRORS:
        raise Invalid("its contents cannot be unpacked")
    if len(expanded) > most_bytes:
        raise Invalid(f"it unpacks to more than {most_bytes} bytes")
    return expanded
