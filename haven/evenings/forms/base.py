"""What the forms of a group's story share."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.pages.forms import ActionForm, VersionOf
from haven.adventures.services.files import page_sized
from rules.models.fields import as_validation
from rules.services.pictures import MAX_BYTES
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


class PictureField(forms.FileField):
    """An uploaded picture, cleaned to the bytes of one that fits a page."""

    widget = PortraitField.widget

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data)
        return (
            as_validation(lambda: page_sized(upload.read(MAX_BYTES + 1)).data) if upload else None
        )
