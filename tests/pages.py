"""Drives the pages as a browser without script would."""

from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser

OF_ONE_ROW = {"item", "price", "score", "amount"}
"""Fields that differ between a page's like forms, and so are left to the test."""


def select(response, selector):
    """The elements of a page that match a CSS selector."""
    return LexborHTMLParser(response.content).css(selector)


def attributes_of(response, selector, name):
    """One attribute of each element that matches. It is "" where it is bare or missing."""
    return [element.attrs.sget(name) for element in select(response, selector)]


def links_of(response):
    return attributes_of(response, "a[href]", "href")


def field_value(response, name):
    """What the page's one input of this name holds."""
    (value,) = attributes_of(response, f'input[name="{name}"]', "value")
    return value


def static_files_in(markup):
    """The address of each static file that a page refers to."""
    elements = LexborHTMLParser(markup).css("*")
    values = (value or "" for element in elements for value in element.attributes.values())
    return [value for value in values if value.startswith("/static/")]


def text_of(response):
    """What a page says, with a space between elements and its white space folded."""
    return " ".join(LexborHTMLParser(response.content).root.text(separator=" ").split())


def hidden_fields(response, action):
    """The hidden fields of the first form on a page that has this action."""
    forms = select(response, f"form:has({_action_selector(action)})")
    if not forms:
        return {"action": action}
    inputs = forms[0].css('input[type="hidden"][name]')
    fields = {each.attrs["name"]: each.attrs.sget("value") for each in inputs}
    return {name: value for name, value in fields.items() if name not in OF_ONE_ROW}


def _action_selector(action):
    return f'[name="action"][value="{action}"]'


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
        if not select(response, _action_selector(action)):
            response = self.get(f"{url}?{urlencode({'open': action, **link})}")
        versions = attributes_of(response, 'input[name="version"]', "value")
        return {"version": next(filter(str.isdigit, versions), 0)} | hidden_fields(response, action)

    def do(self, url, action, data=None, **fields):
        """Open a page and send one of its forms. Returns what the next page says."""
        form = self.form(url, action)
        response = self.post(url, form | (data or {}), **fields)
        offered = "csrfmiddlewaretoken" in form
        assert offered or response.status_code >= 400, f"“{action}” works, but no page offers it."
        return text_of(response)
