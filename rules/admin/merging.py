"""Lets a form that was opened earlier save only what was changed in it."""

from typing import Any

from django import forms


class MergingModelForm(forms.ModelForm[Any]):
    """Saves only the fields that the user edited. The others keep the row's current values."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A post without the hidden initial values, such as a script's, sets every field.
        has_initials = not self.is_bound or any(name.startswith("initial-") for name in self.data)
        if self.instance.pk and has_initials:
            for field in self.fields.values():
                field.show_hidden_initial = not field.widget.is_hidden

    def full_clean(self) -> None:
        untouched = [
            field
            for name, field in self.fields.items()
            if self.is_bound
            and self.instance.pk
            and field.show_hidden_initial
            and name not in self.changed_data
        ]
        # Django cleans a disabled field to its initial value, which is the row's present one.
        for field in untouched:
            field.disabled = True
        super().full_clean()
        for field in untouched:
            field.disabled = False
