"""A campaign's adventures in admin, and the offer of a first evening to a new campaign."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from haven.accounts.services import ensure_user
from haven.evenings.admin.base import PreparedAdmin, open_campaign
from haven.evenings.models import CampaignAdventure
from haven.evenings.services import adventures
from rules.admin.campaigns import CampaignAdmin, NewCampaignForm
from rules.models import Campaign


@admin.register(CampaignAdventure)
class CampaignAdventureAdmin(PreparedAdmin):
    """Their text is written in the editor, which the campaign's own page leads to."""

    fields = readonly_fields = ("title", "scene_count", "its_page")
    list_display = fields

    @admin.display(description="Scenes")
    def scene_count(self, own: CampaignAdventure) -> int:
        return len(own.scenes)

    @admin.display(description="Its page")
    def its_page(self, own: CampaignAdventure) -> str:
        url = reverse("evenings:adventures", args=[own.campaign_id])
        return format_html('<a href="{}">Run, edit or print it</a>', url)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("evenings:adventures", open_campaign(request).pk)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: CampaignAdventure) -> None:
        adventures.remove_adventure(obj, ensure_user(request))


class OfferingForm(NewCampaignForm):
    first_evening = forms.BooleanField(
        label="Start with an evening that is ready to run",
        help_text="The Lamp of Blackmere, for three to five characters. "
        "Only for C&K, in the fantasy or medieval era.",
        initial=True,
        required=False,
    )


admin.site.unregister(Campaign)


@admin.register(Campaign)
class OfferingCampaignAdmin(CampaignAdmin):
    new_form = OfferingForm
    new_fields = (*CampaignAdmin.new_fields, "first_evening")

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data.get("first_evening") and adventures.suits_first_evening(obj):
            adventures.begin_first_evening(obj, ensure_user(request))

    def response_post_save_add(self, request: HttpRequest, obj: Campaign) -> Any:
        if obj.adventures.exists():
            return redirect(f"{obj.get_absolute_url()}?open=invite")
        return super().response_post_save_add(request, obj)
