"""The admin pages for users."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from haven.accounts.models import User
from haven.admin_site import refuses_search

admin.site.unregister(Group)


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    """The user list, for which only the site's owner has permission."""

    list_display = ("username", "is_guest", "is_superuser", "last_login")
    list_filter = ("is_guest", "is_superuser")
    fieldsets = (
        (None, {"fields": ("username", "password", "is_active", "is_superuser")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    readonly_fields = ("last_login", "date_joined")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        """Also match non-ASCII names in any letter case, which SQLite does only for ASCII."""
        if refuses_search(request, search_term):
            return queryset.none(), False
        found, repeats = super().get_search_results(request, queryset, search_term)
        if search_term.isascii():
            return found, repeats
        wanted, names = search_term.strip().casefold(), queryset.values_list("pk", "username")
        alike = [pk for pk, name in names.iterator() if wanted in name.casefold()]
        return found | queryset.filter(pk__in=alike), repeats

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Never: a user can be made inactive, but only they can delete their characters."""
        return False
