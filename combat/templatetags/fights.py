from django import template

from combat.models import Fight
from rules.models import Campaign

register = template.Library()


@register.filter
def open_fights(campaign: Campaign) -> list[Fight]:
    return list(campaign.fights.filter(outcome="").defer("state").order_by("-pk"))


@register.filter
def half(number: int) -> int:
    return number // 2
