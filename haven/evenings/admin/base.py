"""Keeps the pages of what a referee prepares within one of their own campaigns at a time."""

from typing import Any

from django.contrib.admin.utils import unquote
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.utils.text import capfirst

from rules.access import refereed_by
from rules.admin.scope import OneCampaignFilter, OwnRows, open_row
from rules.models import Campaign
from rules.services.campaigns import lock_campaign

LAST_USED = "admin-campaign"


def open_campaign(request: HttpRequest, pk: object = None) -> Campaign:
    if campaign := open_row(request, lambda: refereed_by(request.user), LAST_USED, pk):
        return campaign
    raise Http404


class CampaignFilter(OneCampaignFilter):
    parameter_name = "campaign"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.opened = open_campaign(request)
        return [(str(each.pk), each.name) for each in refereed_by(request.user)]


class PreparedAdmin(OwnRows):
    list_filter = (CampaignFilter,)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(campaign__in=refereed_by(request.user))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.campaign = open_campaign(request)
        return form

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: Any = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> Any:
        """Put the campaign in the form's URL, so that another tab cannot change where it saves."""
        row = object_id and self.get_object(request, unquote(object_id))
        campaign = open_campaign(request, row and row.campaign_id)
        context = {"subtitle": campaign.name, "campaign": campaign}
        form_url = f"?campaign={campaign.pk}{'&from=party' if 'from' in request.GET else ''}"
        return super().changeform_view(request, object_id, form_url, context)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        if "from" in request.GET:
            return redirect("evenings:people", obj.campaign_id)
        return super().response_post_save_change(request, obj)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        campaign, title = open_campaign(request), capfirst(self.opts.verbose_name_plural)
        context = {"title": title, "subtitle": campaign.name, "campaign": campaign}
        return super().changelist_view(request, context)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        lock_campaign(obj.campaign)
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        lock_campaign(obj.campaign)
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)
