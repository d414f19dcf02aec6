"""Decide which address a host may be reached at."""

import ipaddress
import socket

from greekurl.errors import FetchError

_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast


def checked_addresses(host: str, may_be_private: bool) -> list[str]:
    """The caller connects to these very addresses, so that a second look-up cannot give others."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise FetchError(f"the host {host} cannot be found") from error
    addresses = sorted({str(entry[4][0]) for entry in found}, key=lambda address: (":" in address, address))
    if not may_be_private and not all(map(is_public, addresses)):
        raise FetchError(f"{host} is a private or loopback address; allow those with --allow-private")
    return addresses
