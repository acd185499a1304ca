"""The real `haven` command, in a process of its own."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.cookiejar import CookieJar
from urllib.error import URLError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

HAVEN = [sys.executable, "-c", "from haven.cli import main; main()"]


def environment(folder, **more):
    plain = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return plain | {"HAVEN_DATA_DIR": str(folder)} | more


def haven(folder, *arguments, **more):
    command = [*HAVEN, *map(str, arguments)]
    env = environment(folder, **more)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Browser:
    """Keeps its cookies, and goes straight to the server whatever proxy is set."""

    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def read(self, path):
        with self.opener.open(urljoin(self.url, path), timeout=30) as response:
            return response.read().decode()

    def post(self, path, **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        body = urlencode(fields | {"csrfmiddlewaretoken": token}).encode()
        return self.opener.open(urljoin(self.url, path), body, timeout=30)

    def surprise(self, game):
        """Makes a character, and returns the address of his sheet."""
        self.read("/")
        with self.post("/characters/new/", game=game, surprise="yes") as response:
            return response.url


@contextmanager
def serving(folder, port, *arguments, command=HAVEN, **more):
    """Yields the address. What the server printed is in `server.log` in the folder."""
    url = f"http://127.0.0.1:{port}"
    with (folder / "server.log").open("w") as log:
        command = [*command, "--port", str(port), *arguments]
        process = subprocess.Popen(command, env=environment(folder, **more), stdout=log, stderr=log)
    try:
        _wait_for(url, process, folder)
        yield url
    finally:
        process.terminate()
        process.wait(30)


def _wait_for(url, process, folder):
    for _ in range(600):
        try:
            return Browser(url).read("/healthz")
        except (URLError, ConnectionError):
            if process.poll() is not None:
                break
            time.sleep(0.1)
    raise AssertionError((folder / "server.log").read_text())
