"""The names and addresses by which this machine can be reached."""

import os
import socket
from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
LAN_PORT = "_HAVEN_LAN_PORT"
"""The environment variable by which `serve` tells its workers that phones can reach them."""


def own_addresses() -> list[str]:
    """This machine's present IPv4 addresses, read from its interfaces without connecting out.

    Those that a home router would give come first, for others may be a VPN's or a container's.
    """
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))
    usable = (str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local))
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]


class AllowedHosts(list[str]):
    """The given hosts, and then this machine's as they are now, since a laptop's address changes.

    Django stops at the first match, so the interfaces are read only for a host that is not listed.
    """

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from own_hosts()


def addresses_for_others(request: HttpRequest) -> list[str]:
    """The site's URLs that other devices may be able to reach, the likeliest first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    own = request.build_absolute_uri("/").rstrip("/")
    port = os.environ.get(LAN_PORT)
    on_lan = [f"http://{address}:{port}" for address in own_addresses()] if port else []
    if urlsplit(own).hostname in LOOPBACK:
        # `localhost` is no use to a phone.
        return on_lan or [own]
    return [own, *(url for url in on_lan if url != own)]
