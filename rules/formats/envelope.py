"""The envelope of a link: text packed as letters, digits and dashes that survive a chat app.

docs/formats.md has the layout.
"""

import binascii

from rules.engine import tidy, whole_number
from rules.errors import Invalid
from rules.formats import deflating
from rules.formats.save import TooNew

VERSION = 2
MOST_BYTES = 500_000
_LONGEST_TEXT = 1_000_000
_CHECKSUM_LENGTH = 8
_LONGEST_RUN = 250  # iMessage and Signal split a link at about 300 letters and digits
_DIGITS = "0123456789"
_ALPHABET = _DIGITS + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
# Base64's + and / are escaped with letters. The usual _ would be taken for formatting by chats.
_ESCAPES = (("Z", "Zc"), ("+", "Za"), ("/", "Zb"))
_ASK_AGAIN = "Ask for it again, or for the file"
_ALTERED = f"This link has been altered or cut short. {_ASK_AGAIN}"
_INVISIBLE = ("\u200b", "\u00ad", "\u00a0", "\u2060", "\ufeff")


def _checksum(text: str) -> str:
    """Return the text's CRC-32 as eight hexadecimal digits."""
    return binascii.hexlify(binascii.crc32(text.encode()).to_bytes(4, "big")).decode()


def seal(text: str, version: int = VERSION) -> str:
    """Compress and encode text as a link's fragment, or raise Invalid if it is too long."""
    data = text.encode()
    if len(data) > MOST_BYTES:
        raise Invalid("This is too much for a link. Share it as a file")
    return seal_bytes(deflating.compress(data), version)


def seal_bytes(deflated: bytes, version: int = VERSION) -> str:
    """Encode compressed bytes as a link's fragment, with a version, a length and checksums."""
    body = binascii.b2a_base64(deflated).decode().rstrip("=\n")
    for sign, escape in _ESCAPES:
        body = body.replace(sign, escape)
    # The first run is a whole envelope in version 1's layout, so that an old app can read the
    # version and ask for an update.
    size = str(len(body))
    header, rest = f"c{version}x{len(size)}x{size}", body + _checksum(body)
    runs = [rest[start : start + _LONGEST_RUN] for start in range(0, len(rest), _LONGEST_RUN)]
    return "-".join([header + _checksum(header)] + runs)


def unseal(link: str) -> str:
    """Return the text that is sealed in a fragment, a whole address, or a message that holds one.

    Raise Invalid if the link is damaged, and TooNew if it is from a later version.
    """
    if len(link) > _LONGEST_TEXT:
        raise Invalid("This is far too long to be a link")
    version, length, start, fragment = _find_envelope(_undo_mangling(link))
    body = _verified_prefix(fragment, start + length, version)[start:]
    if version > VERSION:
        raise TooNew
    if version > 1:
        rest = tidy(fragment[start + length + _CHECKSUM_LENGTH :]).replace("-", "")
        body = _verified_prefix(rest, whole_number(body) or 0, version)
    try:
        return deflating.expand(_decode_base64(body), MOST_BYTES).decode()
    except (Invalid, ValueError) as error:
        raise Invalid(
            f"This link is damaged: {error if isinstance(error, Invalid) else 'not text'}"
        )


def _verified_prefix(text: str, end: int, version: int) -> str:
    """Return the text up to `end`, or raise Invalid unless the checksum after it matches."""
    sealed, checksum = text[:end], text[end : end + _CHECKSUM_LENGTH]
    if len(checksum) < _CHECKSUM_LENGTH:
        raise Invalid(f"This link is cut short. {_ASK_AGAIN}")
    if (sealed + checksum).strip(_ALPHABET):
        raise Invalid(_ALTERED)
    if checksum != _checksum(sealed):
        newer = "This link is altered, or from a newer version: update Clinch and retry"
        raise Invalid(newer if version > VERSION else _ALTERED)
    return sealed


def _decode_base64(body: str) -> bytes:
    """Undo the escapes of an envelope's body, and decode it from Base64."""
    for sign, escape in reversed(_ESCAPES):
        body = body.replace(escape, sign)
    return binascii.a2b_base64(body + "=" * (-len(body) % 4))


def _undo_mangling(link: str) -> str:
    """Undo what chats and mail do to a link.

    That is percent-encoding (even twice), line breaks, quoting marks and invisible characters.
    """
    for _ in range(2):
        if "%" in link:
            pieces = link.split("%")
            link = pieces[0] + "".join([_decode_percent_escape(piece) for piece in pieces[1:]])
    for mark in ("\n>",) + _INVISIBLE:
        link = link.replace(mark, "")
    return "".join(link.split())


def _decode_percent_escape(piece: str) -> str:
    """Decode the escape at the start of text that followed a `%`, and keep the rest.

    A byte outside ASCII is dropped. If there is no valid escape, the `%` is put back.
    """
    code = piece[:2]
    if len(code) < 2 or code.strip("0123456789abcdefABCDEF"):
        return "%" + piece
    return (chr(int(code, 16)) if int(code, 16) < 128 else "") + piece[2:]


def _find_envelope(link: str) -> tuple[int, int, int, str]:
    """Find the envelope in a link, or raise Invalid.

    Return its version, its body's length, where the body starts, and the text from the envelope on.
    """
    candidates = link.split("#", 20)
    for fragment in candidates[1:] + [candidates[0].lstrip("<(\"'")]:
        pieces = fragment[1:20].split("x", 2)
        numbers = [p for p in pieces[:2] if 0 < len(p) < 8 and not p.strip(_DIGITS)]
        if fragment.startswith("c") and len(numbers) == 2 and len(pieces) == 3:
            start = len(numbers[0]) + len(numbers[1]) + 3
            if int(numbers[0], 10) > 0:
                return int(numbers[0], 10), int(numbers[1], 10), start, fragment
    raise Invalid("This is not a Clinch link, or its beginning is cut short or altered")
