"""Turns the HTTP headers in netlify.toml into the `_headers` file that servers read."""

import tomllib
from fnmatch import fnmatchcase

from web.site.tools import ROOT

FILE = "_headers"
SOURCE = ROOT / "netlify.toml"


def written() -> bytes:
    """Return the contents of the `_headers` file."""
    lines = []
    for rule in tomllib.loads(SOURCE.read_text("utf-8"))["headers"]:
        lines += [rule["for"], *(f"  {name}: {value}" for name, value in rule["values"].items())]
    return "\n".join([*lines, ""]).encode()


def for_path(file: bytes, path: str) -> list[tuple[str, str]]:
    """Return the name and value of each header that a `_headers` file gives to a path."""
    found, is_matched = [], False
    for line in file.decode().splitlines():
        if line.startswith("/"):
            is_matched = fnmatchcase(f"/{path}", line.replace(":folder", "*"))
        elif is_matched:
            name, value = line.strip().split(": ", 1)
            found.append((name, value))
    return found
