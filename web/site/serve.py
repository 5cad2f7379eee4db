"""Serves a site from memory, with the HTTP headers that its `_headers` file lists."""

import functools
import gzip
import socket
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

from web.site import build, headers

RELAY_PATH = "mqtt"
EVERY_ADDRESS = ("0.0.0.0", "::")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_COMPRESSED_ALREADY = (".png", ".bin")


def url(host: str, port: int, prefix: str = "/") -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{prefix}"


class Server(ThreadingHTTPServer):
    """A web server for one built site. Its `site` may be replaced while it runs."""

    request_queue_size = 128  # After a restart, every phone connects again at once.

    def __init__(self, site: build.Site, host: str, port: int, prefix: str = "/") -> None:
        self.site = site
        # If this is set, it takes over each connection to the relay, with its HTTP request.
        self.to_relay: Callable[[socket.socket, bytes], None] | None = None
        self.prefix = prefix
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)
        self.url = url(host, self.server_port, prefix)

    def server_bind(self) -> None:
        """Bind the socket. The inherited method would also look up this computer's name."""
        if self.address_family == socket.AF_INET6:
            self.socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def headers_for(self, path: str) -> dict[str, str]:
        kind = _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        return {"Content-Type": kind} | dict(headers.for_path(self.site[headers.FILE], path))


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        """Send a file of the built site or the 404 page, gzipped where accepted and useful."""
        address = unquote(urlsplit(self.path).path)
        path = address.removeprefix(self.server.prefix) or "index.html"
        if path == RELAY_PATH and self.server.to_relay:
            lines = [self.requestline, *(f"{name}: {text}" for name, text in self.headers.items())]
            request = "\r\n".join([*lines, "", ""]).encode("latin-1")
            self.server.to_relay(socket.socket(fileno=self.connection.detach()), request)
            return
        status = HTTPStatus.OK
        if path not in self.server.site:
            status, path = HTTPStatus.NOT_FOUND, build.NOT_FOUND
        data, headers = self.server.site[path], self.server.headers_for(path)
        if "gzip" in self.headers.get("Accept-Encoding", "") and not path.endswith(
            _COMPRESSED_ALREADY
        ):
            data, headers = _gzipped(data), headers | {"Content-Encoding": "gzip"}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(data))}).items():
            self.send_header(name, value)
        try:
            self.end_headers()
            self.wfile.write(data if self.command == "GET" else b"")
        except ConnectionError:
            pass  # The browser no longer wants the file.

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass


@functools.lru_cache(maxsize=64)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data)
