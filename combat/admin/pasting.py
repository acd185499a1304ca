from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from combat.forms.paste import BestiaryPasteForm
from combat.services.pasting import save_reading


class PastingAdmin(admin.ModelAdmin[Any]):
    """Adds “Paste foes” to a list."""

    change_list_template = "admin/combat/list_with_paste.html"

    def get_urls(self) -> list[URLPattern]:
        name = f"combat_{self.opts.model_name}_paste"
        return [
            path("paste/", self.admin_site.admin_view(self.paste), name=name),
            *super().get_urls(),
        ]

    def paste(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        posted = request.method == "POST"
        form = BestiaryPasteForm(request.POST, request.FILES) if posted else BestiaryPasteForm()
        if form.is_valid() and form.confirmed:
            saved = save_reading(form.completed())
            self.message_user(request, f"Added {saved}.")
            return redirect(f"admin:combat_{saved._meta.model_name}_change", saved.pk)
        context = self.admin_site.each_context(request) | {"title": "Paste foes", "form": form}
        return render(request, "admin/combat/paste.html", context)
