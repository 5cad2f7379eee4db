"""Writes the site into a folder that may hold other things."""

import json
from pathlib import Path

from web.site import build
from web.site.tools import SetupError

LEDGER = ".clinch-files.json"


def publish(folder: Path, site: build.Site | None = None) -> None:
    """Write the site into a folder, and list its files there in a ledger.

    A file is replaced or removed only if an earlier build's ledger lists it.
    """
    site = site or build.site()
    ours = _ledger(folder)
    for path, data in site.items():
        target = folder / path
        if (
            target.exists()
            and path not in ours
            and not (target.is_file() and target.read_bytes() == data)
        ):
            raise SetupError(f"{target} is there already and is not ours. Nothing was written.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LEDGER).write_text(json.dumps(sorted(ours | set(site))), "utf-8")
    # The page and its worker go last, so that a folder being served never names a missing file.
    for path in sorted(site, key=lambda path: path in ("index.html", "sw.js")):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(site[path])
    for path in ours - set(site):
        stale = folder / path
        stale.unlink(missing_ok=True)
        if stale.parent.is_dir() and not any(stale.parent.iterdir()):
            stale.parent.rmdir()
    (folder / LEDGER).write_text(json.dumps(sorted(site)), "utf-8")


def _ledger(folder: Path) -> set[str]:
    """Return the paths in a folder's ledger, leaving out any that lead outside the folder."""
    try:
        listed = json.loads((folder / LEDGER).read_text("utf-8"))
    except (FileNotFoundError, ValueError):
        return set()
    paths = [path for path in listed if isinstance(path, str)] if isinstance(listed, list) else []
    return {path for path in paths if folder.resolve() in (folder / path).resolve().parents}
