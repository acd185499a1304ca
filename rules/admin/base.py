"""Base classes for the tables' admin pages, which show the origin of each value."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.messages import WARNING
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from rules.access import rulebooks_of
from rules.admin.files import FilesAdmin
from rules.admin.merging import MergingModelForm
from rules.admin.scope import RulebookFilter, Scoped, open_rulebook
from rules.engine.background import is_in_era
from rules.engine.errors import RuleError
from rules.engine.terms import Era
from rules.engine.words import folded
from rules.models import Campaign, Origin, Rulebook
from rules.models.rulebook import NAME_IS_TAKEN, EraRow, NamedRow, Sourced
from rules.services.catalogue import tables_of


class SourcedForm(MergingModelForm):
    """Labels values whose origin is not the row's, and marks edited values as house rules."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            origin = self.instance.origin_of(name)
            if origin != self.instance.origin:
                mark = format_html("<strong>{}.</strong> ", origin.label)
                field.help_text = format_html("{}{}", mark, field.help_text)

    def save(self, commit: bool = True) -> Any:
        if self.instance.origin != Origin.HOUSE:
            columns = {field.name for field in self.instance._meta.get_fields()}
            edited = (name for name in self.changed_data if name in columns - {"retired"})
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
        """Validate the rulebook too, though it is not on the form: names are unique within it."""
        return super()._get_validation_exclusions() - {"rulebook"}  # type: ignore[misc,no-any-return]


class RowAdmin(Scoped, FilesAdmin):
    form = RowForm
    readonly_fields: ClassVar[Any] = ("unmarked_values",)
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
        """Put the rulebook in the form's URL, so that another tab cannot change where it saves."""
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


def stat_block(title: str | None, *rows: Sequence[str], description: str = "") -> Any:
    """A fieldset in which each row of fields is a line of tiles, with their labels on top."""
    fields = [tuple(row) for row in rows if row]
    return title, {"fields": fields, "classes": ("stat-block",), "description": description}


def campaign_of(rulebook: Rulebook) -> Campaign:
    """The campaign that uses a rulebook. For a starter, an unsaved default campaign with no era."""
    own = None if rulebook.is_starter else Campaign.objects.filter(rulebook=rulebook).first()
    return own or Campaign(game=rulebook.game, rulebook=rulebook)


class NamedRowAdmin(RowAdmin):
    search_fields = ("name",)
    list_filter = (RulebookFilter, "retired")
    actions = ("retire",)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        eras = ["in_eras"] if hasattr(self.model, "eras") else []
        return ["name", "offered_in_words", *self.list_display, *eras, "whose"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return sorted(super().get_fields(request, obj), key=lambda name: name == "retired")

    @admin.display(description="Eras")
    def in_eras(self, row: EraRow) -> str:
        return (
            ", ".join(Era(era).label for era in row.eras) if 0 < len(row.eras) < len(Era) else "All"
        )

    def reasons_not_offered(self, campaign: Campaign, rows: list[Any]) -> dict[Any, str]:
        """For each row that the campaign's players cannot choose, the reason (retirement aside)."""
        return {
            row: f"It is not of the {campaign.era} era."
            for row in rows
            if not is_in_era(getattr(row, "eras", ()), campaign.era)
        }

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing: Any = super().get_changelist_instance(request)
        campaign = campaign_of(open_rulebook(request, self.game))
        for row, reason in self.reasons_not_offered(campaign, list(listing.result_list)).items():
            row.reason_not_offered = reason
        return listing

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        self.warn_if_not_offered(request, form.instance)

    def warn_if_not_offered(self, request: HttpRequest, row: Any) -> None:
        reason = self.reasons_not_offered(campaign_of(row.rulebook), [row]).get(row)
        if reason and not row.retired:
            self.message_user(request, f"Players cannot have “{row}” as it is. {reason}", WARNING)

    @admin.display(description="Offered", ordering="retired")
    def offered_in_words(self, row: NamedRow) -> str:
        reason = "It is retired." if row.retired else getattr(row, "reason_not_offered", "")
        return "Yes" if self.offered(row) else f"No. {reason}"

    def offered(self, row: NamedRow) -> bool:
        return not (row.retired or hasattr(row, "reason_not_offered"))

    @admin.action(description="Retire: stop offering these", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        rows.update(retired=True)
