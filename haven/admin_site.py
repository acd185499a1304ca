"""Django's admin, open to anyone with an account. Each page shows him only what is his."""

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
        """Each of admin's forms redirects once it has saved, and is then not carried out again."""
        # This module is loaded before the models are.
        from haven.accounts.receipts import once

        return super().admin_view(once(view), cacheable)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from haven.accounts import limits

        if request.method == "POST":
            limits.PASSWORD_TRIES.spend(request, request.user.get_username().casefold())
        return super().password_change(request, extra_context)

    def get_urls(self) -> list[Any]:
        """Its shortcut to any object by number would tell which numbers exist."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]


class RefereeAdminConfig(AdminConfig):
    default_site = "haven.admin_site.RefereeSite"
