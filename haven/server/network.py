"""The names and addresses by which this machine can be reached."""

import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
LAN_URL = "_HAVEN_LAN_URL"
"""The environment variable by which `serve` tells its workers where phones find them."""


def own_addresses() -> list[str]:
    """This machine's IPv4 network addresses, read from its interfaces without connecting out."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]


def address_for_others(request: HttpRequest) -> str:
    """The site's URL as other devices can reach it, since `localhost` is no use to a phone."""
    own = request.build_absolute_uri("/").rstrip("/")
    local = urlsplit(own).hostname in LOOPBACK
    return settings.PUBLIC_URL or (local and os.environ.get(LAN_URL)) or own
