"""Finds a site's pages by their links, and fills in its forms as a browser would."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

TYPED_IN = ("text", "search", None)


class Forms(HTMLParser):
    """Each form that posts: its address, what it would send, its text fields and its buttons."""

    def __init__(self, markup):
        super().__init__()
        self.forms, self._form, self._select, self._area = [], None, None, None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and given.get("method") == "post":
            self._form = {"url": given.get("action") or "", "data": {}, "texts": {}}
            self.forms.append(self._form)
        elif self._form and tag == "option" and self._select:
            self._option(given)
        elif self._form and given.get("name") and "__prefix__" not in given["name"]:
            self._control(tag, given["name"], given)

    def _option(self, given):
        name, required = self._select
        if "selected" in given or (required and not any(self._form["data"].get(name, ()))):
            self._form["data"][name] = [given.get("value", "")]

    def _control(self, tag, name, given):
        kind, form = given.get("type"), self._form
        if tag == "select":
            self._select = (name, "required" in given)
        elif tag == "button" or kind == "submit":
            form.setdefault("button", {name: given.get("value", "")})
        elif kind != "file" and ("checked" in given or kind not in ("checkbox", "radio")):
            form["data"].setdefault(name, []).append(
                given.get("value", "on" * (kind == "checkbox"))
            )
            self._area = name if tag == "textarea" else None
            if kind in TYPED_IN:
                form["texts"][name] = int(given.get("maxlength", 999))
            elif kind == "number" and "required" in given and not given.get("value"):
                form["data"][name] = ["1"]

    def handle_data(self, data):
        if self._area:
            self._form["data"][self._area], self._area = [data.strip()], None

    def handle_endtag(self, tag):
        self._area = None
        if tag == "form":
            self._form = None


def kind_of(url):
    """Addresses that differ only in a value are the same kind of page."""
    return re.sub(r"(?<!open)=[^&]*", "=", re.sub(r"/\d+/change", "/0/change", url))


def crawl(client, *starts):
    """Yields one address, and its reply, for each kind of page that links lead to."""
    waiting, seen = list(starts), set(map(kind_of, starts))
    while waiting:
        reply = client.get(url := waiting.pop(0), follow=True)
        yield url, reply
        if "html" in reply["Content-Type"]:
            for link in re.findall(r'<a [^>]*href="([^"]+)"', reply.content.decode()):
                found = urldefrag(urljoin(reply.url, html.unescape(link))).url
                if found.startswith("/") and kind_of(found) not in seen:
                    seen.add(kind_of(found))
                    waiting.append(found)
