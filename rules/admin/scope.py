"""Keeps every admin page within the referee's own campaigns, and one rulebook at a time."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest

from haven.admin_site import refuses_search
from rules.access import rulebooks_of
from rules.admin.merging import MergingModelForm
from rules.engine.names import matches_search
from rules.models import Rulebook

M = TypeVar("M", bound=Model)


def open_row(
    request: HttpRequest, own: Callable[[], QuerySet[M]], key: str, pk: object = None
) -> M | None:
    """The row to work on: the one asked for, else the user's last used, else their newest.

    The request and the session remember it under `key`. It is None if `own` gives no row.
    """
    opened: dict[str, M | None] = vars(request).setdefault("opened_rows", {})
    if pk or key not in opened:
        newest_last = own().order_by("pk")
        rows = {str(row.pk): row for row in newest_last}
        asked = str(pk or request.GET.get(str(newest_last.model._meta.model_name), ""))
        if asked and asked not in rows:
            raise Http404
        last_used = request.session.get(key, "")
        opened[key] = row = rows.get(asked or last_used) or next(reversed(rows.values()), None)
        if row and str(row.pk) != last_used:
            request.session[key] = str(row.pk)
    return opened[key]


def open_rulebook(request: HttpRequest, game: str, pk: object = None) -> Rulebook:
    def own() -> QuerySet[Rulebook]:
        return rulebooks_of(request.user).filter(game=game)

    if rulebook := open_row(request, own, f"rulebook-{game}", pk):
        return rulebook
    raise PermissionDenied


class OneCampaignFilter(admin.SimpleListFilter):
    """It has no “All”, since a list shows one campaign's rows. `lookups` sets `opened`."""

    title = "campaign"
    opened: Model

    def value(self) -> str:
        return str(self.opened.pk)

    def choices(self, changelist: Any) -> Iterator[Any]:
        yield from list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{str(self.parameter_name): self.opened})


class RulebookFilter(OneCampaignFilter):
    parameter_name = "rulebook"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        game = model_admin.model.GAME
        self.opened = open_rulebook(request, game)
        return [(str(book.pk), book.name) for book in rulebooks_of(request.user).filter(game=game)]


class RulebookLinks(RelatedFieldWidgetWrapper):
    """Makes admin's “+” beside a choice add to this page's rulebook, not to another tab's."""

    rulebook: Rulebook

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["url_params"] += f"&rulebook={self.rulebook.pk}"
        return context


class Scoped:
    """A mixin for an admin or an inline that gives referees full rights over their own rows."""

    model: Any

    def may_use(self, request: HttpRequest) -> bool:
        """Whether the user has a rulebook of this game. Cached, as admin asks dozens of times."""
        known = vars(request)
        if "games" not in known:
            known["games"] = set(rulebooks_of(request.user).values_list("game", flat=True))
        return self.game in known["games"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.may_use(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_use(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_use(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_use(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may_use(request)

    @property
    def game(self) -> str:
        return str(getattr(self, "parent_model", self.model).GAME)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)  # type: ignore[misc]
        if field and isinstance(plain := field.widget, RelatedFieldWidgetWrapper):
            rights = {name: value for name, value in vars(plain).items() if name.startswith("can_")}
            field.widget = RulebookLinks(plain.widget, plain.rel, plain.admin_site, **rights)
            field.widget.rulebook = open_rulebook(request, self.game)
        return field

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> QuerySet[Any]:
        """Limit the rows that choice fields offer and accept to the open rulebook."""
        rows: QuerySet[Any] = db_field.related_model.objects.all()
        return rows.filter(rulebook=open_rulebook(request, self.game))


class OwnRows(admin.ModelAdmin[Any]):
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    view_on_site = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Search names as the rest of Haven does, which SQLite's LIKE cannot."""
        if not (search_term and self.search_fields):
            return queryset, False
        if refuses_search(request, search_term):
            return queryset.none(), False
        names = queryset.values_list("pk", "name")
        found = [pk for pk, name in names if matches_search(name, search_term)]
        return queryset.filter(pk__in=found), False

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Refuse ids that are not numbers, at which admin would raise an error."""
        if not all(
            re.fullmatch("[0-9]{1,18}", pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)
        ):
            raise BadRequest("Those are not rows of this table.")
        return super().response_action(request, *args, **kwargs)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """The row, or a 404 where admin would redirect with a message."""
        if row := super().get_object(request, object_id, from_field):
            return row
        raise Http404


class PartInline(Scoped, admin.TabularInline[Any, Any]):
    form = MergingModelForm
    extra = 0
