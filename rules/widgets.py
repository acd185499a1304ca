"""Form controls that admin and the pages share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.models.fields import as_validation
from rules.services.pictures import MAX_BYTES
from rules.services.portraits import make_portrait


class SuggestingInput(forms.TextInput):
    """A text field with a list of names to pick from."""

    def __init__(self, names: Iterable[str], attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"autocomplete": "off", **(attrs or {})})
        self.names = sorted(set(names))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        key = f"{name}-names"
        options = format_html_join("", '<option value="{}">', ([each] for each in self.names))
        field = super().render(name, value, {**(attrs or {}), "list": key}, renderer)
        return format_html('{}<datalist id="{}">{}</datalist>', field, key, options)


class PortraitField(forms.FileField):
    """An uploaded picture, cleaned to the bytes of a portrait."""

    widget = forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp,image/gif"})

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        return as_validation(lambda: self.convert(upload.read(MAX_BYTES + 1))) if upload else None

    def convert(self, upload: bytes) -> bytes:
        return make_portrait(upload)
