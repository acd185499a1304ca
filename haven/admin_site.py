"""Django's admin, open to anyone with an account. Each page shows only the user's own data."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.functional import SimpleLazyObject

MAX_SEARCH = 200


def refuses_search(request: HttpRequest, search: str) -> bool:
    """Whether a search is too long to run. If so, the next page says why."""
    if len(search) > MAX_SEARCH:
        messages.error(request, f"A search can have at most {MAX_SEARCH} characters.")
    return len(search) > MAX_SEARCH


class RefereeSite(admin.AdminSite):
    site_header = site_title = "Haven"
    index_title = "The referee's desk"
    index_template = "admin/desk.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and not getattr(request.user, "is_guest", True)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Wrap each admin view in `receipts.once`, so that a form posted twice saves once."""
        # This module is loaded before the models are.
        from haven.accounts.receipts import once

        has_own = getattr(view, "leaves_own_receipt", False)
        return super().admin_view(view if has_own else once(view), cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> Any:
        """Lazy, because every page asks for it and few show it."""
        return SimpleLazyObject(partial(super().get_app_list, request, app_label))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        """Send a referee to the desk, which lists the same tables by campaign."""
        if getattr(request.user, "is_superuser", False):
            return super().app_index(request, app_label, extra_context)
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from haven.accounts import limits

        if request.method == "POST":
            limits.PASSWORD_TRIES.spend(request, request.user.get_username().casefold())
        return super().password_change(request, extra_context)

    def get_urls(self) -> list[Any]:
        """Admin's routes without “view on site”, which would reveal which ids exist."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]


class RefereeAdminConfig(AdminConfig):
    default_site = "haven.admin_site.RefereeSite"
