"""Prints where phones can reach the server."""

from ipaddress import IPv4Address

import ifaddr
import segno

from web.site.serve import EVERY_ADDRESS, url


def own_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, with those that home routers give out first.

    They come from the operating system's list, so nothing is sent over the network.
    """
    found = {IPv4Address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4}
    usable = sorted(ip for ip in found if not (ip.is_loopback or ip.is_link_local))
    usable.sort(key=lambda ip: (not ip.is_private, ip.packed[0] != 192, ip.packed[0] != 10))
    return [str(ip) for ip in usable]


def invite(host: str, port: int) -> None:
    """Print the server's address for phones, both as text and as a QR code."""
    addresses = own_addresses() if host in EVERY_ADDRESS else [host]
    if not addresses:
        print(f"Clinch is at {url('127.0.0.1', port)} (Ctrl+C stops it)")
        print("Phones cannot reach it, since this computer is on no network.")
        return
    print(f"Clinch is at {url(addresses[0], port)} (Ctrl+C stops it)")
    print("Scan this with a phone on the same network:")
    segno.make_qr(url(addresses[0], port)).terminal(compact=True)
    for other in addresses[1:]:
        print(f"On another of this computer’s networks, use {url(other, port)}")
