"""The `haven serve` command, which is also the default one."""

import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from haven.accounts.models import User
from haven.server.network import LAN_PORT, own_addresses
from haven.server.supervisor import run_server
from haven.server.upgrade import upgrade


class Command(BaseCommand):
    help = "Bring the database up to date and serve Haven."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="serve the phones in the room too")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if options["lan"]:
            host = "0.0.0.0"
        if not 1 <= port <= 65535:
            raise CommandError(f"{port} is not a port: choose one from 1 to 65535.")
        if workers < 1:
            raise CommandError("Haven needs at least one worker.")
        address = _claim(host, port)
        if kept := upgrade():
            self.stdout.write(f"The database is upgraded. As it was before, it is in {kept}")
        call_command("clearsessions")
        if host == "0.0.0.0":
            self._show_to_phones(port)
            host = "127.0.0.1"
        self._greet(f"http://{f'[{host}]' if ':' in host else host}:{port}")
        run_server(address, port, workers)

    def _show_to_phones(self, port: int) -> None:
        urls = [f"http://{address}:{port}" for address in own_addresses()]
        if not urls:
            raise CommandError("This machine is on no network that phones could reach.")
        os.environ[LAN_PORT] = str(port)
        picture = StringIO()
        segno.make_qr(f"{urls[0]}/").terminal(picture, compact=True)
        with suppress(UnicodeEncodeError):
            self.stdout.write(picture.getvalue())
        self.stdout.write(f"Phones on this network open {' or '.join(f'{url}/' for url in urls)}")

    def _greet(self, url: str) -> None:
        self.stdout.write(f"Haven is at {settings.PUBLIC_URL or url}/  (Ctrl+C stops it)")
        in_folder = connection.vendor == "sqlite"
        self.stdout.write(f"Its data is in {settings.DATA_DIR if in_folder else 'PostgreSQL'}")
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(
                "Anyone with an account can referee. To become the site's owner, run this in "
                f"another terminal, then sign in at {settings.PUBLIC_URL or url}/admin/\n"
                f"    {_own_command()} createsuperuser"
            )
        self.stdout.flush()


def _claim(host: str, port: int) -> str:
    """Check that the port is free, and return the address to serve on.

    Granian would silently share a port with another Haven.
    """
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((str(address[0]), port), family=family).close()
    except UnicodeError as error:
        raise CommandError(f"“{host}” is not a host's name or address.") from error
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(
            f"Haven cannot listen on {host}:{port}: {cause}. Try another --port or --host."
        ) from error
    return str(address[0])


def _own_command() -> str:
    script = Path(sys.argv[0])
    command = f"{sys.executable} {script}" if script.suffix == ".py" else str(script)
    folder = os.environ.get("HAVEN_DATA_DIR")
    return f"HAVEN_DATA_DIR={settings.DATA_DIR} {command}" if folder else command
