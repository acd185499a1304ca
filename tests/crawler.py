"""Finds a site's pages by their links, and fills in its forms as a browser would."""

import re
from urllib.parse import urldefrag, urljoin

from selectolax.lexbor import LexborHTMLParser

from tests.pages import links_of

TYPED_IN = ("text", "search")
# Admin keeps a blank row named with `__prefix__`, for its script to copy.
CONTROLS = ':is(input, select, textarea, button)[name]:not([name=""], [name*="__prefix__"])'


def forms_in(markup):
    """Each form that posts: its address, what it would send, its text fields and first button."""
    return [_read_form(form) for form in LexborHTMLParser(markup).css('form[method="post"]')]


def _read_form(element):
    form = {"url": element.attrs.sget("action"), "data": {}, "texts": {}}
    for control in element.css(CONTROLS):
        name, kind = control.attrs["name"], control.attrs.sget("type", "text")
        if control.tag == "button" or kind == "submit":
            form.setdefault("button", {name: control.attrs.sget("value")})
        elif control.tag == "select":
            if (choice := _choice_in(control)) is not None:
                form["data"][name] = [choice]
        elif (value := _value_of(control, kind)) is not None:
            form["data"].setdefault(name, []).append(value)
            if kind in TYPED_IN:
                form["texts"][name] = int(control.attrs.get("maxlength", 999))
    return form


def _choice_in(select):
    """The selected option or, where one is required, the first that is not blank."""
    selected = [option.attrs.sget("value") for option in select.css("option[selected]")]
    choice = selected[-1] if selected else None
    if not choice and "required" in select.attrs:
        values = [option.attrs.sget("value") for option in select.css("option")]
        return next(filter(None, values), "") if values else None
    return choice


def _value_of(control, kind):
    """None for a control that sends nothing. A required number that is blank is given as 1."""
    if control.tag == "textarea":
        return control.text().strip()
    if kind == "file" or (kind in ("checkbox", "radio") and "checked" not in control.attrs):
        return None
    if kind == "checkbox":
        return control.attrs.sget("value", "on")
    if kind == "number" and "required" in control.attrs:
        return control.attrs.sget("value") or "1"
    return control.attrs.sget("value")


def kind_of(url):
    """Addresses that differ only in a value are the same kind of page."""
    return re.sub(r"(?<!open)=[^&]*", "=", re.sub(r"/\d+/change", "/0/change", url))


def address_of(reply, asked):
    """Where a request ended, after its redirects."""
    for location, _ in getattr(reply, "redirect_chain", ()):
        asked = urljoin(asked, location)
    return getattr(reply, "url", asked)


def crawl(client, *starts, within=("/",)):
    """Yields one address, and its reply, for each kind of page that links lead to."""
    waiting, seen = list(starts), set(map(kind_of, starts))
    while waiting:
        reply = client.get(url := waiting.pop(0), follow=True)
        yield url, reply
        if "html" in reply["Content-Type"]:
            for link in links_of(reply):
                found = urldefrag(urljoin(address_of(reply, url), link)).url
                if found.startswith(within) and kind_of(found) not in seen:
                    seen.add(kind_of(found))
                    waiting.append(found)
