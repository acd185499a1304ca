"""What the admin pages of all tables share: each value says whose it is."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.html import format_html

from rules.engine.terms import Era
from rules.models import Origin, Rulebook
from rules.models.rulebook import Row, Sourced

M = TypeVar("M", bound=Sourced)
R = TypeVar("R", bound=Row)


class SourcedForm(forms.ModelForm[Any]):
    """Marks the game's own values, and turns whatever is edited into a house rule."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            origin = self.instance.origin_of(name)
            if origin != self.instance.origin:
                mark = format_html("<strong>{}.</strong> ", origin.label)
                field.help_text = format_html("{}{}", mark, field.help_text)

    def save(self, commit: bool = True) -> Any:
        if self.instance.origin != Origin.HOUSE:
            edited = (name for name in self.changed_data if name != "retired")
            self.instance.column_origins |= dict.fromkeys(edited, Origin.HOUSE)
        return super().save(commit)


class SourcedAdmin(admin.ModelAdmin[M]):
    form = SourcedForm
    readonly_fields = ("unmarked_values",)
    save_as = True

    @admin.display(description="Values")
    def whose(self, row: M) -> str:
        return " · ".join(origin.label for origin in row.origins)

    @admin.display(description="Unmarked values are")
    def unmarked_values(self, row: M) -> str:
        return Origin(row.origin).label

    @admin.display(description="Eras")
    def in_eras(self, row: Model) -> str:
        eras = getattr(row, "eras", [])
        return ", ".join(Era(era).label for era in eras) if 0 < len(eras) < len(Era) else "All"


class RowForm(SourcedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.rulebook_id is None:
            self.instance.rulebook = Rulebook.starter(self.instance.GAME)

    def _get_validation_exclusions(self) -> set[str]:
        """The rulebook is no field of the form, but a name must be unique within it."""
        return super()._get_validation_exclusions() - {"rulebook"}  # type: ignore[misc,no-any-return]


class RowAdmin(SourcedAdmin[R]):
    form = RowForm


class NamedRowAdmin(RowAdmin[R]):
    search_fields = ("name",)
    list_filter = ("retired",)
    actions = ("retire",)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        eras = ["in_eras"] if hasattr(self.model, "eras") else []
        return ["name", *self.list_display, *eras, "whose", "offered"]

    @admin.display(boolean=True, ordering="retired")
    def offered(self, row: Any) -> bool:
        return not row.retired

    @admin.action(description="Retire: stop offering these", permissions=["change"])
    def retire(self, request: HttpRequest, rows: Any) -> None:
        rows.update(retired=True)
