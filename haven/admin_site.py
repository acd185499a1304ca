"""Django's admin, open to anyone with an account. Each page shows only the user's own data."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest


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

        return super().admin_view(once(view), cacheable)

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
