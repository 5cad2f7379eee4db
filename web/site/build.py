"""Builds the static site in memory, as a map from each path to its bytes."""

import gzip
import hashlib
import html
import json
import re
import subprocess
from pathlib import Path
from string import Template

from web.app.shell.welcome import first_paint
from web.site import bundles, headers, licences, sprites, tools
from web.site.tools import WEB

Site = dict[str, bytes]

STATIC = WEB / "static"
PREBUILT = WEB / "site" / "prebuilt"  # only in a wheel
NOT_FOUND = "404.html"  # without it, Cloudflare Pages answers for a missing file with index.html
VERSION_SLOT = "@version@"
_PLUGINS = "codemirror deprecations-manager donkey error py-editor py-game py-terminal"
PLUGINS_OFF = [f"!{name}" for name in _PLUGINS.split()]
_LOADER_EDITS = (
    # It comes as a debug build, with one assertion that slows all of Python.
    (b"assert(wasmTable.get(funcPtr)==func,", b"assert(true,"),
    # WebKit takes the preloaded interpreter only for a fetch like this one.
    (
        b'fetch(binaryFile,{credentials:"same-origin"})',
        b'fetch(binaryFile,{mode:"no-cors",credentials:"include"})',
    ),
)
_PYTHON_LIBRARY = re.compile(rb'\{pyscript:\{(?:"\w+\.py":(["\'])(?:\\.|(?!\1).)*\1,?)+\}\}')
_STYLES = ("base", "controls", "screens", "dock", "picture", "fight", "dialogs")


def site() -> Site:
    """The site that this installation carries, or else a fresh build."""
    return files_under(PREBUILT) if PREBUILT.is_dir() else build()


def files_under(folder: Path) -> Site:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def build(stamp: str = "") -> Site:
    """`stamp` makes a different release from the same source, for testing updates."""
    runtime_folder, runtime = in_hashed_folder(edited_runtime())
    app_folder, app = in_hashed_folder(
        {
            **{f"{name}.bin": data for name, data in bundles.page_bundles().items()},
            **sprites.sprites(),
            "qr.js": _esbuild(["--bundle", "--format=esm", str(STATIC / "glue" / "qr.js")]),
            "glue.js": _esbuild(["--bundle", "--format=iife", str(STATIC / "glue" / "index.js")])
            + (f"// {stamp}\n" if stamp else "").encode(),
            "styles.css": _esbuild(["--loader=css"], _stylesheet()),
        }
    )
    files = runtime | app
    for path in [*sorted((STATIC / "icons").iterdir()), STATIC / "manifest.webmanifest"]:
        # Reading as text makes line ends LF, whatever the checkout has.
        data = path.read_bytes() if path.suffix == ".png" else path.read_text("utf-8").encode()
        files[path.relative_to(STATIC).as_posix()] = data
    files["index.html"] = (
        Template((STATIC / "index.html").read_text("utf-8"))
        .substitute(
            version=VERSION_SLOT,
            app=app_folder,
            runtime=runtime_folder,
            home=first_paint(app_folder).text,
            preloads=preloads([*runtime, f"{app_folder}/first.bin"]),
            pyscript=pyscript_tags(runtime_folder, (STATIC / "main.py").read_text("utf-8")),
        )
        .encode()
    )
    return with_service_worker(files | {"licences.txt": licences.written()})


def with_service_worker(files: Site) -> Site:
    """Makes a release of these files: names its version, and adds the worker that keeps it."""
    worker = _esbuild([str(STATIC / "sw.js")])
    not_found = (STATIC / NOT_FOUND).read_text("utf-8").encode()
    for_the_host = {"sw.js": worker, headers.FILE: headers.written(), NOT_FOUND: not_found}
    version = _digest(files | for_the_host)
    hashes = {}
    for path, data in files.items():
        # A host that calls the bundle gzip-encoded has the browser unpack it on the way.
        forms = [data, gzip.decompress(data)] if path.endswith(".bin") else [data]
        hashes[path] = [hashlib.sha256(form).hexdigest() for form in forms]
    del hashes["index.html"]
    release = json.dumps({"version": version, "files": hashes})
    return (files | for_the_host) | {
        "index.html": files["index.html"].replace(VERSION_SLOT.encode(), version.encode()),
        "sw.js": f"const RELEASE = {release};\n".encode() + worker,
    }


def runtime_files() -> Site:
    packages = tools.node_modules()
    core = packages / "@pyscript/core/dist"
    paths = [core / "core.js", *core.glob("core-*.js"), *core.glob("error-*.js")]
    paths += [packages / tools.MICROPYTHON / f"micropython.{kind}" for kind in ("mjs", "wasm")]
    return {path.name: path.read_bytes() for path in paths}


def edited_runtime() -> Site:
    return _without_python_library(_with_edited_loader(runtime_files()))


def _with_edited_loader(runtime: Site) -> Site:
    loader = runtime["micropython.mjs"]
    for old, new in _LOADER_EDITS:
        if loader.count(old) != 1:
            raise tools.SetupError("MicroPython's loader has changed: revise build.py's edits")
        loader = loader.replace(old, new)
    return runtime | {"micropython.mjs": _esbuild(["--format=esm"], loader)}


def _without_python_library(runtime: Site) -> Site:
    """PyScript's own, which nothing imports."""
    core = next(name for name in runtime if name.startswith("core-"))
    lighter, count = _PYTHON_LIBRARY.subn(b"{pyscript:{}}", runtime[core])
    if count != 1:
        raise tools.SetupError("PyScript's core has changed: revise build.py's edits")
    return runtime | {core: lighter}


def preloads(paths: list[str]) -> str:
    tags = [
        f'<link rel="preload" href="{path}" as="fetch" />'
        if path.endswith((".wasm", ".bin"))
        else f'<link rel="modulepreload" href="{path}" />'
        for path in paths
    ]
    return "\n    ".join(tags)


def pyscript_tags(runtime_folder: str, program: str) -> str:
    """Plug-ins must be turned off for both of PyScript's interpreters, or it fetches them."""
    config = {"plugins": PLUGINS_OFF, "interpreter": f"./{runtime_folder}/micropython.mjs"}
    return (
        f"<py-config hidden>{json.dumps({'plugins': PLUGINS_OFF})}</py-config>\n    "
        f'<script type="mpy" config="{html.escape(json.dumps(config))}">{program}</script>'
    )


def _digest(files: Site) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.encode() + hashlib.sha256(files[path]).digest())
    return digest.hexdigest()[:12]


def in_hashed_folder(files: Site) -> tuple[str, Site]:
    """A folder named for its contents can be cached for ever, and never mixes two versions.

    Browsers cache the headers too, so those are part of the name.
    """
    folder = f"assets/{_digest(files | {headers.FILE: headers.written()})}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def _stylesheet() -> bytes:
    return b"".join((STATIC / "styles" / f"{name}.css").read_bytes() for name in _STYLES)


def _esbuild(arguments: list[str], source: bytes = b"") -> bytes:
    esbuild = tools.node_modules() / "esbuild" / "bin" / "esbuild"
    is_script = esbuild.read_bytes().startswith(b"#!")  # until its install script has been run
    command = [*([tools.node()] if is_script else []), str(esbuild), "--minify", "--charset=utf8"]
    done = subprocess.run([*command, *arguments], input=source, capture_output=True, check=False)
    if done.returncode:
        raise tools.SetupError(f"esbuild failed:\n{done.stderr.decode(errors='replace')}")
    return done.stdout
