"""Template filters for the lists on admin's start page."""

from typing import Any

from django import template
from django.contrib.admin.templatetags.admin_list import result_list
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from haven.accounts.models import User
from rules.access import refereed_by, rulebooks_of
from rules.models import Campaign, Rulebook
from rules.services.catalogue import TABLES

register = template.Library()


@register.filter
def campaigns(user: User) -> list[Campaign]:
    return list(refereed_by(user).select_related("rulebook").order_by("-pk"))


@register.filter
def starters(user: User) -> list[Rulebook]:
    return list(rulebooks_of(user).filter(is_starter=True))


@register.filter
def table_links(rulebook: Rulebook, app: str) -> list[dict[str, Any]]:
    return [
        {
            "title": table.title,
            "url": reverse(f"admin:{app}_{table.model._meta.model_name}_changelist")
            + f"?rulebook={rulebook.pk}",
        }
        for table in TABLES
        if (table.game, table.parent, table.model._meta.app_label) == (rulebook.game, "", app)
    ]


@register.inclusion_tag("admin/change_list_results.html")
def labelled_result_list(listing: Any) -> dict[str, Any]:
    """Admin's list with each column's name in its cells, so that a phone can show rows as cards."""
    context: dict[str, Any] = dict(result_list(listing))
    labels = [capfirst(header["text"]) for header in context["result_headers"]]
    for row in context["results"]:
        row[:] = map(_labelled, row, labels)
    return context


def _labelled(cell: str, label: str) -> str:
    if not cell.startswith('<td class="field-'):
        return cell
    return format_html('<td data-label="{}"{}', label, SafeString(cell.removeprefix("<td")))
