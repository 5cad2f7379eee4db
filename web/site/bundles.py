"""Compiles the page's Python to bytecode, and packs it into the bundles that the page fetches."""

import ast
import functools
import tempfile
from collections.abc import Iterable
from pathlib import Path

from rules.games.catalogue import RULESET_IDS, about
from web.app.library import bestiary
from web.app.routes import ROUTES
from web.site import tools
from web.site.lowering import lower
from web.site.packing import bundle
from web.site.tools import ROOT, WEB

_NOT_FOR_THE_PAGE = ("rules.formats.script", "rules.formats.report")
_GAMES = {ruleset_id: about(ruleset_id).package() for ruleset_id in RULESET_IDS}
_BASES = {base: f"rules.games.{base}" for name in RULESET_IDS for base in about(name).builds_on}
_FOR_HOME = ("web.app.main", "web.app.shell.trouble", *_GAMES.values())
_FOR_A_FIGHT = (
    "web.app.fight.opening",
    *(f"{game}.{part}" for game in _GAMES.values() for part in ("ruleset", "setup")),
)
# A fight can be set up and played without these. `web/static/glue/boot.js` fetches them last,
# and "live" only for a live table.
_OPTIONAL_BUNDLES = ("quick", "sharing", "extras", "live", "importing")
# Each game's importer of rosters is built on this module, and is imported only when it is used.
_IMPORTER_BASE = "rules.games.common.importer"
# So are a game's ready moves for the editor, its own pages of the rulebook, the migration of
# old saves, and all that a player's seat needs. These are listed by the bundle of the routes that
# use them.
_IMPORTED_LATE = {
    "quick": ("rules.games.three_five.ready_moves", "rules.games.pf1.ready_moves"),
    "sharing": ("rules.formats.migration", "web.app.fight.waiting"),
    "extras": ("rules.games.osr.book", "rules.games.mists.book", "rules.games.d20.book"),
}
_ALL_IMPORTED_LATE = {name for names in _IMPORTED_LATE.values() for name in names}


def modules_under(*folders: Path) -> dict[str, Path]:
    """Return the path of each Python module in these folders, by its dotted name."""
    found = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        found[".".join(parts).removesuffix(".__init__")] = path
    return found


def library_modules() -> dict[str, Path]:
    """Return the modules of `rules`, and the stand-ins that they need on MicroPython."""
    stand_ins = {path.stem: path for path in sorted((WEB / "compat").glob("[a-z]*.py"))}
    modules = modules_under(ROOT / "rules")
    del modules["rules.api"]  # It runs only on CPython.
    return modules | stand_ins


def page_modules() -> dict[str, Path]:
    """Return every module that ships to the page."""
    modules = library_modules() | {"web": WEB / "__init__.py"} | modules_under(WEB / "app")
    return {name: path for name, path in modules.items() if name not in _NOT_FOR_THE_PAGE}


def contents() -> dict[str, list[str]]:
    """Return the modules of each bundle, by the bundle names that `web/app/routes.py` uses.

    A module that several bundles want goes into the first of them.
    """
    modules = page_modules()
    if missing := {*_FOR_HOME, *_FOR_A_FIGHT, *_ALL_IMPORTED_LATE, _IMPORTER_BASE} - set(modules):
        raise tools.SetupError(f"bundles.py names modules that do not exist: {sorted(missing)}")
    optional = _optional_modules(modules)
    wanted = {"first": imported_at_once(modules, _FOR_HOME)}
    for name in _OPTIONAL_BUNDLES:
        entries = _modules_of_routes(name) | set(_IMPORTED_LATE.get(name, ()))
        wanted[name] = optional & imported_at_once(modules, entries)
    wanted["importing"] = optional  # This adds the importers, which no route names.
    # A package takes its modules before the package that it is inside.
    for name, package in sorted((_GAMES | _BASES).items(), key=lambda pair: pair[1], reverse=True):
        wanted[name] = _used_only_by(package, modules)
    wanted |= {"fight": imported_at_once(modules, _FOR_A_FIGHT), "later": set(modules)}
    found, left = {}, set(modules)
    for name, members in wanted.items():
        found[name] = sorted(members & left)
        left -= members
    return found


def _modules_of_routes(bundle: str) -> set[str]:
    """Return the modules of the routes that wait for a bundle, and for no later optional one."""
    later = set(_OPTIONAL_BUNDLES[_OPTIONAL_BUNDLES.index(bundle) + 1 :])
    routes = [route for route in ROUTES.values() if later.isdisjoint(route[0])]
    return {f"web.app.{place}" for bundles, place, _ in routes if bundle in bundles}


def _optional_modules(modules: dict[str, Path]) -> set[str]:
    """Return the modules that only importers, late imports and the optional routes need."""
    importers = {name for name in modules if _IMPORTER_BASE in imported_at_once(modules, [name])}
    routes = {module for name in _OPTIONAL_BUNDLES for module in _modules_of_routes(name)}
    candidates = imported_at_once(modules, importers | routes | _ALL_IMPORTED_LATE)
    other_routes = {
        f"web.app.{place}"
        for bundles, place, _ in ROUTES.values()
        if set(bundles).isdisjoint(_OPTIONAL_BUNDLES)
    }
    others = (set(modules) - candidates) | other_routes | set(_FOR_A_FIGHT)
    return candidates - imported_at_once(modules, others)


def _used_only_by(package: str, modules: dict[str, Path]) -> set[str]:
    """Return a game package's own modules, and the shared ones that nothing else imports."""
    own = {name for name in modules if f"{name}.".startswith(f"{package}.")}
    used = imported_at_once(modules, own)
    shared = {name for name in used if name.startswith("rules.games.common.")}
    return own | (shared - imported_at_once(modules, set(modules) - own - shared))


def page_bundles() -> dict[str, bytes]:
    """Return the packed bytes of each bundle, by its name."""
    files = compiled(page_modules())
    code = {name: bundle([files[m] for m in members]) for name, members in contents().items()}
    return code | {bestiary.BUNDLE: bundle(bestiaries())}


def bestiaries() -> list[tuple[str, bytes]]:
    """Return the path and the bytes of each file of ready monsters."""
    paths = sorted(Path(bestiary.FOLDER).glob("*.jsonl"))
    return [(path.relative_to(ROOT).as_posix(), path.read_bytes()) for path in paths]


def imported_at_once(modules: dict[str, Path], entries: Iterable[str]) -> set[str]:
    """Return `entries` and all that importing them imports. Imports in functions do not count."""
    needed: set[str] = set()
    waiting = list(entries)
    while waiting:
        name = waiting.pop()
        if name in modules and name not in needed:
            needed.add(name)
            waiting += [name.rpartition(".")[0], *_top_level_imports(modules[name])]
    return needed


@functools.cache
def _top_level_imports(path: Path) -> list[str]:
    """Return the dotted names that a file's top level imports. Not all of them are modules."""
    names = []
    for line in ast.parse(path.read_text("utf-8")).body:
        if isinstance(line, ast.Import):
            names += [alias.name for alias in line.names]
        elif isinstance(line, ast.ImportFrom) and line.module:
            names += [line.module, *(f"{line.module}.{alias.name}" for alias in line.names)]
    return names


def compiled(modules: dict[str, Path]) -> dict[str, tuple[str, bytes]]:
    """Return each module's path in the interpreter's file system, and its bytecode."""
    compiler, files = tools.mpy_cross(), {}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        for name, path in modules.items():
            source.write_text(lower(path.read_text("utf-8"), name), "utf-8")
            # -O2 drops assertions and keeps line numbers. -s names the file in tracebacks.
            options = ["-O2", "-s", path.relative_to(ROOT).as_posix()]
            tools.run([compiler, *options, "-o", output, source], f"compile {name}")
            place = name.replace(".", "/") + ("/__init__" if path.stem == "__init__" else "")
            files[name] = (f"{place}.mpy", output.read_bytes())
    return files
