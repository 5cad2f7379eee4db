"""Compiles the page's Python to .mpy, and packs it into bundles that the page unpacks."""

import ast
import gzip
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from web.site import tools
from web.site.lowering import lower
from web.site.tools import ROOT, WEB

_NOT_FOR_THE_PAGE = ("rules.formats.script", "rules.formats.report")


def modules_under(*folders: Path) -> dict[str, Path]:
    found = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        found[".".join(parts).removesuffix(".__init__")] = path
    return found


def library_modules() -> dict[str, Path]:
    """The rules, and what they need in order to run on MicroPython."""
    return modules_under(ROOT / "rules") | {"dataclasses": WEB / "compat" / "dataclasses.py"}


def page_modules() -> dict[str, Path]:
    modules = library_modules() | {"web": WEB / "__init__.py"} | modules_under(WEB / "app")
    return {name: path for name, path in modules.items() if name not in _NOT_FOR_THE_PAGE}


def imported_at_once(modules: dict[str, Path], entries: Iterable[str]) -> set[str]:
    """What importing `entries` imports. Imports inside functions are left for later."""
    needed: set[str] = set()
    waiting = list(entries)
    while waiting:
        name = waiting.pop()
        if name in needed or name not in modules:
            continue
        needed.add(name)
        waiting.append(name.rpartition(".")[0])
        for line in ast.parse(modules[name].read_text("utf-8")).body:
            if isinstance(line, ast.ImportFrom) and line.module:
                waiting += [line.module, *(f"{line.module}.{alias.name}" for alias in line.names)]
    return needed


def compiled(modules: dict[str, Path]) -> dict[str, tuple[str, bytes]]:
    """For each module, its place in the interpreter's file system and its bytecode."""
    compiler, files = tools.mpy_cross(), {}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        for name, path in modules.items():
            source.write_text(lower(path.read_text("utf-8"), name), "utf-8")
            # -O3 drops line numbers, which lowering has shifted anyway.
            tools.run([compiler, "-O3", "-s", name, "-o", output, source], f"compile {name}")
            place = name.replace(".", "/") + ("/__init__" if path.stem == "__init__" else "")
            files[name] = (f"{place}.mpy", output.read_bytes())
    return files


def bundle(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Gzip of a JSON line that lists paths and sizes, then the files end to end."""
    listed = list(files)
    index = json.dumps([[path, len(data)] for path, data in listed], separators=(",", ":"))
    return gzip.compress(b"".join([index.encode(), b"\n", *(data for _, data in listed)]), mtime=0)
