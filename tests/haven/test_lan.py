"""With `--lan`, Haven follows the machine's addresses, and offers each of them."""

import ifaddr
import pytest

from haven import settings as real_settings
from haven.server.network import LAN_PORT
from tests.pages import attributes_of


@pytest.fixture
def connect(monkeypatch, settings):
    """Give the machine these addresses, in place of those that it had at the start."""
    settings.ALLOWED_HOSTS = real_settings.ALLOWED_HOSTS
    monkeypatch.setenv(LAN_PORT, "8000")

    def set_addresses(*addresses):
        ips = [ifaddr.IP(address, 24, "") for address in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])

    return set_addresses


def test_it_answers_at_a_new_address_and_at_no_strangers(visitor, connect):
    def status_at(host):
        return visitor.client.get("/", headers={"host": f"{host}:8000"}).status_code

    assert status_at("192.0.2.77") == 400

    connect("192.0.2.77")

    assert status_at("192.0.2.77") == 200
    assert status_at("192.0.2.78") == 400


@pytest.mark.parametrize(
    ("opened_at", "offered"),
    [
        ("localhost", ["192.168.1.20", "10.8.0.2"]),
        ("10.8.0.2", ["10.8.0.2", "192.168.1.20"]),
    ],
)
def test_the_invitation_offers_each_present_address(gamebook_group, connect, opened_at, offered):
    connect("127.0.0.1", "10.8.0.2", "192.168.1.20")

    page = gamebook_group.referee.client.get(
        f"{gamebook_group.url}?open=invite", headers={"host": f"{opened_at}:8000"}
    )

    path = f"/join/{gamebook_group.campaign.invitation}/"
    assert attributes_of(page, "input[readonly]", "value") == [
        f"http://{address}:8000{path}" for address in offered
    ]
