"""What the admin forms that take a picture share."""

from typing import Any, ClassVar

from django import forms


class PictureUploadMixin(forms.ModelForm[Any]):
    """For a form with an `upload` field, and a tick box that removes the picture."""

    removal_field: ClassVar[str]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Neither is a value of the row, so there is no earlier one to compare with.
        for name in self.fields.keys() & {"upload", self.removal_field}:
            self.fields[name].show_hidden_initial = False

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.cleaned_data.get("upload"):
            self.add_error("upload", "Choose the picture again, for a browser does not keep it.")
