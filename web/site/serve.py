"""Serves a site from memory, under the headers of netlify.toml."""

import functools
import gzip
import socket
import tomllib
from fnmatch import fnmatchcase
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from web.site import build
from web.site.tools import ROOT, SetupError

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_COMPRESSED_ALREADY = (".png", ".bin")


@functools.cache
def _header_rules() -> list[dict[str, Any]]:
    packaged = Path(__file__).with_name("netlify.toml")
    source = packaged if packaged.exists() else ROOT / "netlify.toml"
    rules: list[dict[str, Any]] = tomllib.loads(source.read_text("utf-8"))["headers"]
    return rules


def headers_for(path: str) -> dict[str, str]:
    headers = {"Content-Type": _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")}
    for rule in _header_rules():
        if fnmatchcase(f"/{path}", rule["for"].replace(":folder", "*")):
            headers |= rule["values"]
    return headers


class Server(ThreadingHTTPServer):
    """`site` may be swapped while it runs."""

    def __init__(self, site: build.Site, host: str, port: int, prefix: str = "/") -> None:
        self.site = site
        self.prefix = prefix
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)
        shown = "127.0.0.1" if host in ("0.0.0.0", "") else f"[{host}]" if ":" in host else host
        self.url = f"http://{shown}:{self.server_port}{prefix}"

    def headers_for(self, path: str) -> dict[str, str]:
        return headers_for(path)


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        address = unquote(urlsplit(self.path).path)
        path = address.removeprefix(self.server.prefix) or "index.html"
        data = self.server.site.get(path)
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        headers = self.server.headers_for(path)
        if "gzip" in self.headers.get("Accept-Encoding", "") and not path.endswith(
            _COMPRESSED_ALREADY
        ):
            data, headers = _gzipped(data), headers | {"Content-Encoding": "gzip"}
        self.send_response(HTTPStatus.OK)
        for name, value in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(name, value)
        try:
            self.end_headers()
            self.wfile.write(data if self.command == "GET" else b"")
        except ConnectionError:
            pass  # the browser has moved on

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass


@functools.lru_cache(maxsize=64)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data)


def serve(host: str, port: int) -> None:
    site = build.site()
    try:
        server = Server(site, host, port)
    except (OSError, OverflowError) as error:
        raise SetupError(f"Cannot listen on {host}, port {port}: {error}. Try --port or --host.")
    with server:
        print(f"Clinch is at {server.url} (Ctrl+C stops it)", flush=True)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print()
