"""Runs the site and its relay on one port, for `clinch serve`."""

from ipaddress import ip_address

from web.site import build, tools
from web.site.invitation import invite
from web.site.relay import Relay
from web.site.serve import RELAY_PATH, Server


def serve(host: str, port: int) -> None:
    """Serve the site until the user presses Ctrl+C."""
    site = build.with_relay(build.site(), RELAY_PATH)
    try:
        server = Server(site, host, port)
    except (OSError, OverflowError) as error:
        message = f"Cannot listen on {host}, port {port}: {error}. Try --port or --host."
        raise tools.SetupError(message)
    with server:
        server.to_relay = Relay().take
        address = str(server.server_address[0])
        if ip_address(address).is_loopback:
            print(f"Clinch is at {server.url} (Ctrl+C stops it)")
        else:
            invite(address, server.server_port)
        print(end="", flush=True)
        try:
            server.serve_forever()
        except KeyboardInterrupt:
            print()
