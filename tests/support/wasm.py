"""Calls functions on the page's own interpreter, compiled exactly as they ship."""

import json
import subprocess
from pathlib import Path

from web.site import bundles, tools

HERE = Path(__file__).parent
RUNTIME = "@micropython/micropython-webassembly-pyscript/micropython.mjs"


class Wasm:
    def __init__(self, folder):
        shipped = {"tests": HERE / "__init__.py", "tests.support": HERE / "__init__.py"}
        shipped |= {f"tests.support.{path.stem}": path for path in HERE.glob("*probes.py")}
        for place, data in bundles.compiled(bundles.library_modules() | shipped).values():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(data)
        command = [tools.node(), HERE / "wasm.mjs", tools.node_modules() / RUNTIME, folder]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def call(self, probe, *arguments):
        """Call a function of a `*probes.py` module here. Arguments and result are JSON data."""
        request = [probe.__module__, probe.__name__, arguments]
        print(json.dumps(request, ensure_ascii=False), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        assert "crash" not in reply, reply["crash"]
        return reply["result"]

    def agreed(self, probe, *arguments):
        """The result of a probe, which must be the same on both interpreters."""
        expected = json.loads(json.dumps(probe(*arguments)))
        assert self.call(probe, *arguments) == expected
        return expected

    def close(self):
        self._process.communicate()
