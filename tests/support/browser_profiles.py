"""Browser profiles that tests use in turn, since the page runs faster in one that has seen it."""

from contextlib import contextmanager

_KEEP_COMPILED = """async (path) => {
  window.interpreter = await WebAssembly.compileStreaming(fetch(path));
}"""
_EMPTY_STORAGE = """async () => {
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) => {
      Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror });
    });
  }
  localStorage.clear(); // This comes last, since a page writes to it as it closes.
}"""


class UsedProfiles:
    """Lends out profiles that have a host's site in their HTTP cache, and nothing in storage.

    Each keeps a plain page of the site open. That keeps the browser's process alive, and with it
    the compiled interpreter, which the browser optimises as the tests use it.
    """

    def __init__(self, host, new_context):
        self.host, self._new_context, self._idle = host, new_context, []

    @contextmanager
    def borrowed(self):
        """Lend a browser context. Afterwards, close the test's pages and empty the storage."""
        kept = self._idle.pop() if self._idle else self._open_plain_page()
        yield kept.context
        for page in kept.context.pages:
            if page is not kept:
                page.close()
        kept.evaluate(_EMPTY_STORAGE)
        self._idle.append(kept)

    def _open_plain_page(self):
        page = self._new_context().new_page()
        page.goto(f"{self.host.url}404.html")
        page.evaluate(_KEEP_COMPILED, self.host.path_of("micropython.wasm"))
        return page
