"""Reading files and rosters, on both interpreters. Bytes travel as hex."""

from binascii import unhexlify

from rules.core.errors import Invalid
from rules.formats.encodings import decode


def decoded(data):
    try:
        return {"text": decode(unhexlify(data))}
    except Invalid as error:
        return {"refused": str(error)}
