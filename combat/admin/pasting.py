"""The admin page on which foes are pasted into the bestiary."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from combat.forms.paste import BestiaryPasteForm
from combat.services.pasting import save_reading
from rules.admin.base import NamedRowAdmin
from rules.admin.scope import open_rulebook


class PastingAdmin(NamedRowAdmin):
    """Adds a “Paste foes” page to a model's change list."""

    change_list_template = "admin/combat/list_with_paste.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.paste)
        return [path("paste/", view, name=self.url_name("paste")), *super().get_urls()]

    def paste(self, request: HttpRequest) -> HttpResponse:
        rulebook = open_rulebook(request, self.game)
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        form = BestiaryPasteForm(self.game, *posted)
        if form.is_valid() and form.confirmed:
            saved = save_reading(form.completed(), rulebook)
            self.message_user(request, f"Added {saved}.")
            pages: Any = self.admin_site.get_model_admin(type(saved))
            pages.warn_if_not_offered(request, saved)
            return redirect(f"admin:combat_{saved._meta.model_name}_change", saved.pk)
        return self.page(request, "admin/combat/paste.html", "Paste foes", rulebook, {"form": form})
