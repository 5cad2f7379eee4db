"""Decodes files for the command line, as `static/glue/text-files.js` does for the page."""

import re

from rules.errors import Invalid

_NOT_TEXT = (
    "This is not a plain text file. From a workbook (.xlsx, .xls, .ods) or a document, "
    "save a CSV or text file, or copy and paste"
)
_BINARY = re.compile(r"^(%PDF-|\{\\rtf|ÐÏ\x11à)|[\0-\x07]")


def text_of(data: bytes) -> str:
    """Return a file's text in whichever encoding it has, or raise Invalid if it is not text."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding, "replace" if encoding == "windows-1252" else "strict")
    except UnicodeError:
        raise Invalid(_NOT_TEXT)
    if text.startswith("ï»¿"):
        raise Invalid("This file is marked as UTF-8 but is not. Save it again as UTF-8")
    if _BINARY.search(text):
        raise Invalid(_NOT_TEXT)
    return text.removeprefix("\ufeff")


def _encoding_of(data: bytes) -> str:
    """Guess whether the bytes are UTF-16, UTF-8 or Windows-1252."""
    marked = {b"\xff\xfe": "utf-16le", b"\xfe\xff": "utf-16be"}.get(data[:2])
    # In UTF-16, each ASCII character has a zero byte. Without a byte order mark, those show the
    # encoding, and whether they fall at even or odd places shows the byte order.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if marked or even + odd > 2:
        return marked or ("utf-16be" if even > odd else "utf-16le")
    return "utf-8" if data.decode(errors="ignore").encode() == data else "windows-1252"
