"""The names and addresses by which this machine can be reached."""

import socket
from ipaddress import ip_address

import ifaddr


def own_addresses() -> list[str]:
    """Its IPv4 addresses on real networks, read from the interfaces without connecting out."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *own_addresses()]
