"""The page on which the site's owner agrees to list an adventure."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from haven.adventures.models import Adventure, Sharing
from haven.adventures.services.library import without_long_texts


@admin.register(Adventure)
class AdventureAdmin(admin.ModelAdmin[Adventure]):
    """Only those whose owners have asked for a listing. The rest stay private."""

    list_display = ("__str__", "owner", "read_it", "is_agreed")
    list_display_links = None
    list_editable = ("is_agreed",)
    fields = ("is_agreed",)
    actions = None
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Adventure]:
        asked = super().get_queryset(request).filter(sharing=Sharing.LISTED).exclude(edition=None)
        return without_long_texts(asked).select_related("owner")

    def read_it(self, adventure: Adventure) -> str:
        return format_html('<a href="{}">Read it</a>', adventure.readers_url)

    def save_model(self, request: HttpRequest, obj: Adventure, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_agreed"])

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
