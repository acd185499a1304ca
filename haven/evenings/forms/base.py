"""What the forms of a group's story share."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.pages.forms import ActionForm, VersionOf
from haven.adventures.services.files import page_sized
from rules.widgets import PortraitField

GONE = "That is no longer here. The page is up to date now."


class MemberForm(ActionForm):
    version_of = VersionOf.MEMBER


def row_field(rows: QuerySet[Any], **options: Any) -> forms.ModelChoiceField[Any]:
    return forms.ModelChoiceField(rows, error_messages={"invalid_choice": GONE}, **options)


def hidden_row_field(rows: QuerySet[Any], **options: Any) -> forms.ModelChoiceField[Any]:
    return row_field(rows, widget=forms.HiddenInput, **options)


def id_field() -> forms.IntegerField:
    return forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)


class PictureField(PortraitField):
    """An uploaded picture, cleaned to the bytes of one that fits a page."""

    def convert(self, upload: bytes) -> bytes:
        return page_sized(upload).data
