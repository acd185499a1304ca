"""Drives the pages as a browser without script would."""

import html
import re
from urllib.parse import urlencode

from django.utils.html import strip_tags

OF_ONE_ROW = {"item", "price", "score", "amount"}
"""Fields that differ between a page's like forms, and so are left to the test."""


def text_of(response):
    """What a page says, with its white space folded."""
    markup = response.content.decode().replace("<", " <")
    return " ".join(html.unescape(strip_tags(markup)).split())


def hidden_fields(response, action):
    """The hidden fields of the first form on a page that has this action."""
    for form in re.findall(r"<form.*?</form>", response.content.decode(), re.DOTALL):
        if f'name="action" value="{action}"' in form:
            found = re.findall(r'type="hidden" name="([^"]+)"(?: value="([^"]*)")?', form)
            return {name: html.unescape(value) for name, value in found if name not in OF_ONE_ROW}
    return {"action": action}


class Visitor:
    def __init__(self, client, user=None):
        self.client, self.user = client, user
        if user:
            client.force_login(user)

    def get(self, url):
        return self.client.get(url, follow=True)

    def read(self, url):
        return text_of(self.get(url))

    def post(self, url, data=None, **fields):
        return self.client.post(url, (data or {}) | fields, follow=True)

    def form(self, url, action, **link):
        """Open a page, and keep one of its forms for later, as a tab would."""
        response = self.get(url)
        if f'name="action" value="{action}"' not in response.content.decode():
            response = self.get(f"{url}?{urlencode({'open': action, **link})}")
        version = re.search(r'name="version" value="(\d+)"', response.content.decode())
        return {"version": version[1] if version else 0} | hidden_fields(response, action)

    def do(self, url, action, data=None, **fields):
        """Open a page and send one of its forms. Returns what the next page says."""
        form = self.form(url, action)
        response = self.post(url, form | (data or {}), **fields)
        offered = "csrfmiddlewaretoken" in form
        assert offered or response.status_code >= 400, f"“{action}” works, but no page offers it."
        return text_of(response)
