"""The two relays that a live table is tested on. Both listen on loopback only."""

import socket
import subprocess
import time

from tests.support.hosting import Host, system_mosquitto
from web.site import build
from web.site.relay import Relay
from web.site.serve import RELAY_PATH
from web.site.tools import ROOT

MOSQUITTO = system_mosquitto()


class _Relayed:
    def close(self):
        self.stop()
        self.host.stop()


class Embedded(_Relayed):
    """The site with its own relay on the same port, as `serve` runs them."""

    def __init__(self, site, prefix="/"):
        self.host = Host(build.with_relay(site, RELAY_PATH), prefix)
        self.address = self.host.url.replace("http", "ws", 1) + RELAY_PATH
        self.start()

    def start(self):
        self.relay = Relay()
        self.host.to_relay = self.relay.take

    def stop(self):
        if self.host.to_relay:
            self.host.to_relay = None
            self.relay.stop()


class Mosquitto(_Relayed):
    """A static site, and Mosquitto with the config from the docs, on ports that are free."""

    def __init__(self, site, prefix, folder):
        self.port, other = _free_ports()
        config = (ROOT / "docs/mosquitto.conf").read_text("utf-8")
        config = config.replace("listener 9001\n", f"listener {self.port} 127.0.0.1\n")
        # Debian's WebSocket library would otherwise listen on every IPv6 address too.
        config = config.replace(
            "protocol websockets\n", "protocol websockets\nsocket_domain ipv4\n"
        )
        self.config = folder / "mosquitto.conf"
        self.config.write_text(config.replace("listener 1883 ", f"listener {other} "), "utf-8")
        self.address = f"ws://127.0.0.1:{self.port}"
        self.host = Host(build.with_relay(site, self.address), prefix)
        self.start()

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config], stderr=subprocess.DEVNULL)
        while True:
            assert self.process.poll() is None, "Mosquitto has not started"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)

    def stop(self):
        self.process.terminate()
        self.process.wait()


def _free_ports():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        return one.getsockname()[1], two.getsockname()[1]
