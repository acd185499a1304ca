"""The real `haven` command, in a process of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

HAVEN = [sys.executable, "-c", "from haven.cli import main; main()"]


def environment(folder, **more):
    others = ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "HAVEN_DATABASE_URL")
    # With this, each of some hundreds of processes would compile Haven afresh.
    others += ("PYTHONDONTWRITEBYTECODE",)
    plain = {name: value for name, value in os.environ.items() if name not in others}
    return plain | {"HAVEN_DATA_DIR": str(folder)} | more


def haven(folder, *arguments, **more):
    command = [*HAVEN, *map(str, arguments)]
    env = environment(folder, **more)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def postgresql_url(database):
    return urlsplit(os.environ["HAVEN_TEST_DATABASE_URL"])._replace(path=f"/{database}").geturl()


def sharing_the_database(folder):
    """The variables with which a real server uses this process's database and sessions."""
    from django.conf import settings
    from django.db import connection

    name, key = connection.settings_dict["NAME"], {"HAVEN_SECRET_KEY": settings.SECRET_KEY}
    if connection.vendor == "postgresql":
        return key | {"HAVEN_DATABASE_URL": postgresql_url(name)}
    (folder / "haven.sqlite3").unlink(missing_ok=True)
    (folder / "haven.sqlite3").symlink_to(name)
    return key


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Reply:
    def __init__(self, response, url):
        self.status_code, self.headers, self.url = response.status, response.headers, url
        self.content = response.read()

    def __getitem__(self, header):
        return self.headers[header]


class Browser:
    """Stands in for Django's test client, over one lasting connection to a real server."""

    def __init__(self, url, cookies=None):
        self.cookies = dict(cookies or {"csrftoken": "c" * 32})
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=60)

    def force_login(self, user):
        from django.test import Client

        client = Client()
        client.force_login(user)
        self.cookies = {"csrftoken": "c" * 32, "sessionid": client.cookies["sessionid"].value}

    def get(self, url, follow=False, headers=None):
        return self._send("GET", url, None, follow, headers or {})

    def post(self, url, data=None, follow=False, headers=None, token=None):
        fields = (data or {}) | {"csrfmiddlewaretoken": token or self.cookies["csrftoken"]}
        if "file" in fields:
            from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

            kind, body = MULTIPART_CONTENT, encode_multipart(BOUNDARY, fields)
        else:
            kind, body = "application/x-www-form-urlencoded", urlencode(fields, doseq=True)
        return self._send("POST", url, body, follow, {"Content-Type": kind} | (headers or {}))

    def read(self, url):
        reply = self.get(url, follow=True)
        assert reply.status_code == 200, (url, reply.status_code)
        return reply.content.decode()

    def surprise(self, game):
        """Makes a character, and returns the address of their sheet."""
        return self.post("/characters/new/", {"game": game, "surprise": "yes"})["Location"]

    def _send(self, method, url, body, follow, headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        self.connection.request(method, url, body, {"Cookie": cookies} | headers)
        reply = Reply(self.connection.getresponse(), url)
        for header in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        if follow and reply.status_code in (301, 302):
            return self.get(urljoin(url, reply["Location"]), follow)
        return reply


class Server:
    """What it printed is in `server.log` in its folder."""

    def __init__(self, folder, port, *arguments, command=HAVEN, **more):
        self.url, self.log = f"http://127.0.0.1:{port}", Path(folder, "server.log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(port), *arguments],
                env=environment(folder, **more),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait(self):
        for _ in range(1200):
            with suppress(ConnectionError):
                return Browser(self.url).read("/healthz")
            if self.process.poll() is not None:
                break
            time.sleep(0.05)
        raise AssertionError(self.log.read_text())

    def children(self, pid=None):
        """The ids of the workers, or of one process's children. Linux only."""
        tasks = Path(f"/proc/{pid or self.process.pid}/task").iterdir()
        return [int(child) for task in tasks for child in (task / "children").read_text().split()]

    def kill(self):
        """Outright, and its workers with it."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait(30)
        self.wait_until_gone()

    def wait_until_gone(self):
        for _ in range(200):
            try:
                socket.create_connection(("127.0.0.1", urlsplit(self.url).port)).close()
            except ConnectionError:
                return
            time.sleep(0.05)
        raise AssertionError("A worker still listens.")


@contextmanager
def serving(*arguments, **more):
    server = Server(*arguments, **more)
    try:
        server.wait()
        yield server
    finally:
        server.kill()


class Stream:
    """A phone's event stream."""

    def __init__(self, server, visitor, path):
        session = visitor.client.cookies["sessionid"]
        cookie = f"sessionid={getattr(session, 'value', session)}"
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)
        self.connection.request("GET", path, headers={"Cookie": cookie})
        self.response = self.connection.getresponse()

    def next(self, other_than=None):
        """The next event's data, or None if the stream has ended. Repeats are passed over."""
        for _ in range(8):
            line = self.response.readline().decode()
            if not line:
                return None
            if line.startswith("data: ") and line[6:].strip() != other_than:
                return line[6:].strip()
        raise AssertionError("The stream has no news.")


def start_post(server, path="/characters/new/", size=1000, sent=b"game="):
    """Send the beginning of a post, as a phone does that then loses its Wi-Fi."""
    link = socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=30)
    head = (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={'c' * 32}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {size}\r\n\r\n"
    )
    link.sendall(head.encode() + sent)
    return link
