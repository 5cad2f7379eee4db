"""Serves a built site for the length of a test, and finds the programs that tests run."""

import os
import shutil
import threading

from web.site import serve

# The headless shell opens a page in half the time.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def system_chromium():
    found = [os.environ.get("CLINCH_CHROMIUM"), *map(shutil.which, CHROMIUM_NAMES)]
    return next(filter(None, found), None)


def system_mosquitto():
    return shutil.which("mosquitto", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")


class _Handler(serve.Handler):
    def do_GET(self):  # noqa: N802
        path = self.path.partition("?")[0]
        if self.server.folders == "refused" and path.endswith("/"):
            self.send_error(403)
        elif self.server.folders == "preferred" and path.endswith("/index.html"):
            self.send_response(308)
            self.send_header("Location", self.server.prefix)
            self.end_headers()
        else:
            super().do_GET()


class Host(serve.Server):
    """The product's own server, which can also stop for good and misbehave as hosts do."""

    def __init__(self, site, prefix="/"):
        super().__init__(dict(site), "127.0.0.1", 0, prefix)
        self.extra_headers = {}  # by the end of a path
        self.requests = []
        self.folders = "served"  # or "refused", or "preferred" to index.html
        self.RequestHandlerClass = _Handler
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def headers_for(self, path):
        self.requests.append(path)
        extra = [headers for end, headers in self.extra_headers.items() if path.endswith(end)]
        return super().headers_for(path) | (extra[0] if extra else {})

    def path_of(self, name):
        return next(path for path in self.site if path.endswith(name))

    def stop(self):
        self.shutdown()
        self.server_close()
