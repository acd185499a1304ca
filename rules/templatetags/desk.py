"""Template filters for the lists on admin's start page."""

from typing import Any

from django import template
from django.urls import reverse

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
