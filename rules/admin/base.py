"""What the admin pages of all tables share: each value says whose it is."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from rules.access import rulebooks_of
from rules.admin.files import FilesAdmin
from rules.admin.merging import MergingModelForm
from rules.admin.scope import RulebookFilter, Scoped, open_rulebook
from rules.engine.errors import RuleError
from rules.engine.terms import Era
from rules.engine.words import folded
from rules.models import Origin, Rulebook
from rules.models.rulebook import NAME_IS_TAKEN, EraRow, NamedRow, Sourced
from rules.services.catalogue import tables_of


class SourcedForm(MergingModelForm):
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


class RowForm(SourcedForm):
    rulebook: Rulebook

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.rulebook = self.rulebook

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if folded(name) in self.instance.names_taken():
            raise forms.ValidationError(NAME_IS_TAKEN)
        return name

    def _get_validation_exclusions(self) -> set[str]:
        """The rulebook is no field of the form, but a name must be unique within it."""
        return super()._get_validation_exclusions() - {"rulebook"}  # type: ignore[misc,no-any-return]


class RowAdmin(Scoped, FilesAdmin):
    form = RowForm
    readonly_fields = ("unmarked_values",)
    list_filter: ClassVar[Any] = (RulebookFilter,)
    change_list_template = "admin/table.html"
    save_as = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(rulebook__in=rulebooks_of(request.user))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.rulebook = open_rulebook(request, self.game)
        return form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: Any = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> Any:
        """The form posts to an address with its rulebook, so another tab cannot redirect a row."""
        row = object_id and self.get_object(request, unquote(object_id))
        rulebook = open_rulebook(request, self.game, row and row.rulebook_id)
        context = {"subtitle": rulebook.name}
        return super().changeform_view(request, object_id, f"?rulebook={rulebook.pk}", context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        rulebook, tables, fault = open_rulebook(request, self.game), tables_of(self.model), ""
        try:
            tables[0].check_whole(rulebook)
        except RuleError as error:
            fault = str(error)
        context = {"rulebook": rulebook, "tables": tables, "fault": fault}
        return super().changelist_view(
            request, context | {"title": tables[0].title, "subtitle": rulebook.name}
        )

    @admin.display(description="Values")
    def whose(self, row: Sourced) -> str:
        return format_html_join("", "<div>{}</div>", ([origin.label] for origin in row.origins))

    @admin.display(description="Unmarked values are")
    def unmarked_values(self, row: Sourced) -> str:
        return Origin(row.origin).label


class NamedRowAdmin(RowAdmin):
    search_fields = ("name",)
    list_filter = (RulebookFilter, "retired")
    actions = ("retire",)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        eras = ["in_eras"] if hasattr(self.model, "eras") else []
        return ["name", *self.list_display, *eras, "whose", "offered"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return sorted(super().get_fields(request, obj), key=lambda name: name == "retired")

    @admin.display(description="Eras")
    def in_eras(self, row: EraRow) -> str:
        return (
            ", ".join(Era(era).label for era in row.eras) if 0 < len(row.eras) < len(Era) else "All"
        )

    @admin.display(boolean=True, ordering="retired")
    def offered(self, row: NamedRow) -> bool:
        return not row.retired

    @admin.action(description="Retire: stop offering these", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        rows.update(retired=True)
